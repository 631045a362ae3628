"""Compiles the engine and builds endgame tables, in workers that nobody waits for."""

import logging
import time
from contextlib import suppress

import gevent

from webapp.engines import code_cache
from webapp.engines.resources import Need, prepare_now
from webapp.engines.xiangqi.endgames import files
from webapp.workers.pool import Caller, JobFailed, Pool, PoolFull
from webapp.workers.scheduler import Owner

log = logging.getLogger(__name__)
_MOST_WAITING = 20
_LONGEST_JOB, _REST_AFTER_FAILURE = 3600, 60  # Seconds.


def _size(need: Need) -> int:
    return need.entries if need else 0


class _Queue:
    """One job at a time, the smallest first. Whoever is left out asks again."""

    def __init__(self) -> None:
        self._needs: list[Need] = []
        self._pool = Pool(1, queue=1, patience=None)
        self._runner: gevent.Greenlet[[], None] | None = None

    def add(self, need: Need) -> None:
        self._needs = sorted({*self._needs, need}, key=_size)[:_MOST_WAITING]
        self._runner = self._runner or gevent.spawn(self._run)

    def _run(self) -> None:
        while self._needs:
            need = self._needs[0]
            self._prepare(need)
            self._needs = [other for other in self._needs if other != need]

    def _prepare(self, need: Need) -> None:
        if files.is_ready(need) if need else code_cache.is_compiled():
            return
        what, began = f"the table {need.name}" if need else "the engine", time.monotonic()
        log.info("preparing %s", what)
        is_done = False
        with suppress(JobFailed, PoolFull):
            is_done = self._pool.run(Caller(Owner(), _LONGEST_JOB), prepare_now, need)
        self._pool.close()  # Its memory goes back to the system.
        if is_done:
            log.info("%s is ready, after %.0f s", what, time.monotonic() - began)
        else:
            log.error("%s could not be prepared", what)
            gevent.sleep(_REST_AFTER_FAILURE)

    def close(self) -> None:
        if self._runner:
            self._runner.kill()


class Preparer:
    """Large tables have a queue of their own, so that a small one never waits for them."""

    def __init__(self) -> None:
        self._quick, self._slow = _Queue(), _Queue()

    def request(self, need: Need) -> None:
        (self._quick if _size(need) <= files.QUICK_ENTRIES else self._slow).add(need)

    def close(self) -> None:
        self._quick.close()
        self._slow.close()
