"""Tells the other processes of a database what has changed, by PostgreSQL's NOTIFY."""

import logging
import secrets
from collections.abc import Callable
from typing import Any

import gevent
from sqlalchemy import Connection, bindparam, func, select

from webapp.store.database import POSTGRES_OPTIONS, Database
from webapp.store.writer import Change, Statement, WriteOrder

log = logging.getLogger(__name__)
_NOTIFY = Statement(WriteOrder.NOTICE, select(func.pg_notify("qipan", bindparam("payload"))))
_QUIET_SECONDS = 10


class Notices:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.server = secrets.token_hex(8)

    def about(self, topic: str, subject: str = "-") -> Change:
        """The step that announces a change, in the same commit as the change."""
        if not self._database.shared:
            return []
        return [(_NOTIFY, {"payload": f"{self.server} {topic} {subject}"})]

    def send(self, connection: Connection, topic: str, subject: str = "-") -> None:
        """The same, for a transaction that is not the writer's."""
        for step, row in self.about(topic, subject):
            connection.execute(step.statement, row)

    def listen(self, hear: Callable[[str, str], None], catch_up: Callable[[], None]) -> None:
        """Run for ever. `catch_up` is called on each connection, for the notices missed."""
        import psycopg  # Only after gevent has patched, or it picks a wait that blocks.

        _, arguments = self._database.engine.dialect.create_connect_args(self._database.url)
        settings: dict[str, Any] = {**POSTGRES_OPTIONS, **arguments}
        while True:
            try:
                with psycopg.connect(autocommit=True, **settings) as connection:
                    connection.execute("LISTEN qipan")
                    catch_up()
                    while True:
                        for notice in connection.notifies(timeout=_QUIET_SECONDS):
                            server, _, subject = notice.payload.partition(" ")
                            if server != self.server:
                                hear(*subject.partition(" ")[::2])
                        connection.execute("SELECT 1")  # A dead connection says nothing by itself.
            except psycopg.Error as error:
                log.warning("listening failed: %s", str(error).partition("\n")[0])
                gevent.sleep(0.5)
