"""The built-in engine. Its threads each search the same position, and share one table."""

import threading
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

from webapp.engines.core.table import new_table
from webapp.engines.evaluation import Evaluation, OnProgress
from webapp.engines.limits import USUAL_MEGABYTES, Limit
from webapp.engines.threads import run_watched
from webapp.engines.xiangqi.handicap import Handicap
from webapp.engines.xiangqi.searcher import Searcher
from webapp.games.xiangqi.game import Game


class Engine:
    """It keeps what it has learned from one search to the next, and runs one at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.forget()

    def forget(self, megabytes: int = USUAL_MEGABYTES, threads: int = 1) -> None:
        """A search with more threads than these first takes time to prepare the others."""
        with self._lock:
            self._table = new_table(megabytes)
            self._searchers = [Searcher() for _ in range(threads)]

    def search(
        self,
        game: Game,
        limit: Limit,
        lines: int = 1,
        on_info: OnProgress = lambda _: None,
        handicap: Handicap | None = None,
        among: Collection[str] = (),
    ) -> Evaluation:
        """The side to move must have a move. `among` names the only first moves to try."""
        with self._lock:
            should_stop = limit.start()
            self._searchers += [Searcher() for _ in range(len(self._searchers), limit.threads)]
            team = self._searchers[: limit.threads]
            for searcher in team:
                searcher.prepare(self._table, game, limit, handicap, among)
            return run_watched(lambda: _run(team, lines, on_info), should_stop, lambda: _stop(team))


def _stop(team: list[Searcher]) -> None:
    for searcher in team:
        searcher.stop()


def _run(team: list[Searcher], lines: int, on_info: OnProgress) -> Evaluation:
    """Lazy SMP: the helpers fill the table for the first thread, and stop when it does."""

    def counted(info: Evaluation) -> Evaluation:
        return replace(info, nodes=sum(searcher.nodes for searcher in team))

    first, *helpers = team
    with ThreadPoolExecutor(len(team)) as executor:
        helping = [executor.submit(helper.deepen, lines) for helper in helpers]
        try:
            best = first.deepen(lines, lambda info: on_info(counted(info)))
        finally:
            _stop(helpers)
    for other in (each.result() for each in helping):
        if other.depth > best.depth and (other.lines[0].score or 0) > (best.lines[0].score or 0):
            best = other
    return counted(best)


@cache
def shared() -> Engine:
    return Engine()
