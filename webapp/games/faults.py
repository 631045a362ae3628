"""What can be wrong with a position or a move."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.text import ExplainedError, Message


class Fault(NamedTuple):
    code: str
    message: Message
    cells: Sequence[str] = ()
    ply: int | None = None


class IllegalMove(ExplainedError):
    """A move that the rules forbid. `cells` show why."""

    def __init__(self, message: Message, cells: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.cells = cells


class AmbiguousMove(IllegalMove):
    """A written move that fits several legal `moves`."""

    def __init__(self, message: Message, moves: Sequence[int]) -> None:
        super().__init__(message)
        self.moves = moves


class BadSetup(ExplainedError):
    """A game cannot start from what was asked for."""
