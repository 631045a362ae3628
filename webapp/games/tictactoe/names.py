"""What people call the sides and the cells. Five in a row has Black, White and points like h8."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from webapp.games.faults import IllegalMove
from webapp.games.protocol import Setup
from webapp.text import ANY_NOTATION, Message, Notated, msg

_SMALLEST_WITH_STONES = 7
_COLUMNS = [first + last for first in ("", *"abc") for last in ascii_lowercase]
_POINT = re.compile(r"\W*([a-c]?[a-z])\W?([0-9]{1,4})\W*")
_COLOURS = {"x": msg("Black"), "o": msg("White")}


class Names(NamedTuple):
    size: int
    k: int | None

    @classmethod
    def of(cls, setup: Setup) -> "Names":
        return cls(setup.size or (setup.position or "").count("/") + 1, setup.k)

    @property
    def has_stones(self) -> bool:
        return self.k == 5 and self.size >= _SMALLEST_WITH_STONES

    def side(self, side: str) -> Message:
        return _COLOURS[side.lower()] if self.has_stones else Message(side.upper(), {})

    def spelling(self, cell: str) -> dict[str, str]:
        if not self.has_stones:
            return {}
        row, column = map(int, cell.split(","))
        return {ANY_NOTATION: f"{_COLUMNS[column]}{self.size - row}"}

    def cell(self, cell: str) -> Notated:
        return Notated(cell, self.spelling(cell))

    def read_point(self, text: str) -> tuple[int, int] | None:
        """The row and column of `h8`, whose row 1 is at the bottom. None for any other text."""
        if not (point := _POINT.fullmatch(text.lower())):
            return None
        row, column = self.size - int(point[2]), _COLUMNS.index(point[1])
        if not (0 <= row < self.size and column < self.size):
            raise IllegalMove(msg("The cell {cell} is off the board.", cell=point[1] + point[2]))
        return row, column
