"""The JSON API for studies."""

from flask import Blueprint, Response

from webapp.jobs import studies
from webapp.store.studies import Heading
from webapp.web.analysis import pastes
from webapp.web.http.bodies import json_response
from webapp.web.http.callers import caller
from webapp.web.http.visitors import language, spend
from webapp.web.services import services, store
from webapp.web.studies import access

blueprint = Blueprint("studies_api", __name__, url_prefix="/api/studies")


def _reports(study: Heading, stored: bytes) -> bytes:
    asking = caller(len(stored))
    known = {"id": study.id, "practice_id": study.practice_id}
    return services().pools.checks.run(asking, studies.reports, stored, known, language())


@blueprint.post("")
def create() -> Response:
    spend("studies")
    contents = pastes.from_program()
    job = pastes.paste_in(contents), contents.fields.get("title", "")
    packed = services().pools.checks.run(caller(), studies.pack_paste, *job)
    study = access.create(packed)
    response = json_response(_reports(study, packed.book), 201)
    response.location = f"/api/studies/{study.id}"
    return response


@blueprint.get("/<study_id>")
def read(study_id: str) -> Response:
    spend("checks")
    return json_response(_reports(*access.require_study(study_id)))


@blueprint.delete("/<study_id>")
def delete(study_id: str) -> Response:
    spend("saves")
    store().studies.delete(access.require_own_study(study_id)[0])
    return Response(status=204)
