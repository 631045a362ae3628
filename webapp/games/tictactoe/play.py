"""A game of tic-tac-toe: the judge, with turns and a history."""

import re
import unicodedata
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from typing import Self

from webapp.games.faults import IllegalMove
from webapp.games.judgement import Judgement
from webapp.games.outcome import CONTINUE, Outcome, draw, win
from webapp.games.tictactoe import validity
from webapp.games.tictactoe.grid import EMPTY, MAX_SIZE, Grid, read_point
from webapp.games.tictactoe.judge import DRAW, TicTacToe
from webapp.games.variant import Play, Shown
from webapp.text import Message, msg

SIDES = ("x", "o")
_CELL = re.compile(r"(0|[1-9][0-9]{0,5}),(0|[1-9][0-9]{0,5})")
TYPED_CELL = re.compile(r"\W*?(-?[0-9]{1,6})[\s,;、]+(-?[0-9]{1,6})\W*")
_MARKS = bytes.maketrans(b"\0\1\2", b".XO")


def _read_cell(found: re.Match[str] | None) -> tuple[int, int]:
    if not found:
        raise IllegalMove(msg("A move is a row and a column, counted from 0, such as 1,2."))
    return int(found[1]), int(found[2])


@lru_cache(maxsize=MAX_SIZE**2)
def _named_cell(name: str) -> tuple[int, int]:
    return _read_cell(_CELL.fullmatch(name))


class GridPlay(Play, TicTacToe):
    def __init__(self, start: Grid, names: tuple[Message, Message] = validity.MARK_NAMES) -> None:
        super().__init__(start.size, start.k)
        self.start = start.position
        self.moves = []
        self._names = names
        verdicts = [
            self._place(*divmod(cell, self.n), player)
            for player, mark in enumerate("XO", 1)
            for cell in (start.holding(mark) if mark in start.cells else ())
        ]
        self._verdict = max(verdicts, default=self._verdict)
        self._turn = (len(start.cells) - start.cells.count(EMPTY)) % 2

    @property
    def grid(self) -> Grid:
        grid = Grid(self.n, self.k, self._cells.translate(_MARKS).decode())
        turn = "XO"[self._turn]
        return grid if grid.mover == turn else replace(grid, turn=turn)

    @property
    def position(self) -> str:
        return self.grid.position

    @property
    def to_move(self) -> str:
        return SIDES[self._turn]

    @property
    def side_name(self) -> Message:
        """The mover's."""
        return self._names[self._turn]

    def read_move(self, text: str, *, typed: bool = False) -> str:
        row, col = self._typed(unicodedata.normalize("NFKC", text)) if typed else _named_cell(text)
        self._require_free(row, col)
        return f"{row},{col}"

    def _typed(self, text: str) -> tuple[int, int]:
        return read_point(text, self.n) or _read_cell(TYPED_CELL.fullmatch(text))

    def push(self, move: str) -> None:
        self._place(*_named_cell(move), self._turn + 1)
        self.moves.append(move)
        self._turn ^= 1

    def pop(self) -> None:
        self._lift(*_named_cell(self.moves.pop()))
        self._turn ^= 1

    def outcome(self) -> Outcome:
        if self._verdict > DRAW:
            return win(SIDES[self._verdict - 1], "line")
        return draw("board_full") if self._verdict == DRAW else CONTINUE

    def passed(self) -> Self:
        other = deepcopy(self)
        other.moves = []
        other._turn = 1 - self._turn
        return other

    def judge(self) -> Judgement:
        grid = self.grid
        outcome = self.outcome()
        judged = Judgement(grid.position, self.to_move, start=self.start, moves=self.moves[:])
        judged.conclude(outcome, dict(zip(SIDES, self._names, strict=True)))
        if outcome.winner:
            judged.marks["win"] = validity.run_cells(grid, grid.runs(outcome.winner.upper()))
        else:
            judged.legal_moves = [grid.name(cell) for cell in grid.holding(EMPTY)]
            wins = grid.completing(grid.mover)
            judged.name_wins([self.notated(grid.name(c)) for c in wins])
        return judged

    def shown(self) -> Shown:
        return {"size": self.n, "k": self.k, "line": [], **self.shown_after_move()}

    def shown_after_move(self) -> Shown:
        if self._verdict <= DRAW or not self.moves:
            return {}
        cells = sorted(set(self._run_through(*_named_cell(self.moves[-1]))))
        return {"line": [f"{row},{col}" for row, col in cells]}
