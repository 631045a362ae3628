"""What the analysis board's script asks for. None of it is public, and none of it is stored."""

from flask import Blueprint, Response, request

from webapp.checker.places import Place
from webapp.web.analysis import board_jobs, export_jobs, jobs, pastes, search_jobs
from webapp.web.http.bodies import download, json_body, json_response
from webapp.web.http.callers import caller
from webapp.web.http.streams import stream
from webapp.web.http.visitors import language, notation, spend
from webapp.web.services import services

blueprint = Blueprint("board_api", __name__, url_prefix="/check")
_QUESTIONS = {
    "position": board_jobs.position,
    "move": board_jobs.move,
    "spellings": board_jobs.spellings,
    "outlines": board_jobs.outlines,
}


@blueprint.post("/read")
def read() -> Response:
    spend("checks")
    paste = pastes.paste_in(pastes.from_page())
    return json_response(services().pools.checks.run(caller(), jobs.read_book, paste))


@blueprint.post(f"/<any({', '.join(_QUESTIONS)}):question>")
def ask(question: str) -> Response:
    spend("steps" if question in ("position", "move") else "checks")
    job = pastes.large_body(), language(), notation()
    return json_response(services().pools.checks.run(caller(), _QUESTIONS[question], *job))


@blueprint.post("/export")
def export() -> Response:
    spend("checks")
    job = pastes.large_body(), language(), notation()
    return download(*services().pools.checks.run(caller(), export_jobs.from_items, *job))


@blueprint.post("/link")
def link() -> Response:
    spend("checks")
    body, pool = pastes.large_body(), services().pools.checks
    return json_response({"link": pool.run(caller(), export_jobs.link_to_items, body)})


@blueprint.post("/assess")
def assess() -> Response:
    spend("analyses")
    job = json_body(Place), request.args.get("effort", ""), language()
    return stream(services().pools.solves, search_jobs.assessments, *job)


@blueprint.post("/review")
def review() -> Response:
    spend("reviews")
    return stream(services().pools.solves, search_jobs.chart, json_body(Place))
