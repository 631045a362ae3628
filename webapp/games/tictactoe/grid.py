"""A board as a value: its marks, the names of its cells, and its runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase

from webapp.games.faults import BadSetup, IllegalMove
from webapp.text import msg

MAX_SIZE = 100
EMPTY = "."
BAD_SIZE = msg("The board's size must be from 2 to {most}.", most=MAX_SIZE)
COLUMNS = [first + last for first in ("", *"abc") for last in ascii_lowercase]
_POINT = re.compile(r"\W*([a-c]?[a-z])\W?([0-9]{1,4})\W*")


def read_point(text: str, size: int) -> tuple[int, int] | None:
    """The row and column of `h8`, whose row 1 is at the bottom. None for any other text."""
    if not (point := _POINT.fullmatch(text.lower())):
        return None
    row = size - int(point[2])
    column = COLUMNS.index(point[1])
    if not (0 <= row < size and column < size):
        raise IllegalMove(msg("The cell {cell} is off the board.", cell=point[1] + point[2]))
    return row, column


def empty_position(size: int) -> str:
    return "/".join([EMPTY * size] * size)


def require_shape(size: int, k: int) -> None:
    if type(size) is not int or not 2 <= size <= MAX_SIZE:
        raise BadSetup(BAD_SIZE)
    if type(k) is not int or not 2 <= k <= size:
        raise BadSetup(
            msg("The number in a row to win must be from 2 to the board's size, {size}.", size=size)
        )


@lru_cache(maxsize=8)
def _lines(size: int, k: int) -> list[range]:
    """Every row, column and diagonal that could hold a run, as ranges of cells."""
    last = size - 1
    lines = [range(row * size, (row + 1) * size) for row in range(size)]
    lines += [range(column, size * size, size) for column in range(size)]
    for shift in range(-last, size):
        row = max(shift, 0)
        length = size - abs(shift)
        for column, step in ((max(-shift, 0), size + 1), (last - max(-shift, 0), last)):
            first = row * size + column
            lines.append(range(first, first + length * step, step))
    return [line for line in lines if len(line) >= k]


@dataclass(frozen=True, slots=True)
class Grid:
    """`cells` holds X, O and dots, row after row; a cell is an index into it."""

    size: int
    k: int
    cells: str
    exact: str = ""  # The marks for which a run that is longer than k does not count.
    turn: str = ""  # The mover, where the numbers of marks may not tell.

    @classmethod
    def empty(cls, size: int, k: int) -> "Grid":
        require_shape(size, k)
        return cls(size, k, EMPTY * size * size)

    @classmethod
    @lru_cache(maxsize=8)  # A record asks for its start several times over.
    def parse(cls, position: str, k: int | None = None) -> "Grid":
        rows = position.split("/")
        size = len(rows)
        cells = "".join(rows)
        if any(len(row) != size for row in rows) or set(cells) - set("XO."):
            raise BadSetup(msg("A position is a square of X, O and dots, such as XO./.X./..O."))
        k = size if k is None else k
        require_shape(size, k)
        return cls(size, k, cells)

    @property
    def position(self) -> str:
        starts = range(0, len(self.cells), self.size)
        return "/".join(self.cells[start : start + self.size] for start in starts)

    @property
    def mover(self) -> str:
        return self.turn or ("O" if self.cells.count("X") > self.cells.count("O") else "X")

    def name(self, cell: int) -> str:
        return f"{cell // self.size},{cell % self.size}"

    def holding(self, mark: str) -> list[int]:
        return [cell for cell, held in enumerate(self.cells) if held == mark]

    def runs(self, mark: str) -> list[range]:
        """Every unbroken stretch of `mark` that wins."""
        return [
            line[found.start() : found.end()]
            for line, marks in self._marked_lines()
            if mark * self.k in marks
            for found in re.finditer(f"(?<!{mark}){mark}{{{self.k},}}", marks)
            if self._wins(mark, len(found[0]))
        ]

    def completing(self, mark: str) -> list[int]:
        """The empty cells on which `mark` would make a run."""
        cells = set()
        for line, marks in self._marked_lines():
            if marks.count(mark) >= self.k - 1 and EMPTY in marks:
                for gap in re.finditer(rf"(?<!{mark})(?=({mark}*)\.({mark}*))", marks):
                    if self._wins(mark, len(gap[1]) + 1 + len(gap[2])):
                        cells.add(line[gap.end(1)])
        return sorted(cells)

    def _wins(self, mark: str, length: int) -> bool:
        return length == self.k or (length > self.k and mark not in self.exact)

    def _marked_lines(self) -> Iterator[tuple[range, str]]:
        return ((at, self.cells[at.start : at.stop : at.step]) for at in _lines(self.size, self.k))
