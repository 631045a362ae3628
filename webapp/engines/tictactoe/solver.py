"""Proves the value of a tic-tac-toe position, as far as the time allows."""

from contextlib import suppress

from webapp.engines.evaluation import Evaluation, Value
from webapp.engines.limits import Limit, LimitReached, SliceUsed
from webapp.engines.tictactoe.search import ThreatSearch
from webapp.engines.tictactoe.windows import Windows, bits
from webapp.games.tictactoe.grid import Grid

_LONGEST_SEARCH = 60
_FORCING_STEPS = 20_000


def solve(grid: Grid, limit: Limit) -> Evaluation:
    """`grid` must be valid and unfinished."""
    solver = _GridSolver(grid, limit)
    with suppress(LimitReached):
        solver.run()
    return solver.proof


def solve_loss(grid: Grid, limit: Limit) -> Evaluation:
    """As `solve`, but it first looks for the opponent's chain of threats, however long."""
    solver = _GridSolver(grid, limit)
    with suppress(LimitReached):
        if grid.size <= 4 or not solver.loses_to_threats():
            solver.run()
    return solver.proof


class _GridSolver:
    def __init__(self, grid: Grid, limit: Limit) -> None:
        self.windows = windows = Windows(grid)
        self.search = ThreatSearch(windows, limit)
        self.pace = self.search.pace
        self.own, self.foe = windows.mover, windows.waiter
        self.empty = windows.all & ~(self.own | self.foe)
        self.proof = Evaluation()

    def run(self) -> None:
        own = self.own
        foe = self.foe
        search = self.search
        proof = self.proof
        left = self.empty.bit_count()
        most = min((left + 1) // 2, _LONGEST_SEARCH)
        self.pace.allow(_FORCING_STEPS)
        with suppress(SliceUsed):
            if search.attack(own, foe, most, True) and search.fastest(own, foe, most, True):
                self._record_win(forcing=True)
        self.pace.allow(None)
        for n in range(1, most + 1):
            if search.attack(own, foe, n, False):
                self._record_win(forcing=False)
                break
            proof.ruled_out = n
            proof.shortest = proof.moves == n + 1
            if proof.value == Value.UNKNOWN and self._loses_within(n):
                break
        else:
            if 2 * most >= left:
                proof.value = Value.DRAW
        if self.windows.size <= 4:
            proof.move_values = {self.windows.name(m): self._value_of(m) for m in bits(self.empty)}

    def _record_win(self, *, forcing: bool) -> None:
        own = self.own
        foe = self.foe
        search = self.search
        proof = self.proof
        self._show(search.line(own, foe))
        proof.value = Value.WIN
        proof.keys = proof.line[:1]
        n = proof.moves or 0
        proof.shortest = proof.ruled_out == n - 1
        self._show(self._best_line(own, foe, forcing))
        at_once = self.windows.near_run(own, self.empty, 1)
        tried = self.windows.near_run(own, self.empty, 2) if forcing else self.empty
        for move in bits(at_once or tried):
            if (name := self.windows.name(move)) in proof.keys:
                continue
            if at_once or search.defend(own | move, foe, n - 1, forcing):
                proof.keys = sorted([*proof.keys, name])
        proof.keys_complete = not forcing or n <= 2

    def _show(self, line: list[int]) -> None:
        self.proof.line = [self.windows.name(move) for move in line]
        self.proof.moves = (len(line) + 1) // 2

    def _best_line(self, own: int, foe: int, forcing: bool) -> list[int]:
        """Shorten the longest branch until the winner wastes no move in it."""
        while True:
            line = self.search.line(own, foe)
            positions = [
                (own | sum(line[:ply:2]), foe | sum(line[1:ply:2]), (len(line) - ply) // 2)
                for ply in range(0, len(line), 2)
            ]
            if not any(self.search.attack(*position, forcing) for position in positions[::-1]):
                return line

    def loses_to_threats(self) -> bool:
        self.pace.allow(_FORCING_STEPS)
        most = min(self.empty.bit_count() // 2, _LONGEST_SEARCH)
        with suppress(SliceUsed):
            return any(self._loses_within(n, forcing=True) for n in range(1, most + 1))
        return False

    def _loses_within(self, n: int, *, forcing: bool = False) -> bool:
        if not self.search.defend(self.foe, self.own, n, forcing):
            return False
        replies = self.search.replies(self.foe, self.own, n)
        lines = ([move, *self._best_line(self.foe, self.own | move, forcing)] for move in replies)
        self._show(max(lines, key=len))
        self.proof.value = Value.LOSS
        return True

    def _value_of(self, move: int) -> Value:
        own = self.own | move
        foe = self.foe
        left = self.empty.bit_count()
        at_once = self.windows.near_run(self.own, self.empty, 1)
        if move & at_once or self.search.defend(own, foe, left // 2, False):
            return Value.WIN
        return Value.LOSS if self.search.attack(foe, own, left // 2, False) else Value.DRAW
