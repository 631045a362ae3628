"""What a practice page asks. The server judges each move, and decides what counts as solved."""

from typing import Annotated

from flask import Blueprint, Response
from msgspec import Meta, Struct

from webapp.jobs import practice, request_bodies
from webapp.jobs.practice import NO_WAY_ON
from webapp.jobs.replies import Hint
from webapp.records.flat import Place
from webapp.studies import built_in_sets
from webapp.text import ExplainedError
from webapp.usecases.answers import find_answer
from webapp.web.analysis import pastes
from webapp.web.clubs.homework_progress import note
from webapp.web.http.bodies import json_body, json_response
from webapp.web.http.callers import caller, context
from webapp.web.http.visitors import language, notation, spend, spend_storage, visitor
from webapp.web.services import services
from webapp.web.studies.access import require_practised_study

blueprint = Blueprint("judging", __name__, url_prefix="/practice")


class _PracticeRequest(Struct):
    """A problem of a set or of a link, and the moves so far."""

    key: str
    set: str | None = None
    link: dict[str, str] = {}
    moves: Annotated[list[str], Meta(max_length=1000)] = []


def _pose() -> tuple[_PracticeRequest, practice.Posed]:
    spend("analyses")
    asked = json_body(_PracticeRequest)
    pools = services().pools
    study_id = None
    if asked.set is None:
        paste = pastes.paste_in(request_bodies.from_fields(asked.link))
        item = pools.checks.run(caller(), practice.find, paste, asked.key)
    elif items := built_in_sets.items_named(asked.set):
        item = practice.find(items, asked.key)
    else:
        heading, stored = require_practised_study(asked.set)
        item = pools.checks.run(caller(), practice.find, stored, asked.key)
        study_id = heading.id
    return asked, practice.Posed(item, find_answer(context(), item.place, study_id))


@blueprint.post("/goal")
def goal() -> Response:
    return json_response(services().pools.checks.run(caller(), practice.goal, _pose()[1]))


@blueprint.post("/attempt")
def attempt() -> Response:
    asked, posed = _pose()
    job = posed, asked.moves, language(), notation()
    reply = services().pools.solves.run(caller(), practice.attempt, *job)
    registry = services().registry
    if reply.is_done and reply.counts and asked.set:
        spend_storage()
        note(asked.set, asked.key, "solved")
        progress = registry.store.progress
        reply.counts = progress.add_solved(visitor(), asked.set, asked.key, registry.now())
    elif reply.verdict in ("wrong", "unproved"):
        note(asked.set, asked.key, "wrong", asked.moves)
    return json_response(reply)


@blueprint.post("/hint")
def hint() -> Response:
    asked, posed = _pose()
    if not (
        line := services().pools.solves.run(caller(), practice.solution, posed, asked.moves).line
    ):
        raise ExplainedError(NO_WAY_ON)
    note(asked.set, asked.key, "helped")
    return json_response(Hint.of(line[0].move))


@blueprint.post("/solution")
def solution() -> Response:
    asked, posed = _pose()
    reply = services().pools.solves.run(caller(), practice.solution, posed, asked.moves, language())
    registry = services().registry
    if asked.set and (reply.line or reply.comments):
        spend_storage()
        note(asked.set, asked.key, "helped")
        registry.store.progress.add_shown(visitor(), asked.set, asked.key, registry.now())
    return json_response(reply)


@blueprint.post("/improvement")
def improvement() -> Response:
    spend("analyses")
    job = json_body(Place), language(), notation()
    return json_response(services().pools.solves.run(caller(), practice.improvement, *job))
