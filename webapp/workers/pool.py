"""A bounded pool of worker processes.

ProcessPoolExecutor does not do under gevent: it stalls the loop on large jobs, breaks when one
worker dies, and leaves orphans.
"""

import logging
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, TypeVarTuple

import gevent
from gevent.lock import Semaphore
from gevent.subprocess import PIPE, Popen

from webapp.text import ExplainedError
from webapp.workers import frames

log = logging.getLogger(__name__)
Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")
_IMPORT_ROOT = Path(__file__).parents[2]


class PoolFull(Exception):
    """Every worker is busy, and enough jobs wait already."""


class JobFailed(Exception):
    """The worker died, and has been replaced."""


class JobTimedOut(JobFailed):
    pass


class Pool:
    """Workers start when first needed. Each takes one job at a time."""

    def __init__(self, size: int, queue: int, patience: float | None) -> None:
        self.size, self.waiting = size, 0
        self._queue, self._patience = queue, patience
        self._turns = Semaphore(size)
        self._idle: list[Popen[bytes]] = []
        self._all: set[Popen[bytes]] = set()

    def run(
        self, seconds: float, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Call a module-level function in a worker, for at most `seconds`.

        An ExplainedError comes through. Any other ends the worker, and raises JobFailed here.
        """
        if self._turns.locked() and self.waiting >= self._queue:
            raise PoolFull
        self.waiting += 1
        try:
            if not self._turns.acquire(timeout=self._patience):
                raise PoolFull
        finally:
            self.waiting -= 1
        try:
            result: Result = pickle.loads(self._exchange(seconds, (job, arguments)))
        finally:
            self._turns.release()
        if isinstance(result, ExplainedError):
            raise result
        return result

    def _exchange(self, seconds: float, request: object) -> bytes:
        worker = None
        try:
            worker = self._free_worker()
            assert worker.stdin
            assert worker.stdout
            with gevent.Timeout(seconds, JobTimedOut):
                frames.write(worker.stdin, request)
                reply = frames.read(worker.stdout)
            self._idle.append(worker)
            worker = None
            return reply
        except (EOFError, OSError) as error:
            log.warning("a worker died: %r", error)
            raise JobFailed from error
        finally:
            if worker:
                self._end(worker)

    def _free_worker(self) -> Popen[bytes]:
        while self._idle:
            if (worker := self._idle.pop()).poll() is None:
                return worker
            self._end(worker)
        command = [sys.executable, "-m", "webapp.workers.worker"]
        worker = Popen(command, stdin=PIPE, stdout=PIPE, cwd=_IMPORT_ROOT)
        self._all.add(worker)
        return worker

    def _end(self, worker: Popen[bytes]) -> None:
        self._all.discard(worker)
        worker.kill()
        for pipe in (worker.stdin, worker.stdout):
            with suppress(OSError, RuntimeError):
                if pipe:
                    pipe.close()
        worker.wait()

    def close(self) -> None:
        for worker in self._all:
            worker.kill()


class Pools:
    """One pool for each kind of work, so that none can starve another."""

    def __init__(self, size: int) -> None:
        self.checks = Pool(size, queue=25 * size, patience=10)
        self.solves = Pool(size, queue=2 * size, patience=10)
        # At most one job waits for each game, and a game cannot go on without it.
        self.computer = Pool(size, queue=1_000_000, patience=None)

    def close(self) -> None:
        for pool in (self.checks, self.solves, self.computer):
            pool.close()
