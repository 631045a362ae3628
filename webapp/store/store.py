"""The parts of the store, on one database."""

import time

from sqlalchemy import update

from webapp.store.database import Database
from webapp.store.games import GameStore
from webapp.store.lists import Lists
from webapp.store.notices import Notices
from webapp.store.presence import PresenceStore
from webapp.store.tables import heartbeat
from webapp.store.uptime import Uptime
from webapp.store.writer import Writer

_PING_SECONDS = 1


class Store:
    def __init__(self, url: str | None) -> None:
        """Raises StartupError."""
        self.database = database = Database(url)
        self.is_new = database.prepare()
        writer = Writer(database)
        self.notices = Notices(database)
        self.games = GameStore(database, writer, self.notices)
        self.lists = Lists(database, writer, self.notices)
        self._pinged = -float(_PING_SECONDS)
        self.uptime = Uptime(database)
        self.presence = PresenceStore(database, writer, self.notices) if database.shared else None

    def ping(self) -> None:
        """Raises Unavailable unless the database takes a write. A success counts for a second."""
        if self._pinged < max(self.database.failed_at, time.monotonic() - _PING_SECONDS):
            with self.database.transaction() as connection:
                # A row that changes, or SQLite would write nothing.
                for step in (1, -1):
                    connection.execute(update(heartbeat).values(at=heartbeat.c.at + step))
            self._pinged = time.monotonic()

    def close(self) -> None:
        self.database.close()
