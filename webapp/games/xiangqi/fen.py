"""An unchecked arrangement of pieces, and its FEN."""

import re
from dataclasses import dataclass
from functools import lru_cache

from webapp.games.faults import BadSetup
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.pieces import BLACK, BY_LETTER, LETTERS, RED
from webapp.text import msg

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"
LARGEST_COUNTER = 999_999
_FEN = re.compile(r"(\S+)(?: ([wrb])(?: - -)?(?: ([0-9]{1,6})(?: ([0-9]{1,6}))?)?)?")
_EXPANDED = {letter: [piece] for letter, piece in BY_LETTER.items()}
_EXPANDED |= {str(count): [0] * count for count in range(1, 10)}
_board_of = lru_cache(8)(Board)  # A start is set up to be judged, and again to be played.


@dataclass(frozen=True, slots=True)
class Layout:
    points: tuple[int, ...]
    side: int = RED
    clock: int = 0  # Plies since the last capture.
    number: int = 1

    def board(self) -> Board:
        return _board_of(self.points, self.side).copy()

    @property
    def fen(self) -> str:
        letters = "".join([LETTERS[piece] for piece in self.points])
        rows = "/".join([letters[start : start + 9] for start in range(81, -1, -9)])
        for count in range(9, 0, -1):
            rows = rows.replace("." * count, str(count))
        return f"{rows} {'wb'[self.side]} - - {self.clock} {self.number}"


def read_rows(text: str) -> tuple[int, ...]:
    """Read the first field of a FEN, or raise BadSetup naming the row at fault."""
    rows = text.split("/")
    if len(rows) != 10:
        raise BadSetup(msg("A xiangqi FEN has 10 rows, and this has {n}.", n=len(rows)))
    return sum(reversed([*map(_read_row, rows, range(1, 11))]), ())


@lru_cache(maxsize=4096)
def _read_row(row: str, number: int) -> tuple[int, ...]:
    if letter := next((each for each in row if each not in _EXPANDED), None):
        raise BadSetup(
            msg("Row {row} has “{letter}”, which is no piece.", row=number, letter=letter)
        )
    if len(rank := [piece for each in row for piece in _EXPANDED[each]]) != 9:
        raise BadSetup(msg("Row {row} has {n} points instead of 9.", row=number, n=len(rank)))
    return tuple(rank)


@lru_cache(maxsize=64)
def parse_fen(fen: str) -> Layout:
    """Read a plain FEN. `formats.xiangqi.fens` reads the dialects."""
    found = _FEN.fullmatch(fen.strip())
    if not found:
        raise BadSetup(msg("The position is not a FEN."))
    rows, side, clock, number = found.groups()
    mover = BLACK if side == "b" else RED
    return Layout(read_rows(rows), mover, int(clock or 0), max(int(number or 1), 1))


OPENING = parse_fen(START)
