"""What a solver returns, and how a search is paced."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

ShouldStop = Callable[[], bool]
NEVER = 1000  # More moves than any win takes.


def never() -> bool:
    return False


def time_limit(seconds: float) -> ShouldStop:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() >= deadline


@dataclass
class Proof:
    """Only what is proved, for the side to move."""

    value: str = "unknown"
    moves: int | None = None  # How many the winner needs.
    line: list[str] = field(default_factory=list)
    shortest: bool = False
    keys: list[str] = field(default_factory=list)
    keys_complete: bool = False
    ruled_out: int = 0
    move_values: dict[str, str] = field(default_factory=dict)
    move_distances: dict[str, int] = field(default_factory=dict)
    move_lines: dict[str, list[str]] = field(default_factory=dict)
    from_table: bool = False
    awaits_table: bool = False  # An endgame table that may settle it is being built.

    @property
    def is_complete(self) -> bool:
        """Whether more search could add nothing."""
        is_whole = self.shortest and self.keys_complete
        return self.from_table or self.value in ("loss", "draw") or is_whole

    def best_of(self, other: "Proof") -> "Proof":
        def merit(proof: Proof) -> tuple[bool, int, int, int]:
            return proof.is_complete, -(proof.moves or NEVER), proof.ruled_out, len(proof.keys)

        return max(other, self, key=merit)


class OutOfTime(Exception):
    """The caller's `should_stop` said so."""


class SliceUsed(Exception):
    """One kind of search has had its turn. What it learned stays in its tables."""


class Pace:
    """Counts a search's steps, and interrupts it."""

    __slots__ = ("_should_stop", "_stride", "limit", "next_look", "steps")

    def __init__(self, should_stop: ShouldStop, stride: int) -> None:
        self._should_stop, self._stride = should_stop, stride
        self.steps = self.next_look = 0
        self.limit: int | None = None

    def allow(self, steps: int | None) -> None:
        self.limit = None if steps is None else self.steps + steps

    def step(self) -> None:
        self.steps += 1
        if self.steps >= self.next_look:
            self.next_look = self.steps + self._stride
            if self._should_stop():
                self.next_look = 0
                raise OutOfTime
            if self.limit is not None and self.steps > self.limit:
                raise SliceUsed
