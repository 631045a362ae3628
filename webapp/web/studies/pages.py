"""A study's page and its download, the visitor's list, and what the page's script saves."""

import msgspec
from flask import Blueprint, Response, render_template, request

from webapp.jobs import studies
from webapp.jobs.replies import StudyAccess
from webapp.jobs.request_bodies import Contents
from webapp.store.packed import PackedBook
from webapp.store.studies import Heading
from webapp.text.search import matches
from webapp.web.analysis import page as analysis_page
from webapp.web.analysis import pastes
from webapp.web.http.bodies import download, json_response, whole_number
from webapp.web.http.callers import caller
from webapp.web.http.visitors import language, spend, visitor
from webapp.web.services import services, store
from webapp.web.studies import access

blueprint = Blueprint("studies", __name__)


def _access_to(study: Heading) -> StudyAccess:
    return StudyAccess(study.id, study.practice_id, study.revision, study.owner == visitor())


@blueprint.app_template_global()
def study_for_script(study: Heading) -> object:
    return msgspec.to_builtins(_access_to(study))


def _count_matches(study: Heading, query: str, result: str) -> int:
    if not result and matches(query, [study.title]):
        return study.length
    if not (found := store().studies.load(study.id)):
        return 0
    asking = caller(len(found[1]))
    return services().pools.checks.run(asking, studies.count_matches, found[1], query, result)


@blueprint.get("/studies")
def mine() -> str:
    """Each with how many of its positions and games match the search."""
    spend("histories")
    query = request.args.get("q", "")
    result = request.args.get("result", "")
    owned = store().studies.owned_by(visitor())
    found = [(each, count) for each in owned if (count := _count_matches(each, query, result))]
    return render_template(
        "studies.html", found=found, has_any=bool(owned), query=query, result=result
    )


@blueprint.get("/s/<study_id>")
def page(study_id: str) -> Response:
    spend("checks")
    heading, stored = access.require_study(study_id)
    wanted = analysis_page.wanted_in(request.args)
    asking = caller(len(stored))
    found = services().pools.checks.run(asking, studies.examine, stored, wanted)
    return analysis_page.show(Contents(None, False, {}), found, study=heading)


@blueprint.get("/s/<study_id>/download")
def file(study_id: str) -> Response:
    spend("checks")
    _, stored = access.require_study(study_id)
    asker = caller(len(stored))
    body = services().pools.checks.run(asker, studies.as_file, stored, language())
    return download(body, f"qipan-{study_id}.pgn")


def _sent_book(stored: bytes | None = None) -> PackedBook:
    return services().pools.checks.run(caller(), studies.pack_edited, pastes.large_body(), stored)


@blueprint.post("/studies")
def create() -> Response:
    spend("studies")
    heading = access.create(_sent_book())
    return json_response(_access_to(heading), 201)


@blueprint.post("/s/<study_id>")
def replace(study_id: str) -> Response:
    spend("saves")
    revision = whole_number(request.args, "revision") or 0
    book = _sent_book(access.require_own_study(study_id)[1])
    return json_response({"revision": access.replace(study_id, revision, book)})
