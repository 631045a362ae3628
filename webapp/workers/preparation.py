"""Compiles the engine and builds endgame tables, in workers that nobody waits for."""

import logging
import math
import time
from collections import Counter
from contextlib import suppress

import gevent
from limits import RateLimitItemPerDay
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from webapp.engines.resources import Need, prepare_now
from webapp.engines.xiangqi.endgames import files
from webapp.engines.xiangqi.endgames.ending import Ending
from webapp.workers.pool import Caller, JobFailed, Pool, PoolFull
from webapp.workers.scheduler import Owner

log = logging.getLogger(__name__)
_LONGEST_JOB, _REST_AFTER_FAILURE = 3600, 300  # Seconds.
_MOST_WAITING = 50
# An address may ask for half of the cache a day. Even a tiny table costs the start of a worker.
_ALLOWANCE = RateLimitItemPerDay(files.MOST_BYTES // 2)
_LEAST_COST = 2_000_000


def _size(need: Need) -> int:
    return need.entries if need else 0


class _Queue:
    """One job at a time. Addresses take turns, and then the smallest goes first."""

    def __init__(self) -> None:
        self.waiting: dict[Need, str] = {}  # With the address that asked.
        self.failed_at: dict[Need, float] = {}
        self._pool = Pool(1, queue=1, patience=None)
        self._runner: gevent.Greenlet[[], None] | None = None

    def add(self, need: Need, address: str) -> None:
        self.waiting[need] = address
        self._runner = self._runner or gevent.spawn(self._run)

    def _run(self) -> None:
        turns = Counter[str]()
        while self.waiting:
            need = min(self.waiting, key=lambda each: (turns[self.waiting[each]], _size(each)))
            self._prepare(need)
            turns[self.waiting.pop(need)] += 1

    def _prepare(self, need: Need) -> None:
        what = f"the table {need.name}" if need else "the engine"
        began = time.monotonic()
        log.info("preparing %s", what)
        is_done = False
        with suppress(JobFailed, PoolFull):
            is_done = self._pool.run(Caller(Owner(), _LONGEST_JOB), prepare_now, need)
        self._pool.close()  # Its memory goes back to the system.
        if is_done:
            log.info("%s is ready, after %.0f s", what, time.monotonic() - began)
        else:
            log.error("%s could not be prepared", what)
            self.failed_at[need] = time.monotonic()

    def close(self) -> None:
        if self._runner:
            self._runner.kill()


class Preparer:
    """Large tables have a queue of their own, so that a small one never waits for them."""

    def __init__(self) -> None:
        self._quick, self._slow = _Queue(), _Queue()
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    def request(self, need: Need, address: str = "") -> bool:
        """Whether it is now under way, or waiting its turn."""
        queue = self._quick if _size(need) <= files.QUICK_ENTRIES else self._slow
        if need in queue.waiting:
            return True
        if time.monotonic() < queue.failed_at.get(need, -math.inf) + _REST_AFTER_FAILURE:
            return False
        if need and not (len(queue.waiting) < _MOST_WAITING and self._afford(need, address)):
            return False
        queue.add(need, address)
        return True

    @property
    def is_compiling(self) -> bool:
        return None in self._quick.waiting

    def _afford(self, table: Ending, address: str) -> bool:
        cost = max(table.entries, _LEAST_COST)
        is_covered = self._limiter.test(_ALLOWANCE, address, cost=cost)
        return is_covered and self._limiter.hit(_ALLOWANCE, address, cost=cost)

    def close(self) -> None:
        self._quick.close()
        self._slow.close()
