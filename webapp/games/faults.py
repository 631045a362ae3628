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
    """A move that the rules forbid. `cells` are its own, and `blockers` those that prevent it."""

    def __init__(
        self, message: Message, cells: Sequence[str] = (), blockers: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.cells = list(dict.fromkeys([*cells, *blockers]))
        self.blockers = blockers


class NotAMove(IllegalMove):
    """A text that no notation reads as a move."""


class BadSetup(ExplainedError):
    """A game cannot start from what was asked for."""
