"""The parts of the store, on one database."""

from sqlalchemy import select

from webapp.store.database import Database
from webapp.store.games import GameStore
from webapp.store.lists import Lists
from webapp.store.notices import Notices
from webapp.store.presence import PresenceStore
from webapp.store.tables import heartbeat
from webapp.store.uptime import Uptime
from webapp.store.writer import Writer


class Store:
    def __init__(self, url: str | None) -> None:
        """Raises StartupError."""
        self.database = database = Database(url)
        self.is_new = database.prepare()
        writer = Writer(database)
        self.notices = Notices(database)
        self.games = GameStore(database, writer, self.notices)
        self.lists = Lists(database, writer, self.notices)
        self.uptime = Uptime(database)
        self.presence = PresenceStore(database, writer, self.notices) if database.shared else None

    def ping(self) -> None:
        """Raises Unavailable."""
        with self.database.reading() as connection:
            connection.scalar(select(heartbeat.c.at))

    def close(self) -> None:
        self.database.close()
