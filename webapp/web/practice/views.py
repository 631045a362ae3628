"""The practice pages."""

from typing import NamedTuple

from flask import Blueprint, Response, abort, render_template, request

from webapp.checker.exporting import as_picture
from webapp.games.drawing import View
from webapp.jobs import practice
from webapp.problems.catalogue import GAME_NAMES, Theme, themes
from webapp.problems.ratings import Rating
from webapp.problems.tries import ThemeScore, scores_by_theme, waiting
from webapp.records.flat import restore
from webapp.studies.built_in_sets import DAILY, items_of, todays
from webapp.studies.ladder import RUNGS, ladder
from webapp.text import Message, msg
from webapp.web.analysis import pastes
from webapp.web.http.callers import caller
from webapp.web.http.visitors import language, notation, spend, visitor
from webapp.web.services import services, store
from webapp.web.studies.access import require_practised_study

blueprint = Blueprint("practice", __name__)


def _solved(problem_set: str) -> list[str]:
    return store().progress.solved(visitor(), problem_set)


class Trainer(NamedTuple):
    """How a visitor stands in one game's rated problems."""

    game: str
    name: Message
    rating: Rating
    due: int
    later: int  # Those that will be due another day.
    themes: list[tuple[Theme, ThemeScore]]  # The weak ones first.


def _trainer(game: str) -> Trainer:
    registry = services().registry
    tries = registry.store.training.tries(visitor(), game)
    scores = scores_by_theme(tries)
    scored = [(each, scores.get(each.code, ThemeScore())) for each in themes() if each.game == game]
    due = sum(each.due is not None for each in waiting(tries, registry.now()))
    later = sum(each.due is not None and each.due > registry.now() for each in tries)
    rating = registry.store.training.rating(visitor(), game)
    return Trainer(
        game, GAME_NAMES[game], rating, due, later, sorted(scored, key=lambda s: not s[1].is_weak)
    )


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
        problems = services().pools.checks.run(caller(), practice.problem_set, paste)
        return _show(problems, "", link=request.args.to_dict())
    (today,) = items_of([todays()])
    record = restore(today)
    mover = record.play.to_move
    sides = record.variant.sides
    return render_template(
        "practice/home.html",
        trainers=[*map(_trainer, GAME_NAMES)],
        today=todays(),
        side=record.variant.side_name(mover),
        picture=as_picture(record, language(), View(notation(), mover == sides[1])),
        is_solved_today=practice.progress_key(today) in _solved(DAILY),
        rungs=[(name, RUNGS[name], len(_solved(name)), len(ladder()[name])) for name in RUNGS],
    )


@blueprint.get("/practice/daily")
def today() -> Response:
    spend("checks")
    title = msg("Today's puzzle").render(language())
    return _show(practice.problem_set(items_of([todays()])), title, DAILY, onward="/practice")


@blueprint.get("/practice/<name>")
def rung(name: str) -> Response:
    spend("checks")
    if name not in RUNGS:
        abort(404)
    following = [*RUNGS, ""][[*RUNGS].index(name) + 1]
    problems = practice.problem_set(items_of(ladder()[name]))
    onward = f"/practice/{following}"
    return _show(problems, RUNGS[name].render(language()), name, onward=onward.rstrip("/"))


@blueprint.get("/p/<practice_id>")
def study(practice_id: str) -> Response:
    """Its address does not lead to the study, which has the answers."""
    spend("checks")
    heading, stored = require_practised_study(practice_id)
    asking = caller(len(stored))
    key = request.args.get("key")
    problems = services().pools.checks.run(asking, practice.problem_set, stored, key)
    return _show(problems, heading.title, practice_id, revision=heading.revision)
