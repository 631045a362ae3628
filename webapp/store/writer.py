"""Group commit: one writer takes every change that is waiting, and commits them together."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import gevent
from gevent.event import AsyncResult
from sqlalchemy import Executable

from webapp.store.database import Database
from webapp.store.errors import Conflict, Unavailable

log = logging.getLogger(__name__)


class Step(NamedTuple):
    """A statement. Within a commit, steps run in the order of their stages."""

    stage: int
    statement: Executable


Row = Mapping[str, object]
Change = Sequence[tuple[Step, Row]]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Change, AsyncResult[Exception | None]]] = []
        self._busy = False

    def commit(self, change: Change) -> None:
        """Return once the change is durable, whole. Raises Conflict or Unavailable."""
        done: AsyncResult[Exception | None] = AsyncResult()
        self._waiting.append((change, done))
        if not self._busy:
            self._busy = True
            gevent.spawn(self._drain)
        if failure := done.get():
            raise failure

    def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                failure = self._attempt([change for change, _ in batch])
                # One bad row must not fail the others, but a dead database would fail each in turn.
                singly = len(batch) > 1 and failure and not _is_outage(failure)
                for change, done in batch:
                    done.set(self._attempt([change]) if singly else failure)
                gevent.sleep(0)  # Lets any other writer have its turn.
        finally:
            self._busy = False

    def _attempt(self, changes: list[Change]) -> Exception | None:
        rows: dict[Step, list[Row]] = defaultdict(list)
        for change in changes:
            for step, row in change:
                rows[step].append(row)
        try:
            with self._database.transaction() as connection:
                for step in sorted(rows, key=lambda step: step.stage):
                    connection.execute(step.statement, rows[step])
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
