"""The JSON API for checking, solving, analysing and reviewing."""

from contextlib import suppress

from flask import Blueprint, Response

from webapp.checker.analysing import require_lines
from webapp.text import ExplainedError, msg
from webapp.web.analysis import jobs, pastes, search_jobs
from webapp.web.http.bodies import json_response, whole_number
from webapp.web.http.callers import caller
from webapp.web.http.visitors import spend
from webapp.web.services import services

blueprint = Blueprint("checker_api", __name__, url_prefix="/api")
MOST_SECONDS = 10


def _read() -> tuple[jobs.Paste, dict[str, str]]:
    contents = pastes.from_program()
    return pastes.paste_in(contents), contents.fields


def _seconds(fields: dict[str, str], default: float) -> float:
    with suppress(ValueError):
        if (seconds := float(fields.get("seconds", default))) > 0:
            return min(seconds, MOST_SECONDS)
    raise ExplainedError(msg("seconds must be a number above 0."))


@blueprint.post("/check")
def check() -> Response:
    spend("checks")
    return json_response(services().pools.checks.run(caller(), jobs.reports, _read()[0]))


@blueprint.post("/solve")
def solve() -> Response:
    spend("solves")
    paste, fields = _read()
    pool = services().pools.solves
    return json_response(pool.run(caller(), search_jobs.solution, paste, _seconds(fields, 5)))


@blueprint.post("/analyse")
def analyse() -> Response:
    spend("analyses")
    paste, fields = _read()
    lines = whole_number(fields, "lines")
    require_lines(lines := 1 if lines is None else lines)
    job = paste, _seconds(fields, 2), lines
    return json_response(services().pools.solves.run(caller(), search_jobs.analysis, *job))


@blueprint.post("/review")
def review() -> Response:
    spend("reviews")
    paste, fields = _read()
    job = paste, _seconds(fields, 0.25)
    return json_response(services().pools.solves.run(caller(), search_jobs.review, *job))
