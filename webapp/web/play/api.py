"""The JSON API for games."""

from flask import Blueprint, Response, request
from msgspec import Struct

from webapp.live.room import Room
from webapp.match.new_game import NewGameRequest
from webapp.store.lists import Summary
from webapp.text.user_input import MAX_NAME, one_line
from webapp.web.http.bodies import json_body, json_response
from webapp.web.http.visitors import known_visitor, visitor
from webapp.web.play.access import public_games, require_room
from webapp.web.play.new_games import create_game

blueprint = Blueprint("games_api", __name__, url_prefix="/api/games")


class _Guest(Struct):
    name: str = ""


def _state(room: Room, who: str | None) -> Response:
    with room.up_to_date():
        return json_response(room.state(who))


def _listed(game: Summary) -> dict[str, object]:
    terms = game.terms
    shape = {"size": terms.setup.size, "k": terms.setup.k}
    return {"id": terms.id, "game": terms.game, "status": game.status, "names": game.names, **shape}


@blueprint.post("")
def create() -> Response:
    room = create_game(json_body(NewGameRequest))
    with room.lock:  # The game exists now, so no failure to read it back may say otherwise.
        return json_response(room.state(visitor()), 201)


@blueprint.get("")
def lists() -> Response:
    public = public_games()
    return json_response({name: [*map(_listed, games)] for name, games in public.items()})


@blueprint.get("/<game_id>")
def show(game_id: str) -> Response:
    return _state(require_room(game_id), known_visitor())


@blueprint.post("/<game_id>/join")
def join(game_id: str) -> Response:
    room = require_room(game_id)
    guest = json_body(_Guest) if request.is_json and request.get_data() else _Guest()
    room.join(visitor(), one_line(guest.name, MAX_NAME))
    return _state(room, visitor())
