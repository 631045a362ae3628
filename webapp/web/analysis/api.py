"""The JSON API for checking, solving, analysing and reviewing."""

from collections.abc import Iterator
from contextlib import suppress

from flask import Blueprint, Response

from webapp.checker.analysing import require_lines
from webapp.checker.reviewing import USUAL_SECONDS
from webapp.jobs import reading, reviews, searches
from webapp.live.reviews import ReviewRun
from webapp.records.flat import Place
from webapp.text import ExplainedError, msg
from webapp.web.analysis import pastes
from webapp.web.http.bodies import json_response, whole_number
from webapp.web.http.callers import caller, owner
from webapp.web.http.streams import unbuffered
from webapp.web.http.visitors import spend, spend_storage
from webapp.web.services import services

blueprint = Blueprint("analysis_api", __name__, url_prefix="/api")
MOST_SECONDS = 10
_REVIEW_BYTES_A_PLY = 60
_QUIET_SECONDS = 20


def _read() -> tuple[reading.Paste, dict[str, str]]:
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
    return json_response(services().pools.checks.run(caller(), reading.reports, _read()[0]))


@blueprint.post("/solve")
def solve() -> Response:
    spend("solves")
    paste, fields = _read()
    pool = services().pools.solves
    return json_response(pool.run(caller(), searches.solution, paste, _seconds(fields, 5)))


@blueprint.post("/analyse")
def analyse() -> Response:
    spend("analyses")
    paste, fields = _read()
    lines = whole_number(fields, "lines")
    require_lines(lines := 1 if lines is None else lines)
    job = paste, _seconds(fields, 2), lines
    return json_response(services().pools.solves.run(caller(), searches.analysis, *job))


def start_review(game: Place, seconds: float) -> ReviewRun:
    """Joining one that is under way, or done, costs no more than a check."""
    spend("checks")
    queue = services().reviews
    run = queue.find(game, seconds, owner())
    # While the engine warms up, a page asks again and again.
    if not (run or services().pools.preparer.is_compiling):
        spend("reviews")
        spend_storage(_REVIEW_BYTES_A_PLY * len(game.moves))
    return run or queue.start(game, seconds, owner())


@blueprint.post("/review")
def review() -> Response:
    paste, fields = _read()
    spend("checks")
    seconds = _seconds(fields, USUAL_SECONDS)
    checks = services().pools.checks
    game = checks.run(caller(), reviews.game_in, paste)

    def chunks() -> Iterator[bytes]:
        run = start_review(game, seconds) if game else None
        while run and not run.wait(_QUIET_SECONDS):
            yield b"\n"  # So that no proxy gives up. JSON allows it.
        yield checks.run(caller(), reviews.report, paste, run.body if run else None)

    return unbuffered(chunks(), "application/json")
