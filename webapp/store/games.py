"""Games: their terms, seats, events and chat."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec
from sqlalchemy import (
    ColumnElement,
    Connection,
    Integer,
    Text,
    and_,
    bindparam,
    delete,
    insert,
    select,
    update,
)

from webapp.match.terms import Terms
from webapp.store.database import Database
from webapp.store.notices import Notices
from webapp.store.owners import HOLD_OFF_MERGES, OWNER, lock_owner
from webapp.store.tables import chat, events, games, seat_links, seats
from webapp.store.writer import Change, Statement, WriteOrder, Writer, execute

_ADD_GAME = Statement(WriteOrder.GAME, insert(games))
_ADD_EVENT = Statement(WriteOrder.EVENT, insert(events))
_HOLD_OFF_MERGES = Statement(WriteOrder.LOCK, HOLD_OFF_MERGES)
_ADD_SEAT = Statement(WriteOrder.SEAT, insert(seats).values(visitor=OWNER))
_UNLIST = Statement(
    WriteOrder.LEASE, update(games).where(games.c.id == bindparam("game")).values(listed_until=0)
)
_SET_STATUS = Statement(WriteOrder.STATUS, update(games).where(games.c.id == bindparam("game")))
_ADD_CHAT = Statement(WriteOrder.CHAT, insert(chat))

_GAME = bindparam("game", type_=Text)
_AFTER = bindparam("after", type_=Integer)
_TERMS = select(games.c.terms).where(games.c.id == _GAME)
_SEATS = select(seats.c.visitor, seats.c.seat).where(seats.c.game_id == _GAME)
_EVENTS = (
    select(events.c.body)
    .where(events.c.game_id == _GAME, events.c.version > _AFTER)
    .order_by(events.c.version)
)
_CHAT = (
    select(chat.c.number, chat.c.side, chat.c.text)
    .where(chat.c.game_id == _GAME, chat.c.number > _AFTER)
    .order_by(chat.c.number)
)
# An invitation stays in the lobby for so long after its host has left. A slow game's stays until
# it expires, as its host is not expected to wait.
LISTING_LEASE = 30_000
INVITATION_LIFE = 7 * 24 * 3600 * 1000
decode_terms = msgspec.json.Decoder(Terms).decode


class GameStatus(NamedTuple):
    """What the lists and the timers need to know of a game."""

    status: str
    deadline: int | None = None
    computer_since: int | None = None
    slow_deadline: int | None = None
    rematch_offered_by: str | None = None
    winner: str | None = None
    reason: str | None = None


class NewGame(NamedTuple):
    terms: Terms
    seats: Mapping[str, str]  # By visitor.
    status: GameStatus


class ChatLine(NamedTuple):
    number: int
    side: str
    text: str


class News(NamedTuple):
    events: list[str]
    seats: dict[str, str]
    chat: list[ChatLine]


class GameStore:
    def __init__(self, database: Database, writer: Writer, notices: Notices) -> None:
        self._database, self._writer, self._notices = database, writer, notices

    def terms(self, game_id: str) -> Terms | None:
        with self._database.reading() as connection:
            text = connection.scalar(_TERMS, {"game": game_id})
        return decode_terms(text) if text else None

    def events(self, game_id: str) -> list[str]:
        with self._database.reading() as connection:
            return list(connection.scalars(_EVENTS, {"game": game_id, "after": 0}))

    def news(self, game_id: str, version: int, chat_lines: int) -> News:
        """What a room lacks. Seats are read after events, so no join comes without its seat."""
        with self._database.reading() as connection:
            bodies = list(connection.scalars(_EVENTS, {"game": game_id, "after": version}))
            seated = {
                row.visitor: row.seat for row in connection.execute(_SEATS, {"game": game_id})
            }
            lines = connection.execute(_CHAT, {"game": game_id, "after": chat_lines})
            return News(bodies, seated, [ChatLine(*line) for line in lines])

    def create(self, game: NewGame) -> None:
        self._writer.commit(self._creation(game))

    def create_within(self, connection: Connection, made: list[NewGame]) -> None:
        execute(connection, [self._creation(game) for game in made])

    def _creation(self, game: NewGame) -> Change:
        terms = game.terms
        listed_for = INVITATION_LIFE if terms.is_slow else LISTING_LEASE
        row = {
            "id": terms.id,
            "terms": msgspec.json.encode(terms).decode(),
            "created": terms.created,
            "public": int(terms.public),
            "listed_until": terms.created + listed_for if terms.public and not terms.full else 0,
            **game.status._asdict(),
        }
        seated = self._seating(terms, game.seats)
        return [(_ADD_GAME, row), *seated, *(self._notices.about("lobby") if terms.public else ())]

    def _seating(self, terms: Terms, held: Mapping[str, str]) -> Change:
        lock: Change = [(_HOLD_OFF_MERGES, {})] if self._database.shared else []
        return lock + [(_ADD_SEAT, _seat(terms, visitor, seat)) for visitor, seat in held.items()]

    def append(
        self,
        terms: Terms,
        version: int,
        body: str,
        *,
        status: GameStatus | None = None,
        seat: tuple[str, str] | None = None,
        next_game: NewGame | None = None,
        relisted: bool = False,
    ) -> None:
        """Commit an event, and all that goes with it. Raises Conflict if the version is taken."""
        change: Change = [(_ADD_EVENT, {"game_id": terms.id, "version": version, "body": body})]
        if status:
            change.append((_SET_STATUS, {"game": terms.id, **status._asdict()}))
        if seat:
            change += self._seating(terms, dict([seat]))
        if next_game:
            change += self._creation(next_game)
        if terms.fixture and status and status.status == "finished":
            change += self._notices.about("club", f"{terms.fixture.club} results")
        if relisted:
            change += [(_UNLIST, {"game": terms.id}), *self._notices.about("lobby")]
        self._writer.commit(change + self._notices.about("game", terms.id))

    def say(self, game_id: str, line: ChatLine) -> None:
        row = {"game_id": game_id, **line._asdict()}
        self._writer.commit([(_ADD_CHAT, row), *self._notices.about("game", game_id)])

    def offer_seat(self, game_id: str, seat: str, secret: str, expires: int) -> None:
        """A seat has one link at a time."""
        with self._database.transaction() as connection:
            link = seat_links.c
            connection.execute(delete(seat_links).where(link.game_id == game_id, link.seat == seat))
            row = {"game_id": game_id, "seat": seat, "secret": secret, "expires": expires}
            connection.execute(insert(seat_links), row)

    def seat_link_hash(self, game_id: str, seat: str, now: int) -> str | None:
        """The hash of the seat's unused link."""
        link = seat_links.c
        query = select(link.secret).where(
            link.game_id == game_id, link.seat == seat, link.expires > now
        )
        with self._database.reading() as connection:
            secret: str | None = connection.scalar(query)
        return secret

    def is_on_offer(self, game_id: str, secret: str, now: int) -> bool:
        query = select(seat_links.c.seat).where(_is_unused(game_id, secret, now))
        with self._database.reading() as connection:
            return connection.scalar(query) is not None

    def redeem_seat(self, terms: Terms, secret: str, visitor: str, now: int) -> bool:
        spend = delete(seat_links).where(_is_unused(terms.id, secret, now))
        with self._database.transaction() as connection:
            visitor = lock_owner(connection, visitor)
            seat = connection.scalar(spend.returning(seat_links.c.seat))
            if seat:
                connection.execute(_ADD_SEAT.statement, _seat(terms, visitor, seat))
                self._notices.send(connection, "game", terms.id)
        return seat is not None


def _is_unused(game_id: str, secret: str, now: int) -> ColumnElement[bool]:
    link = seat_links.c
    return and_(link.game_id == game_id, link.secret == secret, link.expires > now)


def _seat(terms: Terms, visitor: str, seat: str) -> dict[str, object]:
    return {"game_id": terms.id, "asker": visitor, "seat": seat, "created": terms.created}
