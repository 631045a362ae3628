"""A bounded pool of worker processes, shared fairly.

ProcessPoolExecutor does not do under gevent: it stalls the loop on large jobs, breaks when one
worker dies, and leaves orphans.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import gevent
from gevent.event import Event

from webapp.engines.choice import BUILT_IN_ALONE, EngineChoice
from webapp.engines.resources import Need
from webapp.text import ExplainedError
from webapp.workers.frames import Kind
from webapp.workers.process import WorkerProcess
from webapp.workers.scheduler import LEAST_SHARE, Owner, Scheduler, Ticket

log = logging.getLogger(__name__)
Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class PoolFull(Exception):
    """The job got no worker in time, or the queue was full and its owner had the most in it."""


class JobCancelled(Exception):
    """Its result was no longer wanted. The worker goes on to the next job."""


class JobFailed(Exception):
    """The worker died, and has been replaced."""


class JobTimedOut(JobFailed):
    pass


class Caller(NamedTuple):
    """For whom a job runs, and for how many seconds at most."""

    owner: Owner
    seconds: float
    size: int = 0
    is_waiting: Callable[[], bool] = lambda: True
    on_progress: Callable[[object], None] = lambda _: None


@dataclass
class _Job:
    caller: Caller
    turn: Event = field(default_factory=Event)  # Set when it may start, or is refused.
    refusal: Exception | None = None
    worker: WorkerProcess | None = None


class Pool:
    """Workers start when first needed. Each takes one job at a time."""

    def __init__(
        self,
        size: int,
        queue: int,
        patience: float | None,
        engine: EngineChoice = BUILT_IN_ALONE,
        on_need: Callable[[Need, str], bool] = lambda _need, _address: False,
        least_share: float = LEAST_SHARE,
    ) -> None:
        """With an infinite `least_share`, no job is asked to finish early."""
        self._queue, self._patience = queue, patience
        self.engine, self._on_need = engine, on_need
        self._scheduler = Scheduler(size, least_share)
        self._jobs: dict[Ticket, _Job] = {}
        self._idle: list[WorkerProcess] = []
        self._all: set[WorkerProcess] = set()
        self._is_watched = False

    def run(
        self, caller: Caller, function: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result:
        """Call a module-level function in a worker. It may be interrupted and begun again.

        An ExplainedError comes through. Any other ends the worker, and raises JobFailed here.
        """
        ticket = Ticket(caller.owner, caller.size)
        kind = Kind.INTERRUPTED
        while kind == Kind.INTERRUPTED:
            self._jobs[ticket] = job = _Job(caller)
            try:
                self._wait_for_turn(ticket, job)
                kind, reply = self._exchange(ticket, job, (function, arguments))
            finally:
                self._remove(ticket)
            if job.refusal:
                raise job.refusal
            ticket = Ticket(caller.owner, caller.size, is_long=True)
        result: Result = reply
        if isinstance(result, ExplainedError):
            raise result
        return result

    def queue_position(self, caller: Caller) -> int:
        """In the queue, from 1. It is 0 for a job that is not waiting."""
        callers = (self._jobs[ticket].caller for ticket in self._scheduler.queue())
        return next((place for place, each in enumerate(callers, 1) if each is caller), 0)

    def _wait_for_turn(self, ticket: Ticket, job: _Job) -> None:
        self._scheduler.waiting.append(ticket)
        self._start_jobs()
        if len(self._scheduler.waiting) > self._queue:
            self._refuse(self._scheduler.to_refuse(), PoolFull())
        if not self._is_watched:
            self._is_watched = True
            gevent.spawn(self._watch)
        if not job.turn.wait(self._patience) or job.refusal:
            raise job.refusal or PoolFull

    def _exchange(self, ticket: Ticket, job: _Job, request: object) -> tuple[Kind, Any]:
        """The worker's last message about the job."""
        worker = None
        kind = Kind.JOB
        try:
            worker = job.worker = self._free_worker()
            with gevent.Timeout(job.caller.seconds, JobTimedOut):
                worker.send(Kind.JOB, request)
                while kind not in (Kind.RESULT, Kind.INTERRUPTED):
                    kind, body = worker.receive()
                    if kind == Kind.STARTED:
                        ticket.started = time.monotonic()
                    elif kind == Kind.PROGRESS:
                        job.caller.on_progress(body)
                    elif kind == Kind.NEED:
                        worker.send(Kind.ANSWER, self._on_need(body, job.caller.owner.address))
            self._idle.append(worker)
            worker = None
            return kind, body
        except (EOFError, OSError) as error:
            log.warning("a worker died: %r", error)
            raise JobFailed from error
        finally:
            job.worker = None
            if worker:
                self._end(worker)

    def _remove(self, ticket: Ticket) -> None:
        self._scheduler.charge(time.monotonic())
        del self._jobs[ticket]
        for tickets in (self._scheduler.waiting, self._scheduler.running):
            with suppress(ValueError):
                tickets.remove(ticket)
        self._start_jobs()

    def _start_jobs(self) -> None:
        self._scheduler.charge(time.monotonic())
        while ticket := self._scheduler.start_next():
            self._jobs[ticket].turn.set()

    def _refuse(self, ticket: Ticket, refusal: Exception) -> None:
        job = self._jobs[ticket]
        if ticket in self._scheduler.waiting:
            self._scheduler.waiting.remove(ticket)
            job.refusal = refusal
            job.turn.set()
        elif ticket.started is not None:
            job.refusal = refusal
            self._tell(ticket, Kind.INTERRUPT)

    def _tell(self, ticket: Ticket, kind: Kind) -> None:
        ticket.is_interrupted |= kind == Kind.INTERRUPT
        if (job := self._jobs.get(ticket)) and job.worker:
            with suppress(OSError, ValueError):  # The job's own greenlet finds a dead worker.
                job.worker.send(kind)

    def _watch(self) -> None:
        scheduler = self._scheduler
        try:
            while self._jobs:
                gevent.sleep(min(scheduler.least_share, LEAST_SHARE) / 2)
                for ticket, job in list(self._jobs.items()):
                    if ticket in self._jobs and not job.refusal and not job.caller.is_waiting():
                        self._refuse(ticket, JobCancelled())
                scheduler.mark_long_jobs(time.monotonic())
                for ticket in scheduler.ask_to_finish(time.monotonic()):
                    self._tell(ticket, Kind.FINISH)
                if blocking := scheduler.to_interrupt():
                    self._tell(blocking, Kind.INTERRUPT)
                self._start_jobs()
        finally:
            self._is_watched = False

    def _free_worker(self) -> WorkerProcess:
        while self._idle:
            if (worker := self._idle.pop()).process.poll() is None:
                return worker
            self._end(worker)
        try:
            self._all.add(worker := WorkerProcess(self.engine))
        except OSError as error:
            log.warning("a worker cannot be started: %s", error)
            raise PoolFull from error
        return worker

    def _end(self, worker: WorkerProcess) -> None:
        self._all.discard(worker)
        worker.end()

    def close(self) -> None:
        while self._idle:
            self._end(self._idle.pop())
        for worker in self._all:
            worker.process.kill()
