"""One thread's search: it hands a game to the compiled code, and deepens a ply at a time."""

from collections.abc import Collection
from random import Random
from typing import Any, cast

import numpy as np

from webapp.engines.code_cache import can_compile
from webapp.engines.core.table import Table
from webapp.engines.evaluation import Continuation, Evaluation, OnProgress
from webapp.engines.limits import Limit
from webapp.engines.scores import DECIDED, MATE
from webapp.engines.xiangqi.core.loading import new_search, set_game
from webapp.engines.xiangqi.core.root import deepen, prepare
from webapp.engines.xiangqi.core.state import RootMove
from webapp.engines.xiangqi.handicap import Handicap
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import move_name

_DEEPEST = 60
_LEAST_NODES = 2000 if can_compile() else 0  # However short the time.
# By move, from its origin's and its target's rank and file. A long move is easiest to overlook.
_ORIGINS, _TARGETS = (np.divmod(points, 9) for points in np.divmod(np.arange(90 << 7), 1 << 7))
_OBSCURITY = np.sqrt(np.abs(np.subtract(_ORIGINS, _TARGETS)).sum(axis=0) / 3)


class Searcher:
    def __init__(self) -> None:
        self._state = new_search()

    @property
    def nodes(self) -> int:
        return int(self._state.nodes)

    def prepare(
        self,
        table: Table,
        game: Game,
        limit: Limit,
        handicap: Handicap | None,
        among: Collection[str],
    ) -> None:
        s = self._state
        self._table = table
        self._deepest = min(limit.depth or _DEEPEST, _DEEPEST)
        s.history.salt, cast(Any, s.overlooked)[:] = 0, 0
        if handicap and handicap.oversight:
            self._overlook_moves(handicap)
        set_game(s.history, game)
        prepare(s, table, limit.nodes or 1 << 62)
        if among:
            self._keep_only(among)
        if handicap:
            self._add_noise(handicap)

    def stop(self) -> None:
        """Another thread calls this."""
        self._state.most_nodes = min(self._state.most_nodes, _LEAST_NODES)

    def deepen(self, wanted: int, on_info: OnProgress = lambda _: None) -> Evaluation:
        s = self._state
        lines = list[Continuation]()
        reached = 0
        count = min(wanted, s.root_count)
        for depth in range(1, self._deepest + 1):
            for place in range(count):
                deepen(s, self._table, depth, place)
            # An unfinished pass may have found a better first line, but leaves the rest unsorted.
            if not s.is_stopped or count == 1:
                found = [_continuation(s.root_moves[place]) for place in range(count)]
                lines = sorted(found, key=lambda line: -(line.score or 0))
            if s.is_stopped:
                break
            reached = depth
            on_info(Evaluation(depth=depth, lines=lines, nodes=self.nodes))
            if all(_is_settled(line.score or 0, depth) for line in lines):
                break
        return Evaluation(depth=reached, lines=lines, nodes=self.nodes)

    def _keep_only(self, among: Collection[str]) -> None:
        s = self._state
        moves = [int(s.root_moves[index].move) for index in range(s.root_count)]
        kept = [move for move in moves if move_name(move) in among]
        s.root_count = len(kept)
        for index, move in enumerate(kept):
            s.root_moves[index].move = move

    def _overlook_moves(self, handicap: Handicap) -> None:
        """Such a search must neither learn from the table nor teach it."""
        luck = np.random.default_rng(handicap.seed).random(len(_OBSCURITY))
        cast(Any, self._state.overlooked)[:] = luck < handicap.oversight * _OBSCURITY
        self._state.history.salt = Random(handicap.seed).getrandbits(62)

    def _add_noise(self, handicap: Handicap) -> None:
        random = Random(handicap.seed)
        for index in range(self._state.root_count):
            self._state.root_moves[index].offset = round(random.gauss(0, handicap.noise))


def _continuation(root_move: RootMove) -> Continuation:
    moves = [move_name(int(root_move.line.moves[n])) for n in range(root_move.line.length)]
    score = int(root_move.score)
    return Continuation(moves, score if abs(score) >= DECIDED else score - int(root_move.offset))


def _is_settled(score: int, depth: int) -> bool:
    """A mate that a much deeper search has not shortened."""
    return abs(score) >= DECIDED and depth >= 2 * (MATE - abs(score)) + 4
