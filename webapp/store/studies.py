"""Saved books. The store does not look inside one."""

from typing import NamedTuple

from sqlalchemy import delete, func, insert, select, update

from webapp.store.database import Database
from webapp.store.ids import new_id
from webapp.store.packed import PackedBook
from webapp.store.tables import solved, studies

MOST_STUDIES = 200  # For one owner.


class Heading(NamedTuple):
    id: str
    practice_id: str
    owner: str
    revision: int
    updated: int
    title: str
    length: int


_HEADINGS = select(*(studies.c[name] for name in Heading._fields))


class StudyStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def create(self, owner: str, packed: PackedBook, now: int) -> Heading | None:
        """None if the owner has too many."""
        heading = Heading(new_id(), new_id(), owner, 1, now, packed.title, packed.length)
        count = select(func.count()).select_from(studies).where(studies.c.owner == owner)
        with self._database.transaction() as connection:
            if (connection.scalar(count) or 0) >= MOST_STUDIES:
                return None
            connection.execute(insert(studies), heading._asdict() | {"book": packed.book})
        return heading

    def id_for_practice(self, practice_id: str) -> str | None:
        with self._database.reading() as connection:
            found = connection.scalar(select(studies.c.id).filter_by(practice_id=practice_id))
        return str(found) if found else None

    def load(self, study_id: str) -> tuple[Heading, bytes] | None:
        whole = _HEADINGS.add_columns(studies.c.book).where(studies.c.id == study_id)
        with self._database.reading() as connection:
            row = connection.execute(whole).first()
        return (Heading(*row[:-1]), row.book) if row else None

    def replace(self, study_id: str, revision: int, packed: PackedBook, now: int) -> bool:
        """False if it is no longer at that revision."""
        change = update(studies).where(studies.c.id == study_id, studies.c.revision == revision)
        values = packed._asdict() | {"revision": revision + 1, "updated": now}
        with self._database.transaction() as connection:
            return connection.execute(change.values(values)).rowcount == 1

    def delete(self, study: Heading) -> None:
        with self._database.transaction() as connection:
            connection.execute(delete(studies).filter_by(id=study.id))
            connection.execute(delete(solved).filter_by(problem_set=study.practice_id))

    def owned_by(self, owner: str) -> list[Heading]:
        """The latest changed first."""
        mine = _HEADINGS.where(studies.c.owner == owner).order_by(studies.c.updated.desc())
        with self._database.reading() as connection:
            return [Heading(*row) for row in connection.execute(mine)]
