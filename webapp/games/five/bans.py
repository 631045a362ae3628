"""The points that Black may not play in renju, and the lines that make them so."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from webapp.text import Message, msg

_BLACK, _EMPTY = b"X."
_DIRECTIONS = (
    msg("in the row"),
    msg("in the column"),
    msg("on the falling diagonal"),
    msg("on the rising diagonal"),
)


class Ban(NamedTuple):
    cause: Message  # As part of a sentence.
    stones: list[str]  # Those that would make the lines with it.


class Bans:
    """Its points are indices into rows that each end in a wall, with a row of wall round them."""

    def __init__(self, position: str) -> None:
        self._stride = stride = position.index("/") + 1
        wall = "/" * (stride + 1)
        self._points = bytearray(f"{wall}{position}{wall}/".encode())
        self._steps = 1, stride, stride + 1, stride - 1

    def at(self, cell: str) -> Ban | None:
        """It makes no difference whether Black's stone is there yet."""
        row, column = map(int, cell.split(","))
        return self._ban((row + 1) * self._stride + column + 1)

    def cells(self) -> list[str]:
        """The empty points that are forbidden."""
        near = Counter[tuple[int, int]]()
        for stone in (point for point, held in enumerate(self._points) if held == _BLACK):
            near.update((stone + n * step, step) for step in self._steps for n in range(-4, 5))
        # A line counts only if it has two stones in reach, and for double only with four.
        lines = Counter(point for (point, _), n in near.items() for _ in range(n // 2))
        likely = (point for point, n in lines.items() if n > 1 and 0 < point < len(self._points))
        return [self._name(p) for p in sorted(likely) if self._points[p] == _EMPTY and self._ban(p)]

    def _name(self, point: int) -> str:
        row, column = divmod(point - 1, self._stride)
        return f"{row - 1},{column}"

    @contextmanager
    def _with_stone(self, point: int) -> Iterator[None]:
        held = self._points[point]
        self._points[point] = _BLACK
        yield
        self._points[point] = held

    def _run(self, point: int, step: int) -> range:
        """The black stones in a row with a stone on the point."""
        first = point - step
        last = point + step
        while self._points[first] == _BLACK:
            first -= step
        while self._points[last] == _BLACK:
            last += step
        return range(first + step, last, step)

    def _longer_runs(self, point: int, step: int) -> dict[int, range]:
        """What a stone on either end of the run would make of it, by that end."""
        run = self._run(point, step)
        ends = (end for end in (run.start - step, run.stop) if self._points[end] == _EMPTY)
        return {end: self._run(end, step) for end in ends}

    def _makes_five(self, point: int) -> bool:
        return any(len(self._run(point, step)) == 5 for step in self._steps)

    def _fives(self, point: int, step: int) -> list[range]:
        return [run for run in self._longer_runs(point, step).values() if len(run) == 5]

    def _fours(self, point: int, step: int) -> list[range]:
        """A straight four is one four. Two others may lie on one line."""
        return self._fives(point, step)[: 1 if len(self._run(point, step)) == 4 else 2]

    def _threes(self, point: int, step: int) -> list[range]:
        """One at most. It must become a straight four by a move that is allowed, and is no five."""
        for end, run in self._longer_runs(point, step).items():
            with self._with_stone(end):
                is_straight = len(run) == 4 and len(self._fives(end, step)) == 2
            if is_straight and not self._makes_five(end) and not self._ban(end):
                return [run]
        return []

    def _overlines(self, point: int, step: int) -> list[range]:
        return [run] if len(run := self._run(point, step)) > 5 else []

    def _ban(self, point: int) -> Ban | None:
        if self._makes_five(point):
            return None
        for find, least, said in (
            (self._overlines, 1, msg("it makes more than five in a row ({lines})")),
            (self._fours, 2, msg("it makes two fours at once ({lines})")),
            (self._threes, 2, msg("it makes two open threes at once ({lines})")),
        ):
            with self._with_stone(point):
                runs = [run for step in self._steps for run in find(point, step)]
            if len(runs) >= least:
                lines = [_DIRECTIONS[self._steps.index(step)] for step in {r.step: r for r in runs}]
                stones = {p for run in runs for p in run if self._points[p] == _BLACK} - {point}
                return Ban(Message(said.text, {"lines": lines}), [*map(self._name, sorted(stones))])
        return None
