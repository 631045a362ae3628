"""A game of tic-tac-toe: the judge, with turns and a history."""

import re
import unicodedata
from functools import lru_cache

from webapp.games.faults import IllegalMove
from webapp.games.outcome import CONTINUE, Outcome, draw, win
from webapp.games.tictactoe.grid import EMPTY, MAX_SIZE, Grid
from webapp.games.tictactoe.judge import DRAW, TicTacToe
from webapp.games.tictactoe.names import Names
from webapp.text import msg

SIDES = ("x", "o")
_CELL = re.compile(r"(0|[1-9][0-9]{0,5}),(0|[1-9][0-9]{0,5})")
_TYPED_CELL = re.compile(r"\W*?(-?[0-9]{1,6})[\s,;、]+(-?[0-9]{1,6})\W*")
_MARKS = bytes.maketrans(b"\0\1\2", b".XO")


def _read_cell(found: re.Match[str] | None) -> tuple[int, int]:
    if not found:
        raise IllegalMove(msg("A move is a row and a column, counted from 0, such as 1,2."))
    return int(found[1]), int(found[2])


@lru_cache(maxsize=MAX_SIZE**2)
def _named_cell(name: str) -> tuple[int, int]:
    return _read_cell(_CELL.fullmatch(name))


class Game(TicTacToe):
    def __init__(self, start: Grid) -> None:
        super().__init__(start.size, start.k)
        self.start, self.names = start.position, Names(start.size, start.k)
        self._played: list[tuple[int, int]] = []
        verdicts = [
            self._place(*divmod(cell, self.n), player)
            for player, mark in enumerate("XO", 1)
            for cell in (start.holding(mark) if mark in start.cells else ())
        ]
        self._verdict = max(verdicts, default=self._verdict)
        self._turn = (len(start.cells) - start.cells.count(EMPTY)) % 2

    @property
    def grid(self) -> Grid:
        return Grid(self.n, self.k, self._cells.translate(_MARKS).decode())

    @property
    def position(self) -> str:
        return self.grid.position

    @property
    def to_move(self) -> str:
        return SIDES[self._turn]

    def read_move(self, text: str, *, typed: bool = False) -> str:
        row, col = self._typed(unicodedata.normalize("NFKC", text)) if typed else _named_cell(text)
        self._require_free(row, col)
        return f"{row},{col}"

    def _typed(self, text: str) -> tuple[int, int]:
        point, cell = self.names.read_point(text), _TYPED_CELL.fullmatch(text)
        if self.names.has_stones and not (point or cell):
            raise IllegalMove(msg("A move is a letter and a number, such as h8."))
        return point or _read_cell(cell)

    def push(self, move: str) -> None:
        row, col = cell = _named_cell(move)
        self._place(row, col, self._turn + 1)
        self._played.append(cell)
        self._turn ^= 1

    def pop(self) -> None:
        self._lift(*self._played.pop())
        self._turn ^= 1

    def outcome(self) -> Outcome:
        if self._verdict > DRAW:
            return win(SIDES[self._verdict - 1], "line")
        return draw("board_full") if self._verdict == DRAW else CONTINUE

    def winning_line(self) -> list[str]:
        if self._verdict <= DRAW or not self._played:
            return []
        return [f"{row},{col}" for row, col in sorted(set(self._run_through(*self._played[-1])))]
