"""Group commit: one writer takes every change that is waiting, and commits them together."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

import gevent
from gevent.event import Event
from sqlalchemy import Connection, Executable

from webapp.store.database import Database
from webapp.store.errors import Conflict, Unavailable

log = logging.getLogger(__name__)


class WriteOrder(IntEnum):
    """The order of statements within a commit: a game comes before the rows that refer to it."""

    LOCK, GAME, EVENT, SEAT, STATUS, LEASE, CHAT, OLD_PRESENCE, NEW_PRESENCE, NOTICE = range(10)


@dataclass(frozen=True, eq=False)
class Statement:
    stage: WriteOrder
    statement: Executable


Row = Mapping[str, object]
Change = list[tuple[Statement, Row]]


def execute(connection: Connection, changes: list[Change]) -> None:
    rows: dict[Statement, list[Row]] = defaultdict(list)
    for change in changes:
        for step, row in change:
            rows[step].append(row)
    for step in sorted(rows, key=lambda step: step.stage):
        connection.execute(step.statement, rows[step])


class _Batch:
    def __init__(self) -> None:
        self.changes: list[Change] = []
        self.failures: list[Exception | None] = []  # One for each change, once done.
        self.done = Event()


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._next = _Batch()
        self._busy = False

    def commit(self, change: Change) -> None:
        """Return once the change is durable, whole. Raises Conflict or Unavailable."""
        batch = self._next
        place = len(self._next.changes)
        batch.changes.append(change)
        if not self._busy:
            self._busy = True
            gevent.spawn(self._drain)
        batch.done.wait()
        if failure := batch.failures[place]:
            raise failure

    def _drain(self) -> None:
        try:
            while self._next.changes:
                batch, self._next = self._next, _Batch()
                failure = self._attempt(batch.changes)
                # One bad row must not fail the others, but a dead database would fail each in turn.
                if failure and len(batch.changes) > 1 and not _is_outage(failure):
                    batch.failures = [self._attempt([change]) for change in batch.changes]
                else:
                    batch.failures = [failure] * len(batch.changes)
                batch.done.set()
                gevent.sleep(0)  # Lets any other writer have its turn.
        finally:
            self._busy = False

    def _attempt(self, changes: list[Change]) -> Exception | None:
        try:
            with self._database.transaction() as connection:
                execute(connection, changes)
        except Conflict as error:
            return error
        except Unavailable as error:
            log.warning("commit failed: %s", error)
            return error
        except Exception as error:  # Whoever waits must hear of it.
            log.exception("commit failed")
            return error
        return None


def _is_outage(failure: Exception) -> bool:
    return isinstance(failure, Unavailable) and "deadlock" not in str(failure)
