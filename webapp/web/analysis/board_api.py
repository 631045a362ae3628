"""What the analysis board's script asks for. None of it is public."""

from collections.abc import Iterator
from typing import Annotated

import msgspec
from flask import Blueprint, Response, request

from webapp.checker.reviewing import USUAL_SECONDS
from webapp.jobs import board, exports, reading, reviews, searches
from webapp.jobs.replies import ReviewNews
from webapp.records.flat import Place
from webapp.usecases.answers import find_answers
from webapp.web.analysis import pastes
from webapp.web.analysis.api import start_review
from webapp.web.http.bodies import download, json_body, json_response
from webapp.web.http.callers import caller, context, owner
from webapp.web.http.streams import progress_of, stream
from webapp.web.http.visitors import language, notation, spend
from webapp.web.services import services

blueprint = Blueprint("board_api", __name__, url_prefix="/check")
_NEWS_SECONDS = 0.3


class _Problems(msgspec.Struct):
    problems: Annotated[list[Place], msgspec.Meta(max_length=20)]
    study: str | None = None


_QUESTIONS = {
    "position": board.position,
    "move": board.move,
    "mended": board.mended,
    "spellings": board.spellings,
    "outlines": board.outlines,
}


@blueprint.post("/read")
def read() -> Response:
    spend("checks")
    paste = pastes.paste_in(pastes.from_page())
    return json_response(services().pools.checks.run(caller(), reading.read_book, paste))


@blueprint.post(f"/<any({', '.join(_QUESTIONS)}):question>")
def ask(question: str) -> Response:
    spend("steps" if question in ("position", "move") else "checks")
    job = pastes.large_body(), language(), notation()
    return json_response(services().pools.checks.run(caller(), _QUESTIONS[question], *job))


@blueprint.post("/export")
def export() -> Response:
    spend("checks")
    job = pastes.large_body(), language(), notation()
    return download(*services().pools.checks.run(caller(), exports.from_items, *job))


@blueprint.post("/link")
def link() -> Response:
    spend("checks")
    body = pastes.large_body()
    pool = services().pools.checks
    return json_response({"link": pool.run(caller(), exports.link_to_items, body)})


@blueprint.post("/assess")
def assess() -> Response:
    spend("analyses")
    job = json_body(Place), request.args.get("effort", ""), language()
    return stream(progress_of(services().pools.solves, searches.assessments, *job))


@blueprint.post("/threat")
def threat() -> Response:
    spend("analyses")
    return json_response(services().pools.solves.run(caller(), searches.threat, json_body(Place)))


@blueprint.post("/answers")
def answers() -> Response:
    """To some problems, in order. What is proved is kept with their study."""
    spend("analyses")
    asked = json_body(_Problems)
    return stream(find_answers(context(), asked.problems, asked.study))


@blueprint.post("/review")
def review() -> Response:
    """Its place in the queue, or the share that is done, and at last its chart."""
    spend("checks")
    game = json_body(Place)
    swap2 = request.args.get("swap2", "")
    services().pools.checks.run(caller(), reviews.require_playable, game)

    def news() -> Iterator[object]:
        run = start_review(game, USUAL_SECONDS)
        while not run.wait(_NEWS_SECONDS):
            yield ReviewNews(run.share, services().reviews.queue_position(run))
        chart = services().pools.checks.run(caller(), reviews.chart, game, run.body, swap2)
        yield ReviewNews(1, chart=chart)

    return stream(news())


@blueprint.post("/stop-review")
def stop_review() -> Response:
    spend("steps")
    services().reviews.withdraw(json_body(Place), USUAL_SECONDS, owner())
    return json_response({})
