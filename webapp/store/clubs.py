"""Clubs, their members and their live lessons. A change that cannot be made raises Refusal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import msgspec
from sqlalchemy import Connection, FromClause, bindparam, func, insert, select, update

from webapp.clubs.live_lesson import LiveLesson
from webapp.clubs.members import MOST_CLUBS, MOST_MEMBERS, Club, Member, Role
from webapp.records.flat import Place
from webapp.store import member_transfer, removal
from webapp.store.database import Database
from webapp.store.ids import new_id
from webapp.store.notices import Notices
from webapp.store.owners import HOLD_OFF_MERGES, lock_owner
from webapp.store.tables import clubs, members
from webapp.text import Message, Refusal, msg

_CLUBS = select(*clubs.c[Club._fields])
_MEMBERS = select(*members.c[Member._fields])
_IS_CURRENT = members.c.role != "former"
GONE = msg("This is no longer there. Reload the page.")
_JOINED = select(members.c.club_id).filter_by(visitor=bindparam("visitor")).where(_IS_CURRENT)
_OF_VISITOR = _CLUBS.where(clubs.c.id.in_(_JOINED)).order_by(clubs.c.name)


def require_below_limit(
    connection: Connection, table: FromClause, club_id: str, most: int, said: Message
) -> None:
    count = select(func.count()).select_from(table).filter_by(club_id=club_id)
    if (connection.scalar(count) or 0) >= most:
        raise Refusal("too_many", said)


def _member(connection: Connection, club_id: str, **where: str) -> Member | None:
    """After a merge a visitor may be a member twice, and then acts as the organiser."""
    query = _MEMBERS.filter_by(club_id=club_id, **where).where(_IS_CURRENT)
    row = connection.execute(query.order_by(members.c.role, members.c.joined)).first()
    return Member(*row) if row else None


def _add(connection: Connection, club_id: str, member: Member, now: int) -> Member:
    said = msg("A club has at most {most} members.", most=MOST_MEMBERS)
    current = select(members).where(_IS_CURRENT).subquery()
    require_below_limit(connection, current, club_id, MOST_MEMBERS, said)
    connection.execute(insert(members), member._asdict() | {"club_id": club_id, "joined": now})
    return member


def _require_an_organiser(connection: Connection, club_id: str) -> None:
    able = _MEMBERS.filter_by(club_id=club_id, role="organiser")
    if not connection.scalar(able.where(members.c.visitor.is_not(None))):
        raise Refusal("conflict", msg("A club needs an organiser. Appoint another one first."))


class ClubStore:
    def __init__(self, database: Database, notices: Notices) -> None:
        self.database, self._notices = database, notices
        self.on_change: Callable[[str, str], None] = lambda club_id, topic: None

    @contextmanager
    def changing(self, club_id: str, topic: str) -> Iterator[Connection]:
        """One change to a club at a time. Its pages hear of the topic after the commit."""
        with self.database.transaction() as connection:
            if self.database.shared:
                connection.execute(HOLD_OFF_MERGES)
            if not connection.scalar(select(clubs.c.id).filter_by(id=club_id).with_for_update()):
                raise Refusal("conflict", GONE)
            yield connection
            self._notices.send(connection, "club", f"{club_id} {topic}")
        self.on_change(club_id, topic)

    def create(self, name: str, visitor: str, own_name: str, now: int) -> Club:
        club = Club(new_id(), name, new_id(), has_chat=True)
        with self.database.transaction() as connection:
            visitor = lock_owner(connection, visitor)
            own = connection.execute(_MEMBERS.filter_by(visitor=visitor, role="organiser")).all()
            if len(own) >= MOST_CLUBS:
                said = msg(
                    "You may organise up to {most} clubs. Delete one first.", most=MOST_CLUBS
                )
                raise Refusal("too_many", said)
            connection.execute(insert(clubs), club._asdict() | {"has_chat": 1})
            _add(connection, club.id, Member(new_id(), own_name, "organiser", visitor), now)
        return club

    def find(self, club_id: str) -> Club | None:
        with self.database.reading() as connection:
            row = connection.execute(_CLUBS.filter_by(id=club_id)).first()
        return Club(*row) if row else None

    def of_visitor(self, visitor: str) -> list[Club]:
        with self.database.reading() as connection:
            return [Club(*row) for row in connection.execute(_OF_VISITOR, {"visitor": visitor})]

    def memberships_of(self, visitor: str) -> list[Member]:
        """In every club."""
        with self.database.reading() as connection:
            rows = connection.execute(_MEMBERS.filter_by(visitor=visitor).where(_IS_CURRENT))
            return [Member(*row) for row in rows]

    def change(self, club_id: str, **values: str | int) -> None:
        with self.changing(club_id, "club") as connection:
            connection.execute(update(clubs).filter_by(id=club_id).values(values))

    def delete(self, club_id: str) -> list[str]:
        """Return the ids of the games that went with it."""
        with self.changing(club_id, "club") as connection:
            return self.announce_removal(connection, removal.remove_club(connection, club_id))

    def announce_removal(self, connection: Connection, games: list[str]) -> list[str]:
        for game_id in games:
            self._notices.send(connection, "removed", game_id)
        return games

    def member(self, club_id: str, **where: str) -> Member | None:
        with self.database.reading() as connection:
            return _member(connection, club_id, **where)

    def members(self, club_id: str) -> list[Member]:
        """In the order of joining, with the former ones."""
        query = _MEMBERS.filter_by(club_id=club_id).order_by(members.c.joined, members.c.id)
        with self.database.reading() as connection:
            return [Member(*row) for row in connection.execute(query)]

    def join(self, club_id: str, visitor: str | None, name: str, now: int) -> Member:
        """A visitor who is a member already stays that one."""
        with self.changing(club_id, "members") as connection:
            visitor = visitor and lock_owner(connection, visitor)
            known = _member(connection, club_id, visitor=visitor) if visitor else None
            return known or _add(connection, club_id, Member(new_id(), name, "pupil", visitor), now)

    def change_member(self, club_id: str, member_id: str, name: str, role: Role) -> None:
        with self.changing(club_id, "club") as connection:
            row = update(members).filter_by(id=member_id).where(_IS_CURRENT)
            connection.execute(row.values(name=name, role=role))
            _require_an_organiser(connection, club_id)

    def remove_member(self, club_id: str, member: Member) -> None:
        with self.changing(club_id, "club") as connection:
            removal.remove_member(connection, club_id, member.id)
            self._notices.send(connection, "visitor", member.visitor or "-")
            _require_an_organiser(connection, club_id)

    def restore_member(self, club_id: str, newcomer: str, old_id: str) -> None:
        """The newcomer is the older member, on another browser. Only the place changes hands."""
        with self.changing(club_id, "club") as connection:
            new, old = (_member(connection, club_id, id=each) for each in (newcomer, old_id))
            if not (new and old and new.visitor and new != old and new.role == old.role == "pupil"):
                raise Refusal("conflict", GONE)
            member_transfer.restore_member(connection, club_id, new, old)
            self._notices.send(connection, "visitor", old.visitor or "-")

    def lesson(self, club_id: str) -> LiveLesson | None:
        with self.database.reading() as connection:
            return _lesson(connection, club_id)

    def set_lesson(self, club_id: str, lesson: LiveLesson | None) -> None:
        before = self.lesson(club_id)
        is_same = before and lesson and before.id == lesson.id
        with self.changing(club_id, "lesson" if is_same else "club") as connection:
            if not (lesson and lesson.keeps_votes_of(_lesson(connection, club_id))):
                voted = (
                    update(members).filter_by(club_id=club_id).where(members.c.vote.is_not(None))
                )
                connection.execute(voted.values(vote=None))
            body = lesson and msgspec.json.encode(lesson).decode()
            connection.execute(update(clubs).filter_by(id=club_id).values(lesson=body))

    def votes(self, club_id: str) -> dict[str, str]:
        """By member."""
        query = select(members.c.id, members.c.vote).filter_by(club_id=club_id)
        with self.database.reading() as connection:
            return {row.id: row.vote for row in connection.execute(query) if row.vote}

    def vote(self, club_id: str, member_id: str, place: Place, move: str) -> None:
        with self.changing(club_id, "votes") as connection:
            now = _lesson(connection, club_id)
            if not (now and now.question == "open" and now.place == place):
                raise Refusal("conflict", msg("That question is closed."))
            connection.execute(update(members).filter_by(id=member_id).values(vote=move))


def _lesson(connection: Connection, club_id: str) -> LiveLesson | None:
    body = connection.scalar(select(clubs.c.lesson).filter_by(id=club_id))
    return msgspec.json.decode(body, type=LiveLesson) if body else None
