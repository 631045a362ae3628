"""Shares the time between searches of different breadths, and reports what they prove."""

from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar, Protocol

from webapp.engines.evaluation import NEVER, Evaluation, Value
from webapp.engines.limits import Limit, LimitReached, SliceUsed, StepBudget
from webapp.engines.xiangqi.mate.past import history_allows
from webapp.engines.xiangqi.mate.search import ALL_MOVES, CHECKS_ONLY, MateSearch
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import move_name

_DEEPEST = 60
_SLICE = 500
_LONGEST_LIKELY_THREATS = 12


class MateFinder(Protocol):
    """`MateSearch`, or its compiled form."""

    step_cost: ClassVar[float]  # In nodes.
    board: Board

    def __init__(self, board: Board, pace: StepBudget) -> None: ...
    def attack(self, n: int, breadth: int) -> int: ...
    def defend(self, n: int, breadth: int, in_check: bool) -> int: ...
    def winning_move(self, board: Board) -> int: ...
    def longest_line(self, board: Board) -> list[int]: ...


NewSearch = type[MateFinder]


@dataclass
class _Lane:
    """One iterative deepening."""

    breadth: int
    share: float
    depth: int = 1
    steps: int = 0
    for_opponent: bool = False

    def time_used(self) -> float:
        """Against its share. Threats that have led nowhere this far seldom will, so it shrinks."""
        overrun = self.depth / _LONGEST_LIKELY_THREATS if self.breadth > 0 else 1
        return self.steps / self.share * max(overrun, 1) ** 2


def solve(game: Game, limit: Limit, new_search: NewSearch = MateSearch) -> Evaluation:
    """`game` must be unfinished."""
    solver = _MateSolver(game, limit, new_search)
    with suppress(LimitReached):
        solver.run()
    return solver.proof


def solve_loss(game: Game, limit: Limit, new_search: NewSearch = MateSearch) -> Evaluation:
    """Spends the time on the opponent's win, and stops at the first proof for either side."""
    solver = _MateSolver(game, limit, new_search)
    with suppress(LimitReached):
        solver.run_for_opponent()
    return solver.proof


class _MateSolver:
    def __init__(self, game: Game, limit: Limit, new_search: NewSearch) -> None:
        self.game = game
        self.proof = Evaluation()
        self.pace = StepBudget(limit, stride=64, step_cost=new_search.step_cost)
        self.search = new_search(game.board.copy(), self.pace)
        self.counter = new_search(game.board.copy(), self.pace)
        self.exhaustive = _Lane(ALL_MOVES, 2)
        self.lanes = [
            self.exhaustive,
            _Lane(CHECKS_ONLY, 6),
            _Lane(1, 3, depth=2),
            _Lane(3, 1, depth=3),
            _Lane(CHECKS_ONLY, 0.2, for_opponent=True),
            _Lane(ALL_MOVES, 0.1, for_opponent=True),
        ]
        self.ceiling = _DEEPEST  # Only wins shorter than this are still of interest.

    def run(self) -> None:
        while self.proof.value != Value.LOSS:
            open_lanes = [lane for lane in self.lanes if lane.depth < self.ceiling]
            if self.exhaustive not in open_lanes:
                break
            self._advance(min(open_lanes, key=_Lane.time_used))
        if self.proof.value == Value.WIN:
            self._tighten(ALL_MOVES)
            self.proof.keys_complete = self._find_keys(ALL_MOVES)

    def run_for_opponent(self) -> None:
        lanes = [
            _Lane(CHECKS_ONLY, 6, for_opponent=True),
            _Lane(1, 3, for_opponent=True),
            _Lane(3, 1, depth=2, for_opponent=True),
            _Lane(ALL_MOVES, 2, for_opponent=True),
            _Lane(CHECKS_ONLY, 0.5),
        ]
        while self.proof.value == Value.UNKNOWN and (
            lanes := [lane for lane in lanes if lane.depth < self.ceiling]
        ):
            self._advance(min(lanes, key=_Lane.time_used))

    def _advance(self, lane: _Lane) -> None:
        search = self.counter if lane.for_opponent else self.search
        search.board = self.game.board.copy()
        before = self.pace.steps
        self.pace.allow(_SLICE + lane.steps // 4)
        try:
            if lane.for_opponent:
                needed = search.defend(lane.depth, lane.breadth, self.game.in_check)
            else:
                needed = search.attack(lane.depth, lane.breadth)
        except SliceUsed:
            return
        finally:
            lane.steps += self.pace.steps - before + 1
            self.pace.allow(None)
        if needed > lane.depth:
            lane.depth = min(needed, NEVER) if lane.breadth == CHECKS_ONLY else lane.depth + 1
            self.proof.ruled_out = self.exhaustive.depth - 1
        elif lane.for_opponent:
            self._record_loss(lane)
        else:
            self._record_win(lane)
        self.proof.shortest = self.proof.moves == self.proof.ruled_out + 1

    def _history_allows(self, search: MateFinder, first: int | None, plies: int) -> bool:
        return history_allows(self.game, search.winning_move, first, plies, self.pace)

    def _record_loss(self, lane: _Lane) -> None:
        lane.depth = NEVER
        line: list[int] = []
        for move in self.game.board.legal_moves():
            board = self.game.board.copy()
            board.make(move)
            line = max([move, *self.counter.longest_line(board)], line, key=len)
        if self._history_allows(self.counter, None, len(line)):
            self.proof.value = Value.LOSS
            self.proof.moves = len(line) // 2
            self.proof.line = [move_name(move) for move in line]

    def _record_win(self, lane: _Lane) -> None:
        self.lanes = [each for each in self.lanes if not each.for_opponent]
        self._tighten(lane.breadth)
        if self.proof.value == Value.WIN and lane.breadth == CHECKS_ONLY:
            self.pace.allow(lane.steps + _SLICE)
            with suppress(SliceUsed):
                self._find_keys(CHECKS_ONLY)
            self.pace.allow(None)

    def _tighten(self, breadth: int) -> None:
        """Publish the longest branch, and shorten it until the winner wastes no move in it."""
        search = self.search
        while True:
            line = search.longest_line(self.game.board.copy())
            self._publish(line)
            search.board = board = self.game.board.copy()
            for ply in range(0, len(line) - 1, 2):
                board.make(line[ply])
                board.make(line[ply + 1])
                fewer = (len(line) - ply) // 2 - 1
                if fewer and search.attack(fewer, breadth) <= fewer:
                    break
            else:
                return

    def _publish(self, line: list[int]) -> None:
        proof = self.proof
        moves = (len(line) + 1) // 2
        self.ceiling = min(self.ceiling, moves)
        if not self._history_allows(self.search, line[0], len(line)):
            return
        if moves != proof.moves:
            proof.keys = []
        proof.value = Value.WIN
        proof.moves = moves
        proof.line = [move_name(move) for move in line]
        proof.keys = sorted({*proof.keys, proof.line[0]})
        proof.shortest = moves == proof.ruled_out + 1

    def _find_keys(self, breadth: int) -> bool:
        """Tell whether each first move was settled: the game's past can leave one in doubt."""
        proof, search = self.proof, self.search
        n = (proof.moves or 0) - 1
        settled = True
        for move in self.game.board.legal_moves():
            search.board = board = self.game.board.copy()
            board.make(move)
            checks = board.in_check(board.side)
            if move_name(move) in proof.keys or (breadth == CHECKS_ONLY and not checks):
                continue
            if search.defend(n, breadth, checks) <= n:
                if self._history_allows(search, move, 2 * n + 1):
                    proof.keys = sorted([*proof.keys, move_name(move)])
                else:
                    settled = False
        return settled
