"""Which problems of a set each visitor has solved, and whose answers they have asked for."""

from sqlalchemy import Connection, Table, delete, func, insert, select

from webapp.store.database import Database
from webapp.store.owners import lock_owner
from webapp.store.tables import shown, solved

_MOST_IN_A_SET = 5000  # A study's problems come and go, so it is more than one holds.
_ANSWER_REMEMBERED = 20 * 3600 * 1000  # So that the same hour tomorrow is late enough.


class ProgressStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def solved(self, visitor: str, problem_set: str) -> list[str]:
        mine = select(solved.c.problem).filter_by(visitor=visitor, problem_set=problem_set)
        with self._database.reading() as connection:
            return list(connection.scalars(mine))

    def add_solved(self, visitor: str, problem_set: str, problem: str, now: int) -> bool:
        """False if it does not count, because its answer was shown lately."""
        with self._database.transaction() as connection:
            whose = {"visitor": lock_owner(connection, visitor), "problem_set": problem_set}
            if connection.scalar(select(solved.c.problem).filter_by(**whose, problem=problem)):
                return True
            shown_at = connection.scalar(select(shown.c.at).filter_by(**whose, problem=problem))
            if shown_at is not None and now - shown_at < _ANSWER_REMEMBERED:
                return False
            _add(connection, solved, whose, problem=problem)
        return True

    def add_shown(self, visitor: str, problem_set: str, problem: str, now: int) -> None:
        with self._database.transaction() as connection:
            whose = {"visitor": lock_owner(connection, visitor), "problem_set": problem_set}
            is_spent = (shown.c.problem == problem) | (shown.c.at < now - _ANSWER_REMEMBERED)
            connection.execute(delete(shown).filter_by(**whose).where(is_spent))
            _add(connection, shown, whose, problem=problem, at=now)


def _add(connection: Connection, table: Table, whose: dict[str, str], **values: object) -> None:
    count = connection.scalar(select(func.count()).select_from(table).filter_by(**whose))
    if (count or 0) < _MOST_IN_A_SET:
        connection.execute(insert(table), whose | values)
