"""The practice pages, and what their script asks for."""

from datetime import UTC, datetime
from typing import Annotated

from flask import Blueprint, Response, abort, render_template, request
from msgspec import Meta, Struct

from webapp.checker.books import FlatNode, Item, document_of
from webapp.checker.checking import Checked
from webapp.checker.exporting import as_picture
from webapp.checker.ladder import RUNGS, ProvedWin, daily, ladder
from webapp.checker.places import Place
from webapp.checker.practice import Goal
from webapp.formats.pictures.shapes import View
from webapp.games.protocol import Setup
from webapp.games.registry import GAMES
from webapp.text import msg
from webapp.web.analysis import pastes
from webapp.web.http.bodies import json_body, json_response
from webapp.web.http.callers import caller
from webapp.web.http.streams import stream
from webapp.web.http.visitors import language, notation, spend, spend_storage, visitor
from webapp.web.practice import jobs
from webapp.web.services import services
from webapp.web.studies import access

blueprint = Blueprint("practice", __name__)
_DAILY = "daily"
_COST_OF_A_ROW = 1000  # Bytes.


class _Attempt(Struct):
    place: Place
    goal: Goal


class _Places(Struct):
    places: Annotated[list[Place], Meta(max_length=20)]


class _Solved(Struct):
    problem_set: Annotated[str, Meta(pattern=r"\A[a-z0-9-]{1,32}\Z")]
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{12}\Z")]


def _items(problems: list[ProvedWin]) -> list[Item]:
    return [Item("xiangqi", start=each.position, nodes=[FlatNode(-1)]) for each in problems]


def _solved(problem_set: str) -> list[str]:
    return services().registry.store.progress.solved(visitor(), problem_set)


def _today() -> ProvedWin:
    return daily(datetime.now(UTC).date())


def _show(problems: bytes, title: str, problem_set: str | None = None, **more: object) -> Response:
    solved = _solved(problem_set) if problem_set else []
    setup = {"set": problem_set, "solved": solved, **more}
    html = render_template("practice/set.html", title=title, setup=setup)
    return Response(html.encode().replace(b"<!--problems-->", problems, 1), mimetype="text/html")


@blueprint.get("/practice")
def home() -> Response | str:
    spend("checks")
    if "text" in request.args:
        paste = pastes.paste_in(pastes.from_page())
        problems = services().pools.checks.run(caller(), jobs.problems_in_paste, paste)
        return _show(problems, "")
    (today,) = _items([_today()])
    checked, sides = Checked.of(document_of(today)), GAMES["xiangqi"].sides
    mover = checked.judgement.to_move if checked.judgement else None
    return render_template(
        "practice/home.html",
        today=_today(),
        side=GAMES["xiangqi"].side_name(mover or "", Setup()),
        picture=as_picture(checked, language(), View(notation(), mover == sides[1])),
        is_solved_today=jobs.key_of(today) in _solved(_DAILY),
        rungs=[(name, RUNGS[name], len(_solved(name)), len(ladder()[name])) for name in RUNGS],
    )


@blueprint.get("/practice/daily")
def today() -> Response:
    spend("checks")
    title = msg("Today's problem").render(language())
    return _show(jobs.problem_set(_items([_today()])), title, _DAILY, onward="/practice")


@blueprint.get("/practice/<name>")
def rung(name: str) -> Response:
    spend("checks")
    if name not in RUNGS:
        abort(404)
    following = [*RUNGS, ""][[*RUNGS].index(name) + 1]
    problems, onward = jobs.problem_set(_items(ladder()[name])), f"/practice/{following}"
    return _show(problems, RUNGS[name].render(language()), name, onward=onward.rstrip("/"))


@blueprint.get("/p/<practice_id>")
def study(practice_id: str) -> Response:
    """Its address does not lead to the study, which has the answers."""
    spend("checks")
    study_id = access.store().id_for_practice(practice_id) if practice_id.isalnum() else None
    heading, stored = access.require_study(study_id or "")
    asking = caller()._replace(size=len(stored))
    problems = services().pools.checks.run(asking, jobs.problems_in_study, stored)
    return _show(problems, heading.title, practice_id)


@blueprint.post("/practice/answer")
def answer() -> Response:
    spend("analyses")
    return json_response(services().pools.solves.run(caller(), jobs.answer, json_body(Place)))


@blueprint.post("/practice/answers")
def answers() -> Response:
    spend("analyses")
    return stream(services().pools.solves, jobs.answers, json_body(_Places).places)


@blueprint.post("/practice/attempt")
def attempt() -> Response:
    spend("analyses")
    asked = json_body(_Attempt)
    job = asked.place, asked.goal, language(), notation()
    return json_response(services().pools.solves.run(caller(), jobs.ruling, *job))


@blueprint.post("/practice/solved")
def solved() -> Response:
    spend("saves")
    asked = json_body(_Solved)
    if asked.problem_set not in (_DAILY, *RUNGS) and not access.store().id_for_practice(
        asked.problem_set
    ):
        abort(404)
    spend_storage(_COST_OF_A_ROW)
    services().registry.store.progress.add(visitor(), asked.problem_set, asked.key)
    return json_response({})
