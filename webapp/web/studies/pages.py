"""A study's page and its download, the visitor's list, and what the page's script saves."""

from flask import Blueprint, Response, render_template, request

from webapp.jobs import studies
from webapp.jobs.request_bodies import Contents
from webapp.store.packed import PackedBook
from webapp.store.studies import Heading
from webapp.web.analysis import page as checker_page
from webapp.web.analysis import pastes
from webapp.web.http.bodies import download, json_response, whole_number
from webapp.web.http.callers import caller
from webapp.web.http.visitors import spend, visitor
from webapp.web.services import services
from webapp.web.studies import access

blueprint = Blueprint("studies", __name__)


@blueprint.app_template_global("study_for_script")
def for_script(study: Heading) -> dict[str, object]:
    ids = {"id": study.id, "practiceId": study.practice_id}
    return {**ids, "revision": study.revision, "isMine": study.owner == visitor()}


@blueprint.get("/studies")
def mine() -> str:
    spend("histories")
    return render_template("studies.html", studies=access.store().owned_by(visitor()))


@blueprint.get("/s/<study_id>")
def page(study_id: str) -> Response:
    spend("checks")
    heading, stored = access.require_study(study_id)
    wanted, asking = checker_page.wanted_in(request.args), caller()._replace(size=len(stored))
    found = services().pools.checks.run(asking, studies.examine, stored, wanted)
    return checker_page.show(Contents(None, False, {}), found, study=heading)


@blueprint.get("/s/<study_id>/download")
def file(study_id: str) -> Response:
    spend("checks")
    _, stored = access.require_study(study_id)
    body = services().pools.checks.run(caller()._replace(size=len(stored)), studies.as_file, stored)
    return download(body, f"qipan-{study_id}.pgn")


def _sent_book() -> PackedBook:
    return services().pools.checks.run(caller(), studies.pack_edited, pastes.large_body())


@blueprint.post("/studies")
def create() -> Response:
    spend("studies")
    heading = access.create(_sent_book())
    return json_response(for_script(heading), 201)


@blueprint.post("/s/<study_id>")
def replace(study_id: str) -> Response:
    spend("saves")
    revision = whole_number(request.args, "revision") or 0
    return json_response({"revision": access.replace(study_id, revision, _sent_book())})
