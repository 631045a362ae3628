"""Lists of games. Each walks an index, so none slows as finished games pile up."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, null, select, update

from webapp.match import events as event_text
from webapp.match.events import Event
from webapp.match.terms import Terms
from webapp.store.database import Database
from webapp.store.games import LISTING_LEASE, decode_terms
from webapp.store.notices import Notices
from webapp.store.tables import events, games, seats
from webapp.store.writer import Step, Writer

LONGEST_LIST = 100
_RECENT_SEATS = 1000
_RENEW = Step(3, update(games).where(games.c.id == bindparam("game")))

_OWN_EVENTS = select(events.c.body).where(events.c.game_id == games.c.id)
_FIRST = _OWN_EVENTS.where(events.c.version == 1).scalar_subquery()
_LAST = _OWN_EVENTS.order_by(events.c.version.desc()).limit(1).scalar_subquery()
_SUMMARY = games.c.terms, games.c.status, _FIRST, _LAST

# Narrowed before the join, so that no planner can start from all the games of a status.
_MY_SEATS = (
    select(seats.c.game_id, seats.c.side, seats.c.created)
    .where(seats.c.visitor == bindparam("visitor"))
    .order_by(seats.c.created.desc())
    .limit(_RECENT_SEATS)
    .subquery()
)
_STATUS_OF_MINE = select(games.c.status).where(games.c.id == _MY_SEATS.c.game_id).scalar_subquery()
_COUNT_OPEN = select(func.count()).select_from(_MY_SEATS).where(_STATUS_OF_MINE == "waiting")


class Summary(NamedTuple):
    terms: Terms
    status: str
    names: dict[str, str]
    last: Event | None
    you: str | None


def _summary(
    terms_text: str, status: str, first: str | None, last: str | None, you: str | None
) -> Summary:
    terms, names = decode_terms(terms_text), {}
    if first and (joined := event_text.decode(first)).name and joined.side:
        names[joined.side] = joined.name
    return Summary(
        terms, status, terms.names | names, event_text.decode(last) if last else None, you
    )


class Lists:
    def __init__(self, database: Database, writer: Writer, notices: Notices) -> None:
        self._database, self._writer, self._notices = database, writer, notices

    def public(self, status: str, now: int) -> list[Summary]:
        """The newest public games. One that waits is listed only while its host is about."""
        query = select(*_SUMMARY, null()).where(games.c.status == status, games.c.public == 1)
        if status == "waiting":
            query = query.where(games.c.listed_until > now)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(games.c.created.desc()).limit(LONGEST_LIST))
            return [_summary(*row) for row in rows]

    def of_visitor(self, visitor: str, *, finished: bool, most: int) -> list[Summary]:
        over = _STATUS_OF_MINE == "finished"
        chosen = select(_MY_SEATS).where(over if finished else ~over)
        mine = chosen.order_by(_MY_SEATS.c.created.desc()).limit(most).subquery()
        query = select(*_SUMMARY, mine.c.side).join_from(mine, games, games.c.id == mine.c.game_id)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(mine.c.created.desc()), {"visitor": visitor})
            return [_summary(*row) for row in rows]

    def count_open(self, visitor: str) -> int:
        with self._database.reading() as connection:
            return connection.scalar(_COUNT_OPEN, {"visitor": visitor}) or 0

    def keep_listed(self, game_ids: Sequence[str], now: int) -> None:
        renewals = [
            (_RENEW, {"game": each, "listed_until": now + LISTING_LEASE}) for each in game_ids
        ]
        self._writer.commit([*renewals, *self._notices.about("lobby")])

    def waiting_since(self, before: int) -> list[str]:
        return self._ids(
            games.c.status == "waiting", games.c.public.in_((0, 1)), games.c.created < before
        )

    def awaiting_computer_since(self, before: int) -> list[str]:
        return self._ids(games.c.computer_since.is_not(None), games.c.computer_since < before)

    def _ids(self, *conditions: ColumnElement[bool]) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(select(games.c.id).where(*conditions).limit(500)))

    def deadlines(self) -> list[tuple[str, int]]:
        """The games whose flags fall soonest, with when."""
        query = select(games.c.id, games.c.deadline).where(games.c.deadline.is_not(None))
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(games.c.deadline).limit(200))
            return [(row.id, row.deadline) for row in rows]
