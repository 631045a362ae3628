"""Finished reviews, so that a game is reviewed once. The store does not look inside one."""

from contextlib import suppress

from sqlalchemy import delete, insert, select

from webapp.store.database import Database
from webapp.store.errors import Conflict
from webapp.store.tables import reviews

_KEPT_FOR = 30 * 24 * 3600 * 1000


class ReviewStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def load(self, review_id: str) -> bytes | None:
        with self._database.reading() as connection:
            body: bytes | None = connection.scalar(select(reviews.c.body).filter_by(id=review_id))
        return body

    def add(self, review_id: str, body: bytes, now: int) -> None:
        with suppress(Conflict), self._database.transaction() as connection:
            connection.execute(insert(reviews).values(id=review_id, created=now, body=body))

    def expire(self, now: int) -> None:
        is_old = reviews.c.created < now - _KEPT_FOR
        with self._database.reading() as connection:  # An idle server writes nothing.
            has_old = connection.scalar(select(reviews.c.id).where(is_old).limit(1))
        if has_old:
            with self._database.transaction() as connection:
                connection.execute(delete(reviews).where(is_old))
