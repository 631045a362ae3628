"""When a search ends: by the clock, or after so much work."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

ShouldStop = Callable[[], bool]
# Work is counted in nodes of the xiangqi engine. An ordinary core searches about this many.
NODES_A_SECOND = 700_000
_LEAST_CPU = 0.1  # Seconds.
MOST_THREADS = 32
USUAL_MEGABYTES = 16  # Of a transposition table.


def never() -> bool:
    return False


def time_limit(seconds: float) -> ShouldStop:
    deadline = time.monotonic() + seconds
    return lambda: time.monotonic() >= deadline


@dataclass(frozen=True)
class Limit:
    """A search ends at the first of these. Its time begins once the engine is loaded."""

    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None
    should_stop: ShouldStop = never
    threads: int = 1  # Each may search `nodes`. Only the xiangqi engine uses more than one.

    @classmethod
    def work(cls, seconds: float) -> "Limit":
        """What an ordinary core does in that time. A busy machine finds the same, only later."""
        return cls(nodes=max(round(seconds * NODES_A_SECOND), 1))

    def share(self, part: float) -> "Limit":
        seconds = self.seconds and part * self.seconds
        return replace(self, seconds=seconds, nodes=self.nodes and max(int(part * self.nodes), 1))

    @property
    def usual_seconds(self) -> float:
        return self.seconds or (self.nodes or 0) / NODES_A_SECOND

    def start(self) -> ShouldStop:
        """On a busy machine the time can pass with nothing searched, so some must be CPU time."""
        if self.seconds is None:
            return self.should_stop
        is_up = time_limit(self.seconds)
        enough = time.process_time() + min(self.seconds, _LEAST_CPU)
        return lambda: self.should_stop() or (is_up() and time.process_time() >= enough)


class LimitReached(Exception):
    pass


class SliceUsed(Exception):
    """One kind of search has had its turn. What it learned stays in its tables."""


class StepBudget:
    """Counts a prover's steps, and interrupts it."""

    __slots__ = ("_most_steps", "_should_stop", "_stride", "limit", "next_look", "steps")

    def __init__(self, limit: Limit, stride: int, step_cost: float) -> None:
        """It looks at the limit once in `stride` steps. A step costs so many nodes."""
        self._should_stop = limit.start()
        self._stride = stride
        self._most_steps = limit.nodes / step_cost if limit.nodes else float("inf")
        self.steps = self.next_look = 0
        self.limit: int | None = None

    def allow(self, steps: int | None) -> None:
        self.limit = None if steps is None else self.steps + steps

    def step(self) -> None:
        self.steps += 1
        if self.steps >= self.next_look:
            self.next_look = self.steps + self._stride
            if self.steps > self._most_steps or self._should_stop():
                self.next_look = 0
                raise LimitReached
            if self.limit is not None and self.steps > self.limit:
                raise SliceUsed
