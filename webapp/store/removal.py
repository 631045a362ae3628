"""Deletes things whole, within a transaction. What is returned is the ids of the games deleted."""

from sqlalchemy import ColumnElement, Connection, delete, or_, select, update

from webapp.store import tables, tournament_rows
from webapp.store.games import decode_terms
from webapp.store.tables import clubs, games, homework, members, seats, studies, tournaments, work

_OF_A_GAME = tables.events, seats, tables.seat_links, tables.chat, tables.presence
_OF_A_VISITOR = (
    tables.solved,
    tables.shown,
    tables.ratings,
    tables.tries,
    tables.sign_ins,
    tables.device_codes,
)
_AT_ONCE = 500


def delete_games(connection: Connection, ids: list[str]) -> list[str]:
    for first in range(0, len(ids), _AT_ONCE):
        some = ids[first : first + _AT_ONCE]
        # The lock keeps a move from arriving between the deletions.
        connection.execute(select(games.c.id).where(games.c.id.in_(some)).with_for_update())
        for table in _OF_A_GAME:
            connection.execute(delete(table).where(table.c.game_id.in_(some)))
        connection.execute(delete(games).where(games.c.id.in_(some)))
    return ids


def remove_game(connection: Connection, game_id: str) -> list[str]:
    """A tournament keeps its result."""
    terms = connection.scalar(select(games.c.terms).filter_by(id=game_id))
    fixture = decode_terms(terms).fixture if terms else None
    if fixture and (tournament := tournament_rows.load(connection, fixture.tournament)):
        tournament_rows.save(connection, fixture.tournament, tournament.without_game(game_id))
    return delete_games(connection, [game_id])


def remove_study(connection: Connection, study_id: str) -> list[str]:
    # The lock keeps an answer from arriving between the deletions.
    practice_id = connection.scalar(
        select(studies.c.practice_id).filter_by(id=study_id).with_for_update()
    )
    connection.execute(delete(tables.answers).filter_by(study_id=study_id))
    connection.execute(delete(studies).filter_by(id=study_id))
    for progress in (tables.solved, tables.shown):
        connection.execute(delete(progress).filter_by(problem_set=practice_id))
    return []


def remove_tournament(connection: Connection, tournament_id: str) -> list[str]:
    tournament = tournament_rows.load(connection, tournament_id)
    connection.execute(delete(tournaments).filter_by(id=tournament_id))
    return delete_games(connection, tournament.games if tournament else [])


def _keep_names(connection: Connection, leaving: ColumnElement[bool]) -> None:
    """On a shared browser, a name is a pupil's only way back to their games and ratings."""
    pupils = select(members.c.visitor, members.c.name).filter_by(role="pupil").where(leaving)
    for visitor, name in connection.execute(pupils).all():
        shared = update(tables.sign_ins).filter_by(visitor=visitor, takes_turns=1)
        connection.execute(shared.values(former_name=name))


def remove_member(connection: Connection, club_id: str, member_id: str) -> None:
    """They are withdrawn from any tournament, and their name stays in its table."""
    _keep_names(connection, members.c.id == member_id)
    is_named = False
    for tournament_id, tournament in tournament_rows.of_club(connection, club_id).items():
        if member_id in tournament.players and not tournament.is_over:
            tournament_rows.save(
                connection, tournament_id, tournament := tournament.without(member_id)
            )
        is_named |= member_id in tournament.players
    connection.execute(delete(work).filter_by(member_id=member_id))
    kept = update(members).values(role="former", vote=None)
    connection.execute((kept if is_named else delete(members)).filter_by(id=member_id))


def remove_club(connection: Connection, club_id: str) -> list[str]:
    _keep_names(connection, members.c.club_id == club_id)
    held = connection.scalars(select(tournaments.c.id).filter_by(club_id=club_id)).all()
    gone = [game for each in held for game in remove_tournament(connection, each)]
    own = select(homework.c.id).filter_by(club_id=club_id)
    connection.execute(delete(work).where(work.c.homework_id.in_(own)))
    for table in (homework, members):
        connection.execute(delete(table).filter_by(club_id=club_id))
    connection.execute(delete(clubs).filter_by(id=club_id))
    return gone


def remove_visitor(connection: Connection, visitor: str) -> list[str]:
    """With every game that they played, and any club that is left without an organiser."""
    gone = []
    for game_id in connection.scalars(select(seats.c.game_id).filter_by(visitor=visitor)).all():
        gone += remove_game(connection, game_id)
    for study_id in connection.scalars(select(studies.c.id).filter_by(owner=visitor)).all():
        remove_study(connection, study_id)
    for member in connection.execute(select(members).filter_by(visitor=visitor)).all():
        remove_member(connection, member.club_id, member.id)
        connection.execute(update(members).filter_by(id=member.id).values(name="?", visitor=None))
        able = select(members.c.id).filter_by(club_id=member.club_id, role="organiser")
        if not connection.scalar(able):
            gone += remove_club(connection, member.club_id)
    for table in _OF_A_VISITOR:
        connection.execute(delete(table).filter_by(visitor=visitor))
    merged = tables.merged_visitors
    connection.execute(delete(merged).where(or_(*(column == visitor for column in merged.c))))
    return gone
