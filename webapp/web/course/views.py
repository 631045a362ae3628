"""The map of the course, a stage's page, and what that asks."""

from typing import NamedTuple

import msgspec
from flask import Blueprint, Response, abort, render_template

from webapp.course.diagrams import opening_pieces, piece_diagrams
from webapp.course.lessons import Lesson, Stage, stages
from webapp.jobs import course as jobs
from webapp.jobs.replies import ListedLesson
from webapp.text import ExplainedError, Message, Rendered, msg
from webapp.web.clubs.homework_progress import note
from webapp.web.http.bodies import json_body, json_response
from webapp.web.http.callers import caller
from webapp.web.http.visitors import language, notation, spend, spend_storage, visitor
from webapp.web.services import services, store

blueprint = Blueprint("course", __name__, url_prefix="/learn")
_PARTS = {"xiangqi": msg("Xiangqi"), "five": msg("Five in a row"), "tictactoe": msg("Tic-tac-toe")}


class MappedStage(NamedTuple):
    name: str
    stage: Stage
    done: int


def set_of(name: str) -> str:
    return f"learn-{name}"


def _done(name: str) -> list[str]:
    solved = store().progress.solved(visitor(), set_of(name))
    return [each.key for each in stages()[name].lessons if each.key in solved]


@blueprint.get("")
def course_map() -> str:
    spend("checks")
    parts: dict[str, tuple[Message, list[MappedStage]]] = {k: (v, []) for k, v in _PARTS.items()}
    for name, stage in stages().items():
        parts[stage.lessons[0].variant.engine][1].append(MappedStage(name, stage, len(_done(name))))
    diagrams = {"diagrams": piece_diagrams(), "opening": opening_pieces()}
    return render_template("learn/map.html", parts=parts.values(), **diagrams)


def _listed(lesson: Lesson) -> ListedLesson:
    variant = lesson.variant
    return ListedLesson(
        key=lesson.key,
        goal=lesson.goal,
        sentence=Rendered.of(lesson.say).render(language()),
        game=variant.game,
        start=lesson.start,
        k=variant.k,
        rule=variant.rule,
        past=lesson.past.split(),
        is_guided=lesson.is_guided,
    )


@blueprint.get("/<name>")
def stage_page(name: str) -> str:
    spend("checks")
    if not (stage := stages().get(name)):
        abort(404)
    setup = {
        "stage": name,
        "title": stage.title.render(language()),
        "lessons": [msgspec.to_builtins(_listed(each)) for each in stage.lessons],
        "done": _done(name),
    }
    return render_template("learn/stage.html", setup=setup, is_first=name == next(iter(stages())))


@blueprint.post("/step")
def step() -> Response:
    spend("analyses")
    asked = json_body(jobs.StepRequest)
    registry = services().registry
    pools = services().pools
    lessons = stage.lessons if (stage := stages().get(asked.stage)) else []
    if not (lesson := next((each for each in lessons if each.key == asked.key), None)):
        raise ExplainedError(msg("This lesson has changed. Reload the page."))
    pool = pools.checks if lesson.goal == "stars" else pools.solves
    told = pool.run(caller(), jobs.step, lesson, asked, language(), notation())
    if told.verdict == "done":
        spend_storage()
        registry.store.progress.add_solved(
            visitor(), set_of(asked.stage), asked.key, registry.now()
        )
    if told.hint and not (lesson.is_guided or told.verdict == "right"):
        note(set_of(asked.stage), asked.key, "helped")
    if told.verdict in ("done", "wrong", "lost"):
        is_game, is_done = lesson.goal == "game", told.verdict == "done"
        moves = [] if is_game else [*asked.moves, asked.move]
        note(set_of(asked.stage), asked.key, "solved" if is_done else "wrong", moves)
    return json_response(told)
