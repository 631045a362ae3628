"""The lobby, and its form for a new game."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from webapp.games.registry import GAMES
from webapp.live.lobby import is_my_turn
from webapp.store.lists import Cursor, Summary
from webapp.text import ExplainedError, msg
from webapp.web.http.bodies import wants_json, whole_number
from webapp.web.http.errors import as_problem
from webapp.web.http.visitors import known_visitor, nickname
from webapp.web.play import history
from webapp.web.play.new_games import ClockRequest, NewGameRequest, create_game
from webapp.web.services import services

blueprint = Blueprint("lobby", __name__)
FINISHED_SHOWN = 5
_SCAN_LIMIT = 100
blueprint.add_app_template_global(is_my_turn)


def _is_past(game: Summary) -> bool:
    return game.status == "finished" and history.is_played(game)


def _lists() -> dict[str, object]:
    registry, me = services().registry, known_visitor()
    lists = registry.store.lists
    running = lists.running(me) if me else []
    past = lists.history(me, Cursor()) if me else iter(())
    finished = history.page_of(past, _is_past, FINISHED_SHOWN, _SCAN_LIMIT)
    own = {game.terms.id for game in running}
    public = {
        name: [game for game in games if game.terms.id not in own]
        for name, games in registry.lobby.public().items()
    }
    mine = {
        "my_turn": [game for game in running if is_my_turn(game)],
        "running": [game for game in running if not is_my_turn(game)],
        "finished": finished.games,
    }
    return {"lists": mine | public, "has_history": bool(finished.games or finished.older)}


@blueprint.get("/")
def page() -> str:
    return render_template("lobby.html", form={}, **_lists())


@blueprint.get("/lists")
def lists() -> str:
    return render_template("lobby/refresh.html", **_lists())


def _new_game_request() -> NewGameRequest:
    form = request.form
    game, side = form.get("game", ""), form.get("side", "random")
    size = whole_number(form, "size", msg("The board's size"))
    k = whole_number(form, "k", msg("The run length"))
    if game == "five":
        game, size, k = "tictactoe", 15, 5
    minutes = whole_number(form, "minutes", msg("The time"))
    increment = whole_number(form, "increment", msg("The increment")) or 0
    if increment and not minutes:
        raise ExplainedError(msg("Seconds can be added only to a clock. Give the minutes too."))
    opponent = form.get("opponent", "friend")
    by_turn = (
        dict(zip(("first", "second"), GAMES[game].sides, strict=True)) if game in GAMES else {}
    )
    return NewGameRequest(
        game=game,
        size=size,
        k=k,
        side=by_turn.get(side, side),
        public=opponent == "anyone",
        clock=ClockRequest(60 * minutes, increment) if minutes else None,
        position=form.get("position"),
        computer=whole_number(form, "level") if opponent == "computer" else None,
        name=nickname(),
    )


@blueprint.post("/games")
def create() -> Response | tuple[str, int]:
    try:
        room = create_game(_new_game_request())
    except ExplainedError as error:
        if wants_json():
            raise
        problem = as_problem(error)
        page = render_template("lobby.html", form=request.form, problem=problem, **_lists())
        return page, problem.status
    return redirect(url_for("game_page.page", game_id=room.match.terms.id), 303)
