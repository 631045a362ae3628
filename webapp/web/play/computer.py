"""What a player can ask for in a game against the computer: a hint, and another level."""

from flask import Blueprint, Response
from msgspec import Struct
from msgspec.structs import replace

from webapp.engines.levels import LEVEL_NAMES
from webapp.jobs import computer as computer_jobs
from webapp.live.room import NOT_SEATED, Room
from webapp.match.new_game import require_level
from webapp.match.terms import GUEST, Computer
from webapp.store.ids import new_id
from webapp.text import Refusal, msg
from webapp.web.http.bodies import json_body, json_response
from webapp.web.http.callers import caller
from webapp.web.http.visitors import spend, visitor
from webapp.web.play.access import require_room
from webapp.web.services import services

blueprint = Blueprint("computer", __name__)
blueprint.add_app_template_global(LEVEL_NAMES, "LEVEL_NAMES")  # type: ignore[arg-type]
_HINT_SECONDS = 0.5


class _LevelRequest(Struct):
    level: int


def _require_computer(room: Room) -> Computer:
    room.refresh()
    if visitor() not in room.seats:
        raise Refusal("not_seated", NOT_SEATED)
    if not (computer := room.match.terms.computer):
        raise Refusal("not_allowed", msg("That is only for a game against the computer."))
    return computer


@blueprint.post("/api/games/<game_id>/hint")
def hint(game_id: str) -> Response:
    spend("solves")
    room = require_room(game_id)
    _require_computer(room)
    if (match := room.match).status != "playing":
        raise Refusal("game_over", msg("The game is already over."))
    if match.choices:
        raise Refusal("not_allowed", msg("Choose your side first."))
    if match.actor == match.sides[GUEST]:
        raise Refusal("not_your_turn", msg("It is not your turn."))
    version = match.board_version
    job = match.terms, match.moves[:], _HINT_SECONDS, bool(match.opening_actor)
    advised = services().pools.solves.run(caller(), computer_jobs.hint, *job)
    with room.lock:
        if match.board_version != version:
            raise Refusal("stale", msg("The game has moved on since then."))
    return json_response(advised)


@blueprint.post("/g/<game_id>/at-level")
def at_level(game_id: str) -> Response:
    """A new game on the same terms."""
    spend("games")
    room = require_room(game_id)
    registry = services().registry
    level = json_body(_LevelRequest).level
    require_level(level)
    computer = Computer(_require_computer(room).side, level)
    terms = replace(room.match.terms, id=new_id(), created=registry.now(), score={})
    registry.create(replace(terms, computer=computer), visitor())
    return json_response({"id": terms.id}, 201)
