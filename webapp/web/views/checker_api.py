"""The JSON API for checking and solving."""

from flask import Blueprint, Response, request
from msgspec import Struct

from webapp.checker.checking import require_options
from webapp.checker.finding import MAX_BYTES, TOO_MANY_BYTES
from webapp.text import msg
from webapp.web import jobs
from webapp.web.bodies import json_body, json_response, room_for_paste, whole_number
from webapp.web.problems import Problem
from webapp.web.services import services
from webapp.web.visitors import language, spend

blueprint = Blueprint("checker_api", __name__, url_prefix="/api")
DEFAULT_SECONDS, MOST_SECONDS = 5, 10


class _Asked(Struct):
    text: str
    game: str | None = None
    k: int | None = None
    seconds: float | None = None


def _read() -> tuple[jobs.Paste, float | None]:
    seconds: float | None
    if request.is_json:
        asked = json_body(_Asked)
        paste, seconds = jobs.Paste(asked.text, asked.game, asked.k, language()), asked.seconds
    else:
        game, k = request.args.get("game") or None, whole_number(request.args, "k")
        paste = jobs.Paste(request.get_data(), game, k, language())
        seconds = request.args.get("seconds", 0.0, float) if "seconds" in request.args else None
    require_options(paste.game, paste.k)
    if len(paste.data) > MAX_BYTES:
        raise Problem(413, "too_large", TOO_MANY_BYTES)
    return paste, seconds


@blueprint.post("/check")
def check() -> Response:
    spend("checks")
    with room_for_paste():
        return json_response(services().pools.checks.run(jobs.DEADLINE, jobs.reports, _read()[0]))


@blueprint.post("/solve")
def solve() -> Response:
    spend("solves")
    with room_for_paste():
        paste, seconds = _read()
        if seconds is not None and not seconds > 0:
            raise Problem(400, "bad_request", msg("seconds must be a number above 0."))
        seconds = min(seconds or DEFAULT_SECONDS, MOST_SECONDS)
        answer = services().pools.solves.run(jobs.DEADLINE, jobs.solution, paste, seconds)
    if answer is None:
        said = msg("The input holds several positions. Send one at a time.")
        raise Problem(400, "bad_request", said)
    return json_response(answer)
