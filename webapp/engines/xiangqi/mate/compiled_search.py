"""The compiled mate search, with the methods of the plain one."""

from typing import ClassVar

from webapp.engines.compiling import new
from webapp.engines.limits import LimitReached, StepBudget
from webapp.engines.xiangqi.core.history import KEY_BITS
from webapp.engines.xiangqi.core.loading import set_position
from webapp.engines.xiangqi.mate.core.search import measure, moves_needed
from webapp.engines.xiangqi.mate.core.state import MOST_WINS, MateState, Win, win_at
from webapp.games.xiangqi.board import Board

_STRETCH = 5000  # Steps between looks at the time. Each stretch finds its way back by the tables.


class CompiledMateSearch:
    step_cost: ClassVar[float] = 1.7

    def __init__(self, board: Board, pace: StepBudget) -> None:
        self.board = board
        self._pace = pace
        self._state = new(MateState)

    def attack(self, n: int, breadth: int) -> int:
        return self._run(n, breadth, is_attacker=True)

    def defend(self, n: int, breadth: int, in_check: bool) -> int:
        return self._run(n, breadth, is_attacker=False)

    def _run(self, n: int, breadth: int, *, is_attacker: bool) -> int:
        m = self._state
        set_position(m.history, self.board)
        while m.win_count + _STRETCH < MOST_WINS:
            self._pace.step()
            m.steps, m.most_steps = 0, _STRETCH
            needed = moves_needed(m, n, breadth, is_attacker)
            self._pace.steps += int(m.steps)
            if m.steps <= m.most_steps:
                return needed
        raise LimitReached

    def _win(self, board: Board) -> Win:
        win = win_at(self._state, board.key & KEY_BITS)
        assert win.moves, "every reply in a proof has a win"
        return win

    def winning_move(self, board: Board) -> int:
        return int(self._win(board).move)

    def longest_line(self, board: Board) -> list[int]:
        m = self._state
        board = board.copy()
        line = []
        m.walk += 1
        set_position(m.history, board)
        for _ in range(0, measure(m), 2):
            win = self._win(board)
            for move in filter(None, (int(win.move), int(win.reply))):
                line.append(move)
                board.make(move)
        return line
