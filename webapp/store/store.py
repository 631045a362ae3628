"""The parts of the store, on one database."""

import time

import gevent
from sqlalchemy import update

from webapp.store.clubs import ClubStore
from webapp.store.database import Database
from webapp.store.devices import DeviceStore
from webapp.store.errors import Unavailable
from webapp.store.games import GameStore
from webapp.store.homework import HomeworkStore
from webapp.store.lists import Lists
from webapp.store.notices import Notices
from webapp.store.presence import PresenceStore
from webapp.store.progress import ProgressStore
from webapp.store.reviews import ReviewStore
from webapp.store.studies import StudyStore
from webapp.store.tables import heartbeat
from webapp.store.tournaments import TournamentStore
from webapp.store.training import TrainingStore
from webapp.store.uptime import Uptime
from webapp.store.writer import Writer

_PING_SECONDS = 1


class Store:
    def __init__(self, url: str | None) -> None:
        """Raises OperatorError."""
        self.database = database = Database(url)
        self.is_new = database.prepare()
        writer = Writer(database)
        self.notices = Notices(database)
        self.games = GameStore(database, writer, self.notices)
        self.lists = Lists(database, writer, self.notices)
        self.studies = StudyStore(database)
        self.progress = ProgressStore(database)
        self.reviews = ReviewStore(database)
        self.training = TrainingStore(database)
        self.devices = DeviceStore(database, self.notices)
        self.clubs = ClubStore(database, self.notices)
        self.homework = HomeworkStore(self.clubs)
        self.tournaments = TournamentStore(self.clubs, self.games)
        self._pinged = -float(_PING_SECONDS)
        self._attempt: gevent.Greenlet[[], str | None] | None = None
        self.uptime = Uptime(database)
        self.presence = PresenceStore(database, writer, self.notices) if database.shared else None

    def ping(self) -> None:
        """Raises Unavailable unless the database takes a write. Callers share one attempt, and a
        success counts for a second."""
        if self._pinged > max(self.database.failed_at, time.monotonic() - _PING_SECONDS):
            return
        if not self._attempt:  # A greenlet is true while it runs.
            self._attempt = gevent.spawn(self._try_write)
        if failure := self._attempt.get():
            raise Unavailable(failure)

    def _try_write(self) -> str | None:
        try:
            with self.database.transaction() as connection:
                for step in (1, -1):  # The row must change, or SQLite writes nothing.
                    connection.execute(update(heartbeat).values(at=heartbeat.c.at + step))
        except Unavailable as error:
            return str(error)
        self._pinged = time.monotonic()
        return None

    def close(self) -> None:
        self.database.close()
