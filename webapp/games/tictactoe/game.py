"""A game of tic-tac-toe: the judge, with turns and a history."""

import re
import unicodedata

from webapp.games.faults import IllegalMove
from webapp.games.outcome import CONTINUE, Outcome, draw, win
from webapp.games.tictactoe.grid import EMPTY, Grid
from webapp.games.tictactoe.judge import DRAW, TicTacToe
from webapp.text import msg

SIDES = ("x", "o")
_CELL = re.compile(r"(0|[1-9][0-9]{0,5}),(0|[1-9][0-9]{0,5})")
_TYPED_CELL = re.compile(r"\W*?(-?[0-9]{1,6})[\s,;、]+(-?[0-9]{1,6})\W*")
_MARKS = bytes.maketrans(b"\0\1\2", b".XO")


class Game(TicTacToe):
    def __init__(self, start: Grid) -> None:
        super().__init__(start.size, start.k)
        self.start = start.position
        self._played: list[tuple[int, int]] = []
        verdicts = [
            self._place(*divmod(cell, self.n), player)
            for player, mark in enumerate("XO", 1)
            for cell in (start.holding(mark) if mark in start.cells else ())
        ]
        self._verdict = max(verdicts, default=self._verdict)
        self._marks_at_start = len(start.cells) - start.cells.count(EMPTY)

    @property
    def grid(self) -> Grid:
        return Grid(self.n, self.k, self._cells.translate(_MARKS).decode())

    @property
    def position(self) -> str:
        return self.grid.position

    @property
    def to_move(self) -> str:
        return SIDES[self._turn]

    @property
    def _turn(self) -> int:
        return (self._marks_at_start + len(self._played)) % 2

    def read_move(self, text: str, *, typed: bool = False) -> str:
        if typed:
            found = _TYPED_CELL.fullmatch(unicodedata.normalize("NFKC", text))
        else:
            found = _CELL.fullmatch(text)
        if not found:
            raise IllegalMove(msg("A move is a row and a column, counted from 0, such as 1,2."))
        row, col = int(found[1]), int(found[2])
        self._require_free(row, col)
        return f"{row},{col}"

    def push(self, move: str) -> None:
        row, col = map(int, move.split(","))
        self._place(row, col, self._turn + 1)
        self._played.append((row, col))

    def pop(self) -> None:
        self._lift(*self._played.pop())

    def outcome(self) -> Outcome:
        if self._verdict > DRAW:
            return win(SIDES[self._verdict - 1], "line")
        return draw("board_full") if self._verdict == DRAW else CONTINUE

    def winning_line(self) -> list[str]:
        if self._verdict <= DRAW or not self._played:
            return []
        return [f"{row},{col}" for row, col in sorted(set(self._run_through(*self._played[-1])))]
