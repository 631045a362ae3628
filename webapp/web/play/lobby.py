"""The lobby."""

import math

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.games.registry import RULES, VARIANTS
from webapp.live.lobby import is_my_turn
from webapp.store.lists import Cursor, Summary
from webapp.text import ExplainedError
from webapp.usecases import history
from webapp.web.http.bodies import wants_json
from webapp.web.http.errors import as_http_error
from webapp.web.http.visitors import known_visitor, language
from webapp.web.play.access import public_games
from webapp.web.play.game_form import read_form
from webapp.web.play.new_games import create_game
from webapp.web.services import services, store

blueprint = Blueprint("lobby", __name__)
FINISHED_SHOWN = 5
_SCAN_LIMIT = 100
_LEFT_AFTER = 14 * 24 * 3600 * 1000  # It can still be played on, from the list of all games.
blueprint.add_app_template_global(is_my_turn)


@blueprint.app_template_global()
def is_left(game: Summary) -> bool:
    return game.status == "playing" and game.is_idle(services().registry.now(), _LEFT_AFTER)


@blueprint.app_template_global()
def time_left(game: Summary) -> int | None:
    """Of the player to move in a slow game."""
    deadline = game.terms.is_slow and game.deadline
    return max(deadline - services().registry.now(), 0) if deadline else None


def _urgency(game: Summary) -> float:
    return game.deadline or math.inf


def _lists() -> dict[str, object]:
    registry = services().registry
    me = known_visitor()
    lists = registry.store.lists
    now = registry.now()

    def is_past(game: Summary) -> bool:
        is_over = game.status == "finished" or is_left(game)
        return is_over and game.joined and game not in rematches

    running = [game for game in lists.running(me) if not is_left(game)] if me else []
    offered = lists.rematches_offered(me) if me else []
    rematches = [game for game in offered if not game.is_idle(now, _LEFT_AFTER)]
    past = lists.history(me, Cursor()) if me else iter(())
    finished = history.page_of(past, is_past, FINISHED_SHOWN, _SCAN_LIMIT)
    own = {game.terms.id for game in running}
    public = {
        name: [game for game in games if game.terms.id not in own]
        for name, games in public_games().items()
    }
    mine = {
        "my_turn": [*sorted(filter(is_my_turn, running), key=_urgency), *rematches],
        "running": [game for game in running if not is_my_turn(game)],
        "finished": finished.games,
    }
    return {"lists": mine | public, "has_history": bool(finished.games or finished.older)}


def game_choices() -> dict[str, object]:
    """For the fields of a new game."""
    kinds = [
        (key, name.render(language()))
        for key, name in history.KINDS.items()
        if not VARIANTS[key].rule
    ]
    rules = [(rule, variant.rule_label.render(language())) for rule, variant in RULES.items()]
    return {"kinds": kinds, "rules": rules, "form": {}}


@blueprint.get("/")
def page(**refused: object) -> str:
    me = known_visitor()
    clubs = store().clubs.of_visitor(me) if me else []
    return render_template("lobby.html", clubs=clubs, **game_choices() | refused | _lists())


@blueprint.get("/lists")
def lists() -> str:
    return render_template("lobby/refresh.html", **_lists())


@blueprint.post("/games")
def create() -> Response | tuple[str, int]:
    try:
        room = create_game(read_form())
    except ExplainedError as error:
        if wants_json():
            raise
        problem = as_http_error(error)
        return page(form=request.form, problem=problem), problem.status
    return redirect(url_for("game_page.page", game_id=room.match.terms.id), 303)
