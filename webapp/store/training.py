"""Each visitor's ratings and tries, and the ratings that problems have earned."""

from random import Random

from cachetools import TTLCache
from sqlalchemy import Connection, Table, func, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite

from webapp.problems.catalogue import problems, problems_of
from webapp.problems.ratings import PROBLEM_DEVIATION, Rating, after_try
from webapp.problems.tries import WAITS, Try, choose, waiting
from webapp.store.database import Database
from webapp.store.owners import lock_owner
from webapp.store.tables import problem_ratings, ratings, tries

MOST_MISTAKES = 500  # Of a visitor's own, that are still to come back.
_TRIES = select(*(tries.c[name] for name in Try._fields))


def _rating(connection: Connection, table: Table, **key: str) -> Rating | None:
    query = select(*(table.c[name] for name in Rating._fields)).filter_by(**key)
    row = connection.execute(query).first()
    return Rating(*row) if row else None


def _set_rating(connection: Connection, table: Table, rating: Rating, **key: str) -> None:
    dialect = postgresql if connection.dialect.name == "postgresql" else sqlite
    adding = dialect.insert(table).values(**key, **rating._asdict())
    connection.execute(adding.on_conflict_do_update(index_elements=[*key], set_=rating._asdict()))


def _problem_rating(connection: Connection, key: str) -> Rating:
    first = Rating(problems()[key].rating, PROBLEM_DEVIATION)
    return _rating(connection, problem_ratings, problem=key) or first


def _tries(connection: Connection, **where: str) -> list[Try]:
    return [Try(*row) for row in connection.execute(_TRIES.filter_by(**where))]


class TrainingStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._earned: TTLCache[None, dict[str, float]] = TTLCache(1, ttl=30)

    def rating(self, visitor: str, game: str) -> Rating:
        with self._database.reading() as connection:
            return _rating(connection, ratings, visitor=visitor, game=game) or Rating()

    def problem_rating(self, key: str) -> Rating:
        with self._database.reading() as connection:
            return _problem_rating(connection, key)

    def tries(self, visitor: str, game: str) -> list[Try]:
        with self._database.reading() as connection:
            return _tries(connection, visitor=visitor, game=game)

    def find(self, visitor: str, key: str) -> Try | None:
        with self._database.reading() as connection:
            return next(iter(_tries(connection, visitor=visitor, problem=key)), None)

    def _earned_ratings(self, connection: Connection) -> dict[str, float]:
        if (earned := self._earned.get(None)) is None:
            rows = connection.execute(select(problem_ratings.c.problem, problem_ratings.c.rating))
            earned = self._earned[None] = {row.problem: row.rating for row in rows}
        return earned

    def assign_next(self, visitor: str, game: str, theme: str, now: int) -> Try | None:
        """The same one until it is solved or missed. None once all have been tried."""
        among = problems_of(game, theme)
        with self._database.transaction() as connection:
            whose = {"visitor": lock_owner(connection, visitor), "game": game}
            tried = _tries(connection, **whose)
            for each in waiting(tried, now):
                if not theme or each.problem in among:
                    return each
            earned = self._earned_ratings(connection)
            known = {each.problem for each in tried}
            fresh = {k: earned.get(k, each.rating) for k, each in among.items() if k not in known}
            rating = _rating(connection, ratings, **whose) or Rating()
            if key := choose(fresh, rating.rating, Random()):
                connection.execute(insert(tries), whose | Try(key)._asdict())
            return Try(key) if key else None

    def assign(self, visitor: str, keys: list[str]) -> None:
        """As homework does. One that was tried before stays as it is."""
        with self._database.transaction() as connection:
            visitor = lock_owner(connection, visitor)
            known = {each.problem for each in _tries(connection, visitor=visitor)}
            for key in (key for key in keys if key in problems() and key not in known):
                whose = {"visitor": visitor, "game": problems()[key].variant.game}
                connection.execute(insert(tries), whose | Try(key)._asdict())

    def settle(self, visitor: str, key: str, now: int, *, is_solved: bool) -> int | None:
        """Only the first word on an open try counts. Return the rating's change, if it is rated."""
        with self._database.transaction() as connection:
            whose = {"visitor": lock_owner(connection, visitor), "problem": key}
            found = next(iter(_tries(connection, **whose)), None)
            if not (found and found.is_open(now)):
                return None
            settled = found.settled(now, is_solved=is_solved)
            connection.execute(update(tries).filter_by(**whose).values(settled._asdict()))
            if found.is_solved is not None:
                return None
            solver = {"visitor": whose["visitor"], "game": problems()[key].variant.game}
            own = _rating(connection, ratings, **solver) or Rating()
            # Two pupils may settle one problem at once.
            connection.execute(select(problem_ratings).filter_by(problem=key).with_for_update())
            new, its = after_try(own, _problem_rating(connection, key), is_solved=is_solved)
            _set_rating(connection, ratings, new, **solver)
            _set_rating(connection, problem_ratings, its, problem=key)
            return round(new.rating) - round(own.rating)

    def keep_line(self, visitor: str, key: str, moves: list[str]) -> None:
        with self._database.transaction() as connection:
            whose = {"visitor": lock_owner(connection, visitor), "problem": key}
            connection.execute(update(tries).filter_by(**whose).values(played=" ".join(moves)))

    def add_mistakes(self, visitor: str, game: str, mistakes: dict[str, str], now: int) -> bool:
        """By key. Each is due in a day. False, with none added, if there would be too many."""
        with self._database.transaction() as connection:
            whose = {"visitor": lock_owner(connection, visitor)}
            own = select(tries.c.problem).filter_by(**whose).where(tries.c.mistake.is_not(None))
            new = mistakes.keys() - {*connection.scalars(own.where(tries.c.problem.in_(mistakes)))}
            pending = own.where(tries.c.due.is_not(None)).with_only_columns(func.count())
            if (connection.scalar(pending) or 0) + len(new) > MOST_MISTAKES:
                return False
            for key in new:
                added = Try(key, is_solved=0, due=now + WAITS[0], mistake=mistakes[key])
                connection.execute(insert(tries), whose | {"game": game} | added._asdict())
        return True
