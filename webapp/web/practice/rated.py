"""Rated problems: their page, what it asks, and the public list of themes."""

from typing import Annotated

from flask import Blueprint, Response, abort, render_template, request
from msgspec import Meta, Struct

from webapp.jobs import problems as jobs
from webapp.jobs.replies import AttemptReply, Hint
from webapp.problems.catalogue import GAME_NAMES, THEME_NAMES, themes
from webapp.records.flat import Place
from webapp.store.training import MOST_MISTAKES
from webapp.text import ExplainedError, msg
from webapp.usecases.tries import PosedTry, pose
from webapp.web.clubs.homework_progress import RATED, note
from webapp.web.http.bodies import json_body, json_response
from webapp.web.http.callers import caller, context
from webapp.web.http.visitors import COST_OF_A_ROW, language, spend, spend_storage, visitor
from webapp.web.services import services

blueprint = Blueprint("rated", __name__)
_Key = Annotated[str, Meta(pattern="^[-0-9a-z]{0,24}$")]


class _NextRequest(Struct):
    game: str
    theme: str = ""
    key: _Key = ""  # One that was set before, as after a reload.


class _TryRequest(Struct):
    key: _Key
    moves: Annotated[list[str], Meta(max_length=200)] = []


class _MistakesRequest(Struct):
    game: Place
    plies: Annotated[list[int], Meta(min_length=1, max_length=100)]


def _require_known(game: str, theme: str) -> None:
    if not any(each.game == game and theme in ("", each.code) for each in themes()):
        abort(404)


@blueprint.get("/api/problems")
def list_themes() -> Response:
    listed = [
        {"game": game, "code": code, "name": name.render(language()), "count": size}
        for game, code, name, size in themes()
    ]
    return json_response({"themes": listed})


@blueprint.get("/practice/rated")
def page() -> str:
    _require_known(
        game := request.args.get("game", "xiangqi"), theme := request.args.get("theme", "")
    )
    title = (THEME_NAMES[theme] if theme else GAME_NAMES[game]).render(language())
    return render_template(
        "practice/rated.html", setup={"game": game, "theme": theme, "title": title}
    )


@blueprint.post("/practice/rated/next")
def next_problem() -> Response:
    spend("checks")
    asked = json_body(_NextRequest)
    registry = services().registry
    _require_known(asked.game, asked.theme)
    store = registry.store.training
    if not (tried := store.find(visitor(), asked.key) if asked.key else None):
        spend_storage()
        tried = store.assign_next(visitor(), asked.game, asked.theme, registry.now())
    return json_response(pose(context(), tried).shown() if tried else None)


def _posed() -> tuple[PosedTry, list[str]]:
    spend("analyses")
    asked = json_body(_TryRequest)
    if not (tried := services().registry.store.training.find(visitor(), asked.key)):
        raise ExplainedError(msg("This puzzle was not set for you. Reload the page."))
    return pose(context(), tried), asked.moves


@blueprint.post("/practice/rated/attempt")
def attempt() -> Response:
    posed, moves = _posed()
    reply = posed.attempt(moves)
    if reply.is_done or reply.verdict == "wrong":
        note(RATED, posed.tried.problem, "solved" if reply.is_done else "wrong", moves)
    return json_response(reply)


def _answer() -> AttemptReply:
    posed, moves = _posed()
    answer = posed.answer(moves)
    note(RATED, posed.tried.problem, "helped")
    return answer


@blueprint.post("/practice/rated/hint")
def hint() -> Response:
    answer = _answer()
    hinted = Hint.of(answer.line[0].move)
    hinted.standing = answer.standing
    return json_response(hinted)


@blueprint.post("/practice/rated/solution")
def solution() -> Response:
    return json_response(_answer())


@blueprint.post("/practice/rated/mistakes")
def keep_mistakes() -> Response:
    spend("checks")
    asked = json_body(_MistakesRequest)
    registry = services().registry
    kept = services().pools.checks.run(caller(), jobs.kept_mistakes, asked.game, asked.plies)
    spend_storage(sum(COST_OF_A_ROW + len(body) for body in kept.values()))
    if not registry.store.training.add_mistakes(visitor(), asked.game.game, kept, registry.now()):
        said = msg(
            "At most {n} mistakes can wait. Solve some under Puzzles first.", n=MOST_MISTAKES
        )
        raise ExplainedError(said)
    return json_response({})
