"""Gives a member's place to the browser on which they have joined again, within a transaction."""

import msgspec
from sqlalchemy import Connection, delete, insert, select, update

from webapp.clubs.homework import Work
from webapp.clubs.members import Member
from webapp.store import removal, tournament_rows
from webapp.store.tables import members, seats, work


def restore_member(connection: Connection, club_id: str, new: Member, old: Member) -> None:
    """The older member gets whatever the newer one has done meanwhile."""
    _move_work(connection, new.id, old.id)
    games = []
    for tournament_id, tournament in tournament_rows.of_club(connection, club_id).items():
        games += tournament.games
        has_points_to_keep = tournament.has_played(new.id) and not tournament.has_played(old.id)
        if has_points_to_keep or (
            new.id in tournament.players and old.id not in tournament.players
        ):
            tournament_rows.save(connection, tournament_id, tournament.exchanged(new.id, old.id))
        elif new.id in tournament.present and not tournament.is_over:
            tournament_rows.save(connection, tournament_id, tournament.with_player(old.id))
    theirs = select(seats.c.game_id).filter_by(visitor=new.visitor)
    is_lost = seats.c.game_id.in_(games) & seats.c.game_id.not_in(theirs)
    connection.execute(
        update(seats).filter_by(visitor=old.visitor).where(is_lost).values(visitor=new.visitor)
    )
    removal.remove_member(connection, club_id, new.id)
    connection.execute(update(members).filter_by(id=old.id).values(visitor=new.visitor))


def unite_pupils(connection: Connection, source: str, target: str) -> None:
    """Two visitors who turn out to be one person are one pupil of any club that has both."""
    query = select(members.c.club_id, *members.c[Member._fields]).filter_by(role="pupil")
    rows = connection.execute(
        query.where(members.c.visitor.in_([source, target])).order_by(members.c.joined)
    )
    oldest: dict[str, Member] = {}
    for club_id, *fields in rows.all():
        if (old := oldest.setdefault(club_id, new := Member(*fields))) != new:
            restore_member(connection, club_id, new, old)


def _move_work(connection: Connection, source: str, target: str) -> None:
    for row in connection.execute(select(work).filter_by(member_id=source)).all():
        key = {"homework_id": row.homework_id, "member_id": target, "task": row.task}
        earlier = connection.scalar(delete(work).filter_by(**key).returning(work.c.body))
        first, then = (msgspec.json.decode(body, type=Work) for body in (earlier or "{}", row.body))
        done = first.followed_by(then)
        values = {"is_solved": int(done.solved), "body": msgspec.json.encode(done).decode()}
        connection.execute(insert(work), key | values)
