"""What an engine is asked, and what it answers."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from webapp.engines.proof import Proof, ShouldStop, never, time_limit

BUILT_IN = "Qipan"
_LEAST_CPU = 0.1  # Seconds.


@dataclass(frozen=True)
class Limit:
    """A search ends at the first of these. Its time begins once the engine is loaded."""

    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None
    should_stop: ShouldStop = never

    def start(self) -> ShouldStop:
        """On a busy machine the time can pass with nothing searched, so some must be CPU time."""
        if self.seconds is None:
            return self.should_stop
        is_up, enough = (
            time_limit(self.seconds),
            time.process_time() + min(self.seconds, _LEAST_CPU),
        )
        return lambda: self.should_stop() or (is_up() and time.process_time() >= enough)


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
