"""What is shown of a tournament: its pages, its wall of boards, its JSON and its games' file."""

from collections.abc import Iterator
from datetime import date, datetime

import msgspec
from cachetools import LRUCache
from flask import Blueprint, redirect, render_template, request
from gevent.lock import Semaphore
from werkzeug import Response

from webapp.clubs import pairing
from webapp.clubs.tournament import POINTS, Pairing, Tournament
from webapp.jobs.played_games import write_game
from webapp.jobs.replies import WallBoard
from webapp.live.pacing import paced
from webapp.records.flat import Place
from webapp.store.store import Store
from webapp.usecases.history import played_game
from webapp.web.clubs import access
from webapp.web.clubs.access import require_member, require_organiser
from webapp.web.clubs.tournaments import SYSTEMS, require_own_tournament, require_tournament
from webapp.web.http.bodies import download, json_response, whole_number
from webapp.web.http.callers import caller
from webapp.web.http.visitors import language, spend
from webapp.web.play.lobby import game_choices
from webapp.web.services import services, store

blueprint = Blueprint("tournament_pages", __name__)
SCORES: dict[str, str] = {result: f"{one}–{other}" for result, (one, other) in POINTS.items()}
# All the players ask for the table at once, and it is worked out once.
_tables: LRUCache[bytes, list[pairing.Standing]] = LRUCache(50)
_working = Semaphore()


def _standings(tournament: Tournament) -> list[pairing.Standing]:
    if found := _tables.get(key := msgspec.json.encode(tournament)):
        return found
    with _working:
        if key not in _tables:
            _tables[key] = services().pools.checks.run(caller(), pairing.standings, tournament)
        return _tables[key]


def _today() -> date:
    return datetime.now().astimezone().date()


def _listed(board: Pairing) -> dict[str, object]:
    fields = {name: getattr(board, name) for name in ("first", "second", "game", "result")}
    return fields | {"forfeit": board.is_forfeit, "corrected": board.is_corrected}


@blueprint.get("/api/tournaments/<tournament_id>")
def show(tournament_id: str) -> Response:
    where, tournament = require_tournament(tournament_id)
    require_member(where.club)
    rounds = [[*map(_listed, boards)] for boards in tournament.rounds]
    standings = [each._asdict() for each in _standings(tournament)]
    return json_response({"rounds": rounds, "standings": standings, "over": tournament.is_over})


@blueprint.get("/clubs/<club_id>/tournaments")
def form(club_id: str) -> str:
    club = require_organiser(club_id)[0]
    members = access.current_members(club_id).values()
    sharing = store().devices.sharing([each.visitor for each in members if each.visitor])
    systems = [(code, name.render(language())) for code, name in SYSTEMS.items()]
    return render_template(
        "clubs/new_tournament.html",
        club=club,
        members=members,
        systems=systems,
        sharing=sharing,
        **game_choices(),
    )


@blueprint.get("/t/<tournament_id>")
def page(tournament_id: str) -> str:
    where, tournament = require_tournament(tournament_id)
    club, me = require_member(where.club)
    latest = len(tournament.rounds)
    return render_template(
        "clubs/tournament.html",
        club=club,
        me=me,
        id=tournament_id,
        tournament=tournament,
        today=_today(),
        SCORES=SCORES,
        system=SYSTEMS[tournament.system],
        members={each.id: each for each in store().clubs.members(club.id)},
        standings=_standings(tournament),
        round=min(whole_number(request.args, "round") or latest, latest),
    )


@blueprint.get("/t/<tournament_id>/pairs")
def pairs_form(tournament_id: str) -> Response | str:
    club, _, tournament = require_own_tournament(tournament_id)
    if tournament.is_over or tournament.unfinished:
        return redirect(f"/t/{tournament_id}", 303)
    members = access.current_members(club.id)
    players = [
        members[each.member] for each in _standings(tournament) if each.member in tournament.present
    ]
    shown = {"club": club, "id": tournament_id, "players": players}
    return render_template("clubs/pairs.html", **shown, **_cross_table(club.id, tournament))


def _cross_table(club_id: str, tournament: Tournament) -> dict[str, object]:
    names = {each.id: each.name for each in store().clubs.members(club_id)}
    standings = _standings(tournament)
    numbers = {each.member: number for number, each in enumerate(standings, 1)}
    results = tournament.results_by_player()
    rows = [(names[each.member], each, results[each.member]) for each in standings]
    return {"tournament": tournament, "rows": rows, "numbers": numbers, "today": _today()}


@blueprint.get("/t/<tournament_id>/table")
def cross_table(tournament_id: str) -> str:
    where, tournament = require_tournament(tournament_id)
    club, me = require_member(where.club)
    shown = _cross_table(club.id, tournament)
    return render_template("clubs/table.html", club=club, me=me, id=tournament_id, **shown)


@blueprint.get("/t/<tournament_id>/wall")
def wall(tournament_id: str) -> str:
    club, _, tournament = require_own_tournament(tournament_id)
    return render_template("clubs/wall.html", club=club, id=tournament_id, tournament=tournament)


@blueprint.get("/api/tournaments/<tournament_id>/boards")
def boards(tournament_id: str) -> Response:
    tournament = require_own_tournament(tournament_id)[2]
    shown = []
    for board in tournament.rounds[-1] if tournament.rounds else []:
        if board.game and (room := services().registry.room(board.game)):
            with room.up_to_date():
                match = room.match
                variant = room.match.variant
                place = Place(
                    variant.game, match.play.start, variant.k, tuple(match.moves), rule=variant.rule
                )
                names = [match.by_side(match.names)[side] for side in variant.sides]
            shown.append(WallBoard(board.game, place, names, SCORES.get(board.result or "", "")))
    return json_response(shown)


def _records(found: Store, tournament: Tournament, language: str) -> Iterator[str]:
    for number, boards in enumerate(tournament.rounds, 1):
        for board in boards:
            if board.game and (terms := found.games.terms(board.game)):
                tags = {"Event": tournament.name, "Round": str(number)}
                if board.is_corrected:
                    tags["OrganiserResult"] = SCORES[board.result or ""].replace("–", "-")
                with paced():
                    game = played_game(found, terms)._replace(more_tags=tuple(tags.items()))
                    text = write_game(game, language)
                yield text + "\n"


@blueprint.get("/t/<tournament_id>/download")
def games(tournament_id: str) -> Response:
    where, tournament = require_tournament(tournament_id)
    require_member(where.club)
    spend("downloads")
    return download(_records(store(), tournament, language()), f"qipan-{tournament_id}.pgn")
