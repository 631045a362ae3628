"""The games in which it is the visitor's turn."""

from flask import Blueprint, redirect, request, url_for
from werkzeug import Response

from webapp.live.lobby import is_my_turn
from webapp.store.lists import Summary
from webapp.text import msg
from webapp.web.http.bodies import json_response
from webapp.web.http.visitors import known_visitor, language, spend
from webapp.web.play.game_page import to_game
from webapp.web.services import store

blueprint = Blueprint("turns", __name__)
_NO_CLOCK_YET = 2**60


def _slow_games() -> list[Summary]:
    spend("histories")
    me = known_visitor()
    running = store().lists.running(me) if me else []
    return [game for game in running if game.terms.is_slow]


def _described(game: Summary) -> dict[str, object]:
    title = game.terms.variant.title
    if opponent := next((name for side, name in game.names.items() if side != game.you), None):
        title = msg("{game}, against {name}", game=title, name=opponent)
    version = game.last.version if game.last else 0
    return {"id": game.terms.id, "version": version, "title": title.render(language())}


def _deadline(game: Summary) -> int:
    """No clock runs until both sides have moved. Those games come last, the shortest first."""
    return game.deadline or _NO_CLOCK_YET + (game.terms.clock.initial if game.terms.clock else 0)


@blueprint.get("/turns")
def turns() -> Response:
    games = _slow_games()
    return json_response(
        {"running": len(games), "turns": [*map(_described, filter(is_my_turn, games))]}
    )


@blueprint.get("/next")
def next_game() -> Response:
    """The slow game that needs a move soonest, or else the lobby."""
    due = [g for g in _slow_games() if is_my_turn(g) and g.terms.id != request.args.get("after")]
    if not due:
        return redirect(url_for("lobby.page", next="none"), 303)
    return to_game(min(due, key=_deadline).terms.id)
