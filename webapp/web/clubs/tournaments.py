"""Making and running a tournament."""

import random
from typing import Annotated, Literal

from flask import Blueprint, request
from msgspec import Meta, Struct
from msgspec.structs import replace
from werkzeug import Response

from webapp.clubs import pairing
from webapp.clubs.members import LONGEST_TITLE, Club, Member
from webapp.clubs.tournament import CHANGED, Pair, Pairing, Result, System, Tournament, length_of
from webapp.live.games import new_game_row
from webapp.match.new_game import NewGameRequest, terms_for
from webapp.match.terms import GUEST, HOST, Fixture
from webapp.store.games import NewGame
from webapp.store.ids import new_id
from webapp.text import ExplainedError, Refusal, msg
from webapp.text.user_input import one_line
from webapp.web.clubs import access
from webapp.web.clubs.access import Id, require_organiser
from webapp.web.http.bodies import json_body
from webapp.web.http.callers import caller
from webapp.web.http.errors import HttpError
from webapp.web.http.forms import form_or_json, is_form, redirect_or_json
from webapp.web.http.visitors import COST_OF_A_ROW, language, spend_storage
from webapp.web.play.game_form import read_form
from webapp.web.services import now, services, store

blueprint = Blueprint("tournaments", __name__, url_prefix="/api")
SYSTEMS = {"swiss": msg("Swiss"), "round_robin": msg("Round robin")}
_NO_PAIRING = msg(
    "No pairing is left without a second meeting, a second bye or unfair colours. "
    "End the tournament, or pair this round by hand."
)
_WINNERS = {"first": HOST, "second": GUEST}


class _NewTournament(Struct):
    """The same body also has a game's fields."""

    system: System
    title: str = ""
    rounds: int | None = None
    over_the_board: bool = False


class _Players(Struct):
    players: Annotated[list[Id], Meta(max_length=1000)]


class _ByHand(Struct):
    pairs: Annotated[list[Pair], Meta(max_length=1000)] | None = None
    allow_repeats: bool = False


class _Entered(Struct):
    round: int
    board: int
    result: Result | Literal["none"]
    forfeit: bool = False


class _EntryRequest(Struct):
    member: Id
    withdraw: bool = False


def require_tournament(tournament_id: str) -> tuple[Fixture, Tournament]:
    found = store().tournaments.find(tournament_id) if tournament_id.isalnum() else None
    if not (found and found.terms.fixture):
        raise HttpError(404, "not_found", access.NOT_FOUND)
    return found.terms.fixture, found


def require_own_tournament(tournament_id: str) -> tuple[Club, Fixture, Tournament]:
    where, tournament = require_tournament(tournament_id)
    return require_organiser(where.club)[0], where, tournament


def _require_players(club_id: str, players: list[str], *, need_devices: bool) -> None:
    members = access.current_members(club_id)
    if len({*players}) < len(players) or not members.keys() >= {*players}:
        raise ExplainedError(msg("Each player must be a member of the club, named once."))
    for each in (members[each] for each in players):
        if need_devices and not each.visitor:
            raise ExplainedError(msg("{name} has no device.", name=each.name))


def _require_a_device_each(club_id: str, tournament: Tournament) -> None:
    """A round's games are played at once, so one of two pupils on a tablet would forfeit."""
    if not (tournament.is_over_the_board or tournament.terms.is_slow):
        members = access.current_members(club_id)
        players = [members[each] for each in tournament.present if each in members]
        names = {each.visitor: each.name for each in players if each.visitor}
        if sharers := store().devices.with_one_browser_between_them([*names]):
            said = msg(
                "These pupils share one device, so they cannot play online at once: {names}.",
                names=sorted(names[each] for each in sharers),
            )
            raise ExplainedError(said)


@blueprint.post("/clubs/<club_id>/tournaments")
def create(club_id: str) -> Response:
    require_organiser(club_id)
    asked = form_or_json(_NewTournament)
    where = Fixture(club_id, new_id())
    if is_form():
        game = read_form()
        players = request.form.getlist("players")
        random.shuffle(players)
    else:
        game = json_body(NewGameRequest)
        players = json_body(_Players).players
    if game.computer or game.local or game.public or game.odds:
        raise ExplainedError(msg("A tournament's games are between two members, on even terms."))
    length = length_of(asked.system, players, asked.rounds)
    _require_players(club_id, players, need_devices=not asked.over_the_board)
    terms = terms_for(game, new_id(), now())
    terms = replace(terms, host=terms.first_to_move, names={}, full=True, fixture=where)
    title = one_line(asked.title, LONGEST_TITLE) or SYSTEMS[asked.system].render(language())
    made = Tournament(title, asked.system, terms, asked.over_the_board, players, length)
    _require_a_device_each(club_id, made)
    spend_storage(COST_OF_A_ROW * len(players))
    store().tournaments.create(where, made, now())
    return redirect_or_json(f"/t/{where.tournament}", {"id": where.tournament}, 201)


def _by_hand() -> _ByHand:
    if not is_form():
        return json_body(_ByHand) if request.get_data() else _ByHand()
    boards = zip(request.form.getlist("first"), request.form.getlist("second"), strict=False)
    named = ([each for each in board if each] for board in boards)
    pairs = [(each[0], each[1] if each[1:] else None) for each in named if each]
    return _ByHand(pairs if "first" in request.form else None, "allow_repeats" in request.form)


def _pairs_for(tournament: Tournament, members: dict[str, Member]) -> list[Pair]:
    if (asked := _by_hand()).pairs is None:
        if pairs := services().pools.checks.run(caller(), pairing.next_pairs, tournament):
            return pairs
        raise Refusal("no_pairing", _NO_PAIRING)
    tournament.require_sound(asked.pairs)
    if not asked.allow_repeats and (repeats := tournament.repeats(asked.pairs)):
        names = [" – ".join(members[each].name for each in pair if each) for pair in repeats]
        raise Refusal("conflict", msg("This repeats a meeting or a bye: {names}.", names=names))
    return asked.pairs


def _game_on(board: Pairing, tournament: Tournament, members: dict[str, Member]) -> NewGame:
    terms = tournament.terms
    players = {HOST: members[board.first], GUEST: members[board.second or ""]}
    names = {terms.sides[seat]: member.name for seat, member in players.items()}
    seats = {member.visitor: seat for seat, member in players.items() if member.visitor}
    return new_game_row(replace(terms, id=board.game or "", created=now(), names=names), seats)


@blueprint.post("/tournaments/<tournament_id>/rounds")
def next_round(tournament_id: str) -> Response:
    _, where, before = require_own_tournament(tournament_id)
    before.require_next_round()
    members = {each.id: each for each in store().clubs.members(where.club)}
    if not members.keys() >= {*before.players}:
        raise Refusal("conflict", CHANGED)
    pairs = _pairs_for(before, members)
    after = before.with_round(pairs, [new_id() for _ in pairs])
    games = [_game_on(board, after, members) for board in after.rounds[-1] if board.game]
    spend_storage(COST_OF_A_ROW * len(pairs))
    store().tournaments.add_round(where, before, after, games)
    for game in games:
        services().registry.lobby.tell_players({**game.seats})
    return redirect_or_json(f"/t/{tournament_id}", {"round": len(after.rounds)}, 201)


@blueprint.delete("/tournaments/<tournament_id>/rounds/<int:number>")
@blueprint.post("/tournaments/<tournament_id>/rounds/<int:number>/delete")
def undo_round(tournament_id: str, number: int) -> Response:
    access.forget(
        store().tournaments.undo_round(
            require_own_tournament(tournament_id)[1], number, request.form.get("game", "")
        )
    )
    return redirect_or_json(f"/t/{tournament_id}", status=204)


@blueprint.post("/tournaments/<tournament_id>/results")
def enter_result(tournament_id: str) -> Response:
    _, where, tournament = require_own_tournament(tournament_id)
    asked = form_or_json(_Entered)

    def enter(before: Tournament) -> Tournament:
        result = None if asked.result == "none" else asked.result
        return before.with_result(asked.round, asked.board, result, is_forfeit=asked.forfeit)

    game_id = enter(tournament).rounds[asked.round - 1][asked.board - 1].game
    store().tournaments.change(where, enter)
    if game_id and (room := services().registry.room(game_id)):
        room.adjudicate(_WINNERS.get(asked.result, asked.result))
    return redirect_or_json(f"/t/{tournament_id}")


@blueprint.post("/tournaments/<tournament_id>/players")
def enter_or_withdraw(tournament_id: str) -> Response:
    _, where, tournament = require_own_tournament(tournament_id)
    asked = form_or_json(_EntryRequest)
    if not asked.withdraw:
        _require_players(where.club, [asked.member], need_devices=not tournament.is_over_the_board)
        _require_a_device_each(where.club, tournament.with_player(asked.member))
    edit = Tournament.without if asked.withdraw else Tournament.with_player
    store().tournaments.change(where, lambda before: edit(before, asked.member))
    return redirect_or_json(f"/t/{tournament_id}")


@blueprint.post("/tournaments/<tournament_id>/end")
def end(tournament_id: str) -> Response:
    store().tournaments.change(require_own_tournament(tournament_id)[1], Tournament.ended)
    return redirect_or_json(f"/t/{tournament_id}")


@blueprint.delete("/tournaments/<tournament_id>")
@blueprint.post("/tournaments/<tournament_id>/delete")
def delete(tournament_id: str) -> Response:
    where = require_own_tournament(tournament_id)[1]
    access.forget(store().tournaments.delete(where))
    return redirect_or_json(f"/clubs/{where.club}", status=204)
