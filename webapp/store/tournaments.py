"""Clubs' tournaments. A change that cannot be made raises Refusal."""

from collections.abc import Callable

import msgspec
from sqlalchemy import Connection, insert, select

from webapp.clubs.members import MOST_TOURNAMENTS
from webapp.clubs.tournament import CHANGED, Tournament
from webapp.match.terms import Fixture, Terms
from webapp.store import removal, tournament_rows
from webapp.store.clubs import GONE, ClubStore, require_below_limit
from webapp.store.games import GameStore, NewGame, decode_terms
from webapp.store.lists import RECENT_SEATS
from webapp.store.tables import games, members, seats, tournaments
from webapp.text import Refusal, msg


def _require_players(connection: Connection, where: Fixture, tournament: Tournament) -> None:
    """One may have been removed since the request began."""
    known = connection.scalars(select(members.c.id).filter_by(club_id=where.club))
    if not {*known} >= {*tournament.players}:
        raise Refusal("conflict", GONE)


def _save(connection: Connection, where: Fixture, tournament: Tournament) -> None:
    """One that is reopened must not pair whoever was removed from the club while it was over."""
    former = select(members.c.id).filter_by(club_id=where.club, role="former")
    for member_id in [] if tournament.is_over else connection.scalars(former).all():
        tournament = tournament.without(member_id)
    tournament_rows.save(connection, where.tournament, tournament)


class TournamentStore:
    def __init__(self, clubs: ClubStore, game_store: GameStore) -> None:
        self._clubs = clubs
        self._games = game_store
        self._database = clubs.database

    def create(self, where: Fixture, tournament: Tournament, now: int) -> None:
        with self._clubs.changing(where.club, "club") as connection:
            said = msg("A club keeps up to {most} tournaments.", most=MOST_TOURNAMENTS)
            require_below_limit(connection, tournaments, where.club, MOST_TOURNAMENTS, said)
            _require_players(connection, where, tournament)
            row = {"id": where.tournament, "club_id": where.club, "label": tournament.name}
            body = msgspec.json.encode(tournament).decode()
            connection.execute(insert(tournaments), row | {"created": now, "body": body})

    def find(self, tournament_id: str) -> Tournament | None:
        with self._database.reading() as connection:
            return tournament_rows.load(connection, tournament_id)

    def names(self, club_id: str) -> dict[str, str]:
        """By id, the newest first."""
        query = select(*tournaments.c["id", "label"]).filter_by(club_id=club_id)
        with self._database.reading() as connection:
            rows = connection.execute(query.order_by(tournaments.c.created.desc()))
            return {row.id: row.label for row in rows}

    def change(self, where: Fixture, edit: Callable[[Tournament], Tournament]) -> None:
        with self._clubs.changing(where.club, "results") as connection:
            if not (before := tournament_rows.load(connection, where.tournament)):
                raise Refusal("conflict", GONE)
            _require_players(connection, where, after := edit(before))
            _save(connection, where, after)

    def add_round(
        self, where: Fixture, before: Tournament, after: Tournament, made: list[NewGame]
    ) -> None:
        """With its games, or not at all. Of two organisers who pair it at once, one is refused."""
        with self._clubs.changing(where.club, "club") as connection:
            if tournament_rows.load(connection, where.tournament) != before:
                raise Refusal("conflict", CHANGED)
            tournament_rows.save(connection, where.tournament, after)
            self._games.create_within(connection, made)

    def undo_round(self, where: Fixture, number: int, last_game: str) -> list[str]:
        """Return the ids of the games that went with it."""
        with self._clubs.changing(where.club, "club") as connection:
            if not (before := tournament_rows.load(connection, where.tournament)):
                raise Refusal("conflict", GONE)
            _save(connection, where, after := before.without_round(number, last_game))
            gone = removal.delete_games(connection, sorted({*before.games} - {*after.games}))
            return self._clubs.announce_removal(connection, gone)

    def delete(self, where: Fixture) -> list[str]:
        """Return the ids of the games that went with it."""
        with self._clubs.changing(where.club, "club") as connection:
            gone = removal.remove_tournament(connection, where.tournament)
            former = select(members.c.id).filter_by(club_id=where.club, role="former")
            for member_id in connection.scalars(former).all():
                removal.remove_member(connection, where.club, member_id)
            return self._clubs.announce_removal(connection, gone)

    def games_to_play(self, club_id: str, visitor: str) -> list[Terms]:
        """The newest first."""
        recent = select(seats).filter_by(visitor=visitor).order_by(seats.c.created.desc())
        mine = recent.limit(RECENT_SEATS).subquery()
        status = select(games.c.status).filter_by(id=mine.c.game_id).scalar_subquery()
        terms = select(games.c.terms).filter_by(id=mine.c.game_id).scalar_subquery()
        query = select(terms).select_from(mine).where(status == "playing")
        with self._database.reading() as connection:
            playing = map(decode_terms, connection.scalars(query.order_by(mine.c.created.desc())))
            return [each for each in playing if each.fixture and each.fixture.club == club_id]
