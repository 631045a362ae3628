"""What an engine answers."""

from collections.abc import Callable
from typing import NamedTuple

from webapp.engines.proof import Proof

BUILT_IN = "Qipan"


class Continuation(NamedTuple):
    moves: list[str]
    score: int | None  # For the mover. None where the game has no scores.


class Info(NamedTuple):
    engine: str
    depth: int
    lines: list[Continuation]  # The best first. There is at least one.
    nodes: int = 0

    @property
    def best(self) -> str:
        return self.lines[0].moves[0]


class Findings(NamedTuple):
    proof: Proof
    info: Info | None = None  # None if there is no move to suggest.
    is_drawish: bool = False  # The better side's material is known not to win as a rule.

    @property
    def score(self) -> int | None:
        return self.info.lines[0].score if self.info else None


OnInfo = Callable[[Info], None]
