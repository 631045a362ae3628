"""Which problems of a set each visitor has solved."""

from contextlib import suppress

from sqlalchemy import func, insert, select

from webapp.store.database import Database
from webapp.store.errors import Conflict
from webapp.store.tables import solved

_MOST_IN_A_SET = 5000  # A study's problems come and go, so it is more than one holds.


class ProgressStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def solved(self, visitor: str, problem_set: str) -> list[str]:
        mine = select(solved.c.problem).filter_by(visitor=visitor, problem_set=problem_set)
        with self._database.reading() as connection:
            return list(connection.scalars(mine))

    def add(self, visitor: str, problem_set: str, problem: str) -> None:
        whose = {"visitor": visitor, "problem_set": problem_set}
        count = select(func.count()).select_from(solved).filter_by(**whose)
        with suppress(Conflict), self._database.transaction() as connection:
            if (connection.scalar(count) or 0) < _MOST_IN_A_SET:
                connection.execute(insert(solved), whose | {"problem": problem})
