"""Reads and writes tournaments within a transaction. Online results come from the games' rows."""

import msgspec
from sqlalchemy import Connection, select, update

from webapp.clubs.tournament import Result, Tournament
from webapp.match.terms import GUEST, HOST
from webapp.store.tables import games, tournaments

_decode = msgspec.json.Decoder(Tournament).decode
_BY_WINNER: dict[str | None, Result] = {HOST: "first", GUEST: "second", None: "draw"}


def _result(winner: str | None, reason: str) -> tuple[Result, bool]:
    return ("neither", True) if reason == "aborted" else (_BY_WINNER[winner], reason == "forfeit")


def _up_to_date(connection: Connection, body: str) -> Tournament:
    tournament = _decode(body)
    if not (playing := [board.game for board in tournament.unfinished if board.game]):
        return tournament
    over = select(*games.c["id", "status", "winner", "reason"]).where(games.c.id.in_(playing))
    rows = (row for row in connection.execute(over) if row.status == "finished")
    return tournament.with_results({row.id: _result(row.winner, row.reason) for row in rows})


def load(connection: Connection, tournament_id: str) -> Tournament | None:
    body = connection.scalar(select(tournaments.c.body).filter_by(id=tournament_id))
    return _up_to_date(connection, body) if body else None


def of_club(connection: Connection, club_id: str) -> dict[str, Tournament]:
    """By id, the newest first."""
    query = select(tournaments).filter_by(club_id=club_id).order_by(tournaments.c.created.desc())
    return {row.id: _up_to_date(connection, row.body) for row in connection.execute(query).all()}


def save(connection: Connection, tournament_id: str, tournament: Tournament) -> None:
    body = msgspec.json.encode(tournament).decode()
    connection.execute(update(tournaments).filter_by(id=tournament_id).values(body=body))
