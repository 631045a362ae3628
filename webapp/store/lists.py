"""Lists of games. Each walks an index, so none slows as finished games pile up."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Executable,
    FromClause,
    Select,
    Text,
    bindparam,
    cast,
    func,
    null,
    or_,
    select,
    update,
)

from webapp.games.outcome import CONTINUE, Outcome
from webapp.match import events as event_text
from webapp.match.events import Event, deadline_from
from webapp.match.terms import GUEST, Terms
from webapp.store.database import Database
from webapp.store.games import LISTING_LEASE, decode_terms
from webapp.store.notices import Notices
from webapp.store.tables import events, games, seats
from webapp.store.writer import Row, Statement, WriteOrder, Writer

LONGEST_LIST = 100
_WATCHED_FOR = 30 * 60 * 1000  # After its last event, if no clock runs.
_BATCH = 8  # Enough for the lobby, which asks most often.
RECENT_SEATS = 1000
_RECENT_LEASES = 10_000
_RENEW = Statement(WriteOrder.LEASE, update(games).where(games.c.id == bindparam("game")))

_OWN_EVENTS = select(events.c.body).where(events.c.game_id == games.c.id)
_FIRST = _OWN_EVENTS.where(events.c.version == 1).scalar_subquery()
_LAST = _OWN_EVENTS.order_by(events.c.version.desc()).limit(1).scalar_subquery()

# Both are narrowed before any test of status, so that no planner can start from all the games of
# one: most are finished, and most that wait have lost their host.
_MY_SEATS = (
    select(seats.c.game_id, seats.c.seat, seats.c.created)
    .where(seats.c.visitor == bindparam("visitor"))
    .order_by(seats.c.created.desc())
    .limit(RECENT_SEATS)
    .subquery()
)


def _leased(*conditions: ColumnElement[bool]) -> FromClause:
    listed = select(games.c.id, games.c.status, games.c.public, games.c.created).where(*conditions)
    return listed.order_by(games.c.listed_until.desc()).limit(_RECENT_LEASES).subquery()


# Apart, so that invitations to slow games cannot crowd out those whose hosts are waiting.
_SOON = bindparam("now", type_=BigInteger) + 2 * LISTING_LEASE
_HOSTED = _leased(games.c.listed_until > bindparam("now"), games.c.listed_until <= _SOON)
_STANDING = _leased(games.c.listed_until > _SOON)
_STATUS_OF_MINE = select(games.c.status).where(games.c.id == _MY_SEATS.c.game_id).scalar_subquery()
_COUNT_OPEN = select(func.count()).select_from(_MY_SEATS).where(_STATUS_OF_MINE == "waiting")


def _summaries(chosen: Select[*tuple[Any, ...]], most: int) -> Executable:
    """The newest games of those chosen, each of which is an id, a seat and when it was made."""
    game_id, _, created = chosen.selected_columns
    newest = chosen.order_by(created.desc(), game_id.desc()).limit(most).subquery()
    game_id, seat, created = newest.c
    query = select(
        games.c.terms, games.c.status, _FIRST, _LAST, seat, games.c.winner, games.c.reason
    )
    return query.join_from(newest, games, games.c.id == game_id).order_by(
        created.desc(), game_id.desc()
    )


def _public(among: FromClause, status: str) -> Executable:
    chosen = select(among.c.id, cast(null(), Text).label("seat"), among.c.created)
    return _summaries(chosen.where(among.c.status == status, among.c.public == 1), LONGEST_LIST)


_OPEN = _public(_HOSTED, "waiting"), _public(_STANDING, "waiting")
_PLAYING = _public(games, "playing")
_OFFERED_BY = select(games.c.rematch_offered_by).where(games.c.id == _MY_SEATS.c.game_id)
_REMATCHES = _summaries(
    select(_MY_SEATS).where(_OFFERED_BY.scalar_subquery() != _MY_SEATS.c.seat), LONGEST_LIST
)
_RUNNING = _summaries(select(_MY_SEATS).where(_STATUS_OF_MINE != "finished"), LONGEST_LIST)
_HAS_SLOW_CLOCK = (
    select(games).where(games.c.id == _MY_SEATS.c.game_id, games.c.slow_deadline.is_not(None))
).exists()
_SLOW = _summaries(select(_MY_SEATS).where(_HAS_SLOW_CLOCK), LONGEST_LIST)
_OLDER = _summaries(
    select(seats.c.game_id, seats.c.seat, seats.c.created).where(
        seats.c.visitor == bindparam("visitor"),
        seats.c.created <= bindparam("created"),
        or_(seats.c.created < bindparam("created"), seats.c.game_id < bindparam("game")),
    ),
    _BATCH,
)


class Summary(NamedTuple):
    terms: Terms
    status: str
    names: dict[str, str]
    last: Event | None
    you: str | None  # A side, or both.
    joined: bool  # Whether the second seat was ever taken.
    outcome: Outcome
    guest: str  # That seat's side.

    @property
    def cursor(self) -> "Cursor":
        return Cursor(self.terms.created, self.terms.id)

    @property
    def deadline(self) -> int | None:
        if self.last:
            return self.last.deadline
        return deadline_from(self.terms.created, self.terms.move_limit(both_moved=False))

    def is_idle(self, now: int, patience: int) -> bool:
        """Whether nothing has happened for so long, and no clock will end it."""
        if self.last and self.last.running:
            return False
        allowed = max(patience, self.terms.clock.initial if self.terms.clock else 0)
        return now - (self.last.at if self.last else self.terms.created) > allowed


class Cursor(NamedTuple):
    """A place in a visitor's games, newest first. The default is before them all."""

    created: int = 2**62
    game: str = ""


def _summary(
    terms_text: str,
    status: str,
    first: str | None,
    last: str | None,
    seat: str | None,
    winner: str | None,
    reason: str | None,
) -> Summary:
    terms = decode_terms(terms_text)
    opening, latest = (event_text.decode(text) if text else None for text in (first, last))
    join = opening if opening and opening.kind == "join" else None
    names = terms.names | ({join.side: join.name} if join and join.side and join.name else {})
    sides = terms.sides_after(swapped=bool(latest and latest.swapped))
    names = {sides[seat]: names[side] for seat, side in terms.sides.items() if side in names}
    is_joined = terms.full or bool(join)
    outcome = (
        Outcome("win" if winner else "draw", winner and sides[winner], reason)
        if reason
        else CONTINUE
    )
    you = sides.get(seat or "", seat)
    return Summary(terms, status, names, latest, you, is_joined, outcome, sides[GUEST])


class Lists:
    def __init__(self, database: Database, writer: Writer, notices: Notices) -> None:
        self._database, self._writer, self._notices = database, writer, notices

    def public(self, now: int) -> dict[str, list[Summary]]:
        """Games `open` and `playing`, without those that their players have left."""
        invitations = [game for query in _OPEN for game in self._read(query, {"now": now})]
        playing = [game for game in self._read(_PLAYING, {}) if not game.is_idle(now, _WATCHED_FOR)]
        return {"open": invitations[:LONGEST_LIST], "playing": playing}

    def rematches_offered(self, visitor: str) -> list[Summary]:
        return self._read(_REMATCHES, {"visitor": visitor})

    def running(self, visitor: str) -> list[Summary]:
        """The newest unfinished games, and any older one that could be lost on time unseen."""
        newest = self._read(_RUNNING, {"visitor": visitor})
        if len(newest) < LONGEST_LIST:
            return newest
        slow = self._read(_SLOW, {"visitor": visitor})
        return newest + [game for game in slow if game.cursor < newest[-1].cursor]

    def history(self, visitor: str, after: Cursor) -> Iterator[Summary]:
        """All of a visitor's games past a cursor, newest first, fetched as they are needed."""
        while batch := self._read(_OLDER, {"visitor": visitor, **after._asdict()}):
            yield from batch
            after = batch[-1].cursor

    def _read(self, query: Executable, values: Row) -> list[Summary]:
        with self._database.reading() as connection:
            return [_summary(*row) for row in connection.execute(query, values)]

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
        """The games whose flags fall soonest, with when. Slow games are left out."""
        return self._soonest(games.c.deadline)

    def slow_deadlines(self, before: int) -> list[tuple[str, int]]:
        return self._soonest(games.c.slow_deadline, games.c.slow_deadline < before)

    def _soonest(
        self, deadline: Column[int], *conditions: ColumnElement[bool]
    ) -> list[tuple[str, int]]:
        query = select(games.c.id, deadline).where(deadline.is_not(None), *conditions)
        with self._database.reading() as connection:
            return [
                (row[0], row[1]) for row in connection.execute(query.order_by(deadline).limit(200))
            ]
