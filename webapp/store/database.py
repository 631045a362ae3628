"""Opens a database, and hides how SQLite and PostgreSQL differ."""

import math
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import gevent
from filelock import FileLock, Timeout
from gevent.lock import Semaphore
from sqlalchemy import Connection, create_engine, event, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import IntegrityError, OperationalError, SQLAlchemyError

from webapp.store import schema
from webapp.store.errors import Conflict, OperatorError, Unavailable
from webapp.store.tables import servers
from webapp.store.urls import describe, resolve_url

_LOCK_PATIENCE = 2.0
_PRIVATE_FOLDER, _PRIVATE_FILE = 0o700, 0o600
_OLDEST_SQLITE = (3, 35)  # For RETURNING.
POSTGRES_OPTIONS = {
    "client_encoding": "utf8",  # Else a cluster made under the C locale returns bytes.
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}


def _make_private(path: Path) -> None:
    """SQLite gives the files that it makes later the mode of the database."""
    if not path.exists():
        path.touch(_PRIVATE_FILE)
    for suffix in ("", "-wal", "-shm"):
        # A file that another account owns keeps the mode which that account chose.
        with suppress(FileNotFoundError, PermissionError):
            Path(f"{path}{suffix}").chmod(_PRIVATE_FILE)


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None  # Transactions are begun by `transaction`, and nowhere else.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA cache_size = -8000")


def _configure_postgres(connection: DBAPIConnection, _: object) -> None:
    for setting in ("lock_timeout = '3s'", "idle_in_transaction_session_timeout = '60s'"):
        connection.cursor().execute(f"SET {setting}")
    connection.commit()


class Database:
    def __init__(self, text: str | None) -> None:
        self.url = resolve_url(text)
        self.shared = self.url.get_backend_name() == "postgresql"
        self.name = describe(self.url)
        self.failed_at = -math.inf  # When it last did not answer or commit.
        if not self.shared and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise OperatorError(
                f"Qipan needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}."
            )
        # SQLite's own waiting for a lock would stop the event loop, so it is turned off.
        arguments = POSTGRES_OPTIONS if self.shared else {"timeout": 0, "check_same_thread": False}
        try:
            self.engine = create_engine(
                self.url,
                connect_args=arguments,
                pool_size=6,
                max_overflow=4,
                pool_timeout=5,
                pool_use_lifo=True,  # SQLite drops a connection's cache when another has written.
                pool_pre_ping=self.shared,
                hide_parameters=True,
            )
        except ImportError:
            raise OperatorError(
                "PostgreSQL needs a driver: pip install 'psycopg[binary]'"
            ) from None
        event.listen(
            self.engine, "connect", _configure_postgres if self.shared else _configure_sqlite
        )
        # SQLite has one writer at a time. Ours queue for their turn, rather than poll for it.
        self._writing = nullcontext() if self.shared else Semaphore()
        self._lock = (
            None
            if self.shared
            else FileLock(f"{self.name}.lock", mode=_PRIVATE_FILE, thread_local=False)
        )

    def prepare(self) -> bool:
        """Take it for serving, and migrate it. Tell if it is new. Raises OperatorError."""
        with self.explaining():
            if self._lock:
                self._take_file(self._lock)
            with self.transaction() as connection:
                if self.shared:
                    connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                is_new = schema.upgrade(connection)
                # A write, so that a read-only database is found out now.
                connection.exec_driver_sql("UPDATE heartbeat SET at = at")
        return is_new

    def _take_file(self, lock: FileLock) -> None:
        path = Path(self.name)
        path.parent.mkdir(_PRIVATE_FOLDER, parents=True, exist_ok=True)
        if path.exists() and not os.access(path, os.W_OK):
            # Opening it would leave read-only -wal and -shm files, to trip up the next start too.
            raise Unavailable("it is read-only")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise OperatorError(
                f"Another server is using {self.name}. One SQLite file serves one process; "
                "several can share PostgreSQL."
            ) from None
        _make_private(path)
        with self.reading() as connection:
            schema.is_current(connection)
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")

    def is_served(self) -> bool:
        with self.explaining():
            if not self._lock:
                alive = select(servers.c.id).where(servers.c.alive_until > time.time() * 1000)
                with self.reading() as connection:
                    return connection.scalar(alive.limit(1)) is not None
            if not Path(self._lock.lock_file).exists():
                return False
            try:
                with self._lock.acquire(timeout=0):
                    return False
            except Timeout:
                return True

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except (Unavailable, Conflict, OSError, SQLAlchemyError) as error:
            raise OperatorError(
                f"The database {self.name} cannot be used: {_cause(error)}"
            ) from None

    def close(self) -> None:
        self.engine.dispose()
        if self._lock:
            self._lock.release()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except IntegrityError as error:
            raise Conflict(_cause(error)) from error
        except SQLAlchemyError as error:
            self.failed_at = time.monotonic()
            raise Unavailable(_cause(error)) from error

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        with self._writing, self.reading() as connection:
            if not self.shared:
                _begin_when_unlocked(connection)
            yield connection
            if self.shared:
                connection.commit()
            elif failure := gevent.get_hub().threadpool.apply(_commit, (connection,)):
                raise failure


def _commit(connection: Connection) -> SQLAlchemyError | None:
    """Runs in a thread, as it waits for the disk. gevent would print an error raised there."""
    try:
        connection.commit()
    except SQLAlchemyError as error:
        connection.invalidate()  # SQLite may have left the transaction open.
        return error
    return None


def _begin_when_unlocked(connection: Connection) -> None:
    give_up = time.monotonic() + _LOCK_PATIENCE
    while True:
        try:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        except OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > give_up:
                raise
            gevent.sleep(0.02)
        else:
            return


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0]
