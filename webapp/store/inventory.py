"""What a database holds, and the removal of one thing, for whoever runs the server."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Select, func, select

from webapp.store import removal, schema, tables
from webapp.store.database import Database
from webapp.store.errors import OperatorError
from webapp.store.tables import clubs, games, members, seats, studies

REMOVERS = {
    "game": removal.remove_game,
    "study": removal.remove_study,
    "club": removal.remove_club,
    "visitor": removal.remove_visitor,
}
_COUNTED = {
    "games": games,
    "lines of chat": tables.chat,
    "studies": studies,
    "clubs": clubs,
    "members of clubs": members,
    "pieces of homework": tables.homework,
    "tournaments": tables.tournaments,
    "solved puzzles and lessons": tables.solved,
    "tries at rated puzzles": tables.tries,
    "devices": tables.sign_ins,
}


@contextmanager
def _opened(database: Database) -> Iterator[Connection]:
    if not database.shared and not Path(database.name).is_file():
        raise OperatorError(f"There is no database at {database.name}.")
    with database.explaining(), database.reading() as connection:
        if not schema.is_current(connection):
            raise OperatorError(
                f"{database.name} is in an older format. Serve it once to upgrade it."
            )
        yield connection


def overview(database: Database) -> list[str]:
    with _opened(database) as connection:
        counts = {
            what: connection.scalar(select(func.count()).select_from(table))
            for what, table in _COUNTED.items()
        }
        listed = connection.execute(select(*clubs.c["id", "name"]).order_by(clubs.c.name))
        return [
            *(f"{what}: {n}" for what, n in counts.items()),
            *(f"club {row.id} {row.name}" for row in listed),
        ]


def _queries(kind: str, key: str) -> list[tuple[str, Select[*tuple[object, ...]]]]:
    """Each with the word that its rows begin with."""
    if kind == "game":
        return [("visitor", select(*seats.c["visitor", "seat"]).filter_by(game_id=key))]
    if kind == "study":
        return [("visitor", select(*studies.c["owner", "title"]).filter_by(id=key))]
    if kind == "club":
        return [("visitor", select(*members.c["visitor", "role", "name"]).filter_by(club_id=key))]
    counted = (
        (
            what,
            select(func.count()).select_from(table).filter_by(visitor=key).having(func.count() > 0),
        )
        for what, table in _COUNTED.items()
        if "visitor" in table.c and table is not members
    )
    return [
        ("game", select(seats.c.game_id).filter_by(visitor=key)),
        ("study", select(*studies.c["id", "title"]).filter_by(owner=key)),
        ("club", select(*members.c["club_id", "role", "name"]).filter_by(visitor=key)),
        *((f"{what}:", query) for what, query in counted),
    ]


def describe(database: Database, kind: str, key: str) -> list[str]:
    """Whose it is, or what a visitor has."""
    with _opened(database) as connection:
        lines = [
            " ".join([word, *(str(cell or "-") for cell in row)])
            for word, query in _queries(kind, key)
            for row in connection.execute(query)
        ]
    if not lines:
        raise OperatorError(f"There is no {kind} {key} in {database.name}.")
    return lines


def remove(database: Database, kind: str, key: str) -> int:
    """Return how many games went."""
    if database.is_served():
        raise OperatorError(
            f"A server is using {database.name}, and may hold this in memory. Stop it first."
        )
    describe(database, kind, key)
    with database.explaining(), database.transaction() as connection:
        return len(REMOVERS[kind](connection, key))
