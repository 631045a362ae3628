"""Hands a position to the compiled search, and deepens it within a limit."""

import threading
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar, cast

from webapp.engines.code_cache import can_compile
from webapp.engines.compiling import new
from webapp.engines.evaluation import Continuation, Evaluation
from webapp.engines.five.core.board import StoneSide, now
from webapp.engines.five.core.loading import name_of, set_position, set_rule
from webapp.engines.five.core.network import LOGIT, StoneNetwork
from webapp.engines.five.core.ordering import rank_moves
from webapp.engines.five.core.patterns import WIN
from webapp.engines.five.core.search import DEEPEST, begin, deepen
from webapp.engines.five.core.state import StoneSearch
from webapp.engines.five.core.threats import double_four, is_allowed, list_empty, list_moves
from webapp.engines.five.weights import read_weights, set_weights
from webapp.engines.limits import Limit
from webapp.engines.scores import DECIDED, MATE
from webapp.engines.threads import run_watched
from webapp.games.five.rules import Position, Rule

Result = TypeVar("Result")
NO_LIMIT = 1 << 62
_LEAST_NODES = 2000 if can_compile() else 0  # However short the time.
_DEPTHS_AFTER_A_WIN = 6  # In which it may yet find a shorter one, or a defence.


@cache
def _weights_for(rule: Rule) -> Any:
    network = new(StoneNetwork)
    set_weights(network, read_weights(), rule)
    return cast(Any, network.sides).copy()


class StoneEngine:
    """It keeps what it has learned from one search to the next, and runs one at a time."""

    def __init__(self) -> None:
        self.state = new(StoneSearch)
        self._lock = threading.Lock()
        self._rule: Rule | None = None

    def forget(self) -> None:
        with self._lock:
            cast(Any, self.state.table)[:] = cast(Any, self.state.stack)[:] = 0

    def use_rule(self, rule: Rule) -> None:
        if rule != self._rule:
            self._rule = None
            set_rule(self.state.board, rule)
            self.state.network.sides = _weights_for(rule)
            self._rule = rule

    def run(
        self,
        position: Position,
        limit: Limit,
        work: Callable[[], Result],
        noise: int = 0,
        salt: int = 0,
    ) -> Result:
        """Call `work`, which may use the methods below. With `noise`, `salt` says how it errs."""
        with self._lock:
            s = self.state
            self.use_rule(position.rule)
            should_stop = limit.start()
            set_position(s.board, position, salt)
            s.nodes = 0
            s.most_nodes = limit.nodes or NO_LIMIT
            s.noise = noise
            cast(Any, s.history)[:] = 0
            self.allow(NO_LIMIT)

            def stop() -> None:
                s.most_nodes = min(s.most_nodes, _LEAST_NODES)

            return run_watched(work, should_stop, stop)

    def allow(self, nodes: float) -> None:
        """Let the next part of the work take so many, within the limit."""
        s = self.state
        s.pause_at = min(int(s.nodes + nodes), NO_LIMIT)
        s.is_stopped = s.nodes > s.most_nodes

    @property
    def own(self) -> StoneSide:
        return self.state.board.sides[now(self.state.board).mover]

    def fives(self) -> list[int]:
        listed = self.own.threats[WIN]
        return sorted(int(listed.cells[index]) for index in range(listed.count))

    def open_four(self) -> int:
        """A move that wins in two, or 0. The policy never learned these, as they need no search."""
        foe = self.state.board.sides[1 - now(self.state.board).mover]
        return 0 if foe.threats[WIN].count else int(double_four(self.own))

    def guesses(self, *, heeds_threats: bool = True) -> dict[int, float]:
        """The allowed moves with their log odds of being the best, the likeliest first."""
        s = self.state
        picker = self.state.stack[0].picker
        own = self.own
        (list_moves if heeds_threats else list_empty)(s.board, picker.found)
        rank_moves(s, picker)
        ranks = sorted(cast(Any, picker.ranks)[: picker.found.count].tolist(), reverse=True)
        found = {rank & 1023: (rank >> 10) / LOGIT for rank in ranks}
        if own.is_restricted:
            found = {cell: odds for cell, odds in found.items() if is_allowed(s.board, own, cell)}
        return found or (self.guesses(heeds_threats=False) if heeds_threats else {})

    def deepening(self, count: int = 1, most_depth: int | None = None) -> Iterator[Evaluation]:
        """An estimate with so many lines for each depth. The first comes before any search."""
        s = self.state
        fives = self.fives()
        wins, score = (
            (fives, MATE - 1) if fives else ([*filter(None, [self.open_four()])], MATE - 3)
        )
        moves = wins or [*self.guesses()]
        lines = [Continuation([name_of(cell)], score if wins else 0) for cell in moves[:count]]
        yield Evaluation(lines=lines)
        found = list[tuple[Any, int]]()
        decided = 0
        for depth in range(1, 0 if wins else min(most_depth or DEEPEST, DEEPEST) + 1):
            found = self._lines_at(depth, len(lines), found)
            # An unfinished pass may have found a better first line, but leaves the rest unsorted.
            if found and (count == 1 or not s.is_stopped):
                lines = [_continuation(*each) for each in sorted(found, key=lambda each: -each[1])]
            elif not (found or s.is_stopped):  # Whatever stops the threat is forbidden.
                lines = [Continuation(lines[0].moves, 4 - MATE)]
                decided = DEEPEST
            yield Evaluation(lines=lines, depth=depth - int(s.is_stopped), nodes=int(s.nodes))
            is_decided = all(abs(line.score or 0) >= DECIDED for line in lines)
            decided = decided + 1 if is_decided else 0
            if s.is_stopped or decided > _DEPTHS_AFTER_A_WIN:
                break

    def _lines_at(
        self, depth: int, count: int, earlier: list[tuple[Any, int]]
    ) -> list[tuple[Any, int]]:
        """Each line is searched without the first moves of those before it."""
        s = self.state
        found = list[tuple[Any, int]]()
        skipped = cast(Any, self.state.is_skipped)
        for _ in range(count):
            begin(s)
            hints = (each for each in earlier if not skipped[each[0].moves[0]])
            s.best, s.best_score = next(hints, (s.best, 0))
            deepen(s, depth)
            if not s.best.length:
                break
            found.append((cast(Any, s.best).copy(), int(s.best_score)))
            skipped[0] = skipped[s.best.moves[0]] = 1
        skipped[:] = 0
        return found

    def search(self, position: Position, limit: Limit, noise: int = 0, salt: int = 0) -> Evaluation:
        """The mover must have a move."""

        def work() -> Evaluation:
            return [*self.deepening(most_depth=limit.depth)][-1]

        return self.run(position, limit, work, noise, salt)


def _continuation(line: Any, score: int) -> Continuation:
    return Continuation([*map(name_of, line.moves[: line.length].tolist())], score)


@cache
def shared() -> StoneEngine:
    return StoneEngine()
