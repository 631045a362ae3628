"""What a visitor has, and giving all of it to another."""

from typing import NamedTuple

from sqlalchemy import Connection, Table, delete, func, insert, select, tuple_, update

from webapp.match.terms import BOTH
from webapp.store.member_transfer import unite_pupils
from webapp.store.tables import (
    device_codes,
    members,
    merged_visitors,
    ratings,
    seats,
    shown,
    sign_ins,
    solved,
    studies,
    tries,
)

# Where both visitors have a row, that of the one who stays is kept.
_PERSONAL = seats, solved, shown, sign_ins, ratings, tries


class Holdings(NamedTuple):
    games: int
    studies: list[str]  # Their titles.
    solved: int
    other_devices: int
    clubs: int


def holdings_of(connection: Connection, visitor: str) -> Holdings:
    def count(table: Table, **where: int | str) -> int:
        rows = select(func.count()).select_from(table).filter_by(visitor=visitor, **where)
        return connection.scalar(rows) or 0

    titles = select(studies.c.title).filter_by(owner=visitor).order_by(studies.c.updated.desc())
    puzzles = count(solved) + count(tries, is_solved=1)
    clubs = count(members) - count(members, role="former")
    return Holdings(
        count(seats), [*connection.scalars(titles)], puzzles, count(sign_ins) - 1, clubs
    )


def merge(connection: Connection, source: str, target: str) -> None:
    unite_pupils(connection, source, target)
    held = seats.alias()
    source_seats = select(held.c.game_id).where(held.c.visitor == source)
    opposed = source_seats.where(held.c.game_id == seats.c.game_id, held.c.seat != seats.c.seat)
    connection.execute(
        update(seats).filter_by(visitor=target).where(opposed.exists()).values(seat=BOTH)
    )
    # A browser that has signed in as both keeps the later of the two.
    later = sign_ins.alias()
    both = select(later).where(
        later.c.device == sign_ins.c.device,
        later.c.visitor == source,
        later.c.added > sign_ins.c.added,
    )
    connection.execute(delete(sign_ins).filter_by(visitor=target).where(both.exists()))
    _drop_the_less_known(connection, source, target)
    for table in _PERSONAL:
        _delete_duplicates(connection, table, source, target)
    for column in (
        *(table.c.visitor for table in (*_PERSONAL, device_codes, members)),
        studies.c.owner,
        merged_visitors.c.successor,
    ):
        connection.execute(update(column.table).where(column == source).values({column: target}))
    connection.execute(insert(merged_visitors).values(visitor=source, successor=target))


def _drop_the_less_known(connection: Connection, source: str, target: str) -> None:
    """The target's rating gives way to a surer one, and its open try to a settled one."""
    rated = ratings.alias()
    tried = tries.alias()
    surer = select(rated).filter_by(visitor=source, game=ratings.c.game)
    surer = surer.where(rated.c.deviation < ratings.c.deviation)
    connection.execute(delete(ratings).filter_by(visitor=target).where(surer.exists()))
    also = select(tried.c.problem).filter_by(visitor=source)
    is_open = tries.c.is_solved.is_(None) & tries.c.problem.in_(also)
    connection.execute(delete(tries).filter_by(visitor=target).where(is_open))


def _delete_duplicates(connection: Connection, table: Table, source: str, target: str) -> None:
    keys = [key.name for key in table.primary_key if key.name != "visitor"]
    other = table.alias()
    known = select(*(other.c[key] for key in keys)).where(other.c.visitor == target)
    is_known = tuple_(*(table.c[key] for key in keys)).in_(known)
    connection.execute(delete(table).filter_by(visitor=source).where(is_known))
