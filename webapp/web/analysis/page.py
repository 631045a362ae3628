"""The Analysis page, which shows a result without a script too."""

from collections.abc import Mapping

from flask import Blueprint, Response, render_template, request

from webapp.checker.report import VERDICTS
from webapp.formats.decoding import ENCODINGS
from webapp.jobs import exports, plain_page
from webapp.jobs.links import check_link
from webapp.jobs.request_bodies import Contents
from webapp.paste.options import MAX_BYTES
from webapp.store.studies import Heading
from webapp.text import ExplainedError
from webapp.web.analysis import pastes
from webapp.web.analysis.examples import examples
from webapp.web.http.bodies import download, wants_json, whole_number
from webapp.web.http.callers import caller
from webapp.web.http.errors import HttpError, as_http_error
from webapp.web.http.visitors import language, notation, spend
from webapp.web.services import services
from webapp.workers.pool import JobFailed, PoolFull

blueprint = Blueprint("analysis_page", __name__, url_prefix="/check")
blueprint.add_app_template_global(check_link)
_TEXT_GOES_HERE, _BOOK_GOES_HERE = b"<!--text-->", b"<!--book-->"


def wanted_in(fields: Mapping[str, str]) -> plain_page.Wanted:
    item, sheet = (whole_number(fields, name) for name in ("item", "sheet"))
    return plain_page.Wanted(item, sheet or 1, language(), notation())


def examine(contents: Contents) -> plain_page.Examination | None:
    paste = pastes.paste_in(contents, notation())
    if contents.body is None:
        return None
    return services().pools.checks.run(
        caller(), plain_page.examine, paste, wanted_in(contents.fields)
    )


def show(
    contents: Contents,
    found: plain_page.Examination | None,
    problem: HttpError | None = None,
    study: Heading | None = None,
) -> Response:
    typed = b"" if contents.is_file else contents.body or b""
    text = found.for_box if found else plain_page.for_box(typed)
    html = render_template(
        "check.html",
        fields=contents.fields,
        found=found,
        problem=problem,
        study=study,
        text_left_out=text is None,
        examples=examples(language()),
        VERDICTS=VERDICTS,
        MAX_BYTES=MAX_BYTES,
        ENCODINGS=ENCODINGS,
    )
    # Workers have escaped both, and neither can hold the other's mark.
    body = html.encode().replace(_TEXT_GOES_HERE, text or b"", 1)
    body = body.replace(_BOOK_GOES_HERE, (found and found.script_json) or b"null", 1)
    response = Response(body, mimetype="text/html")
    return problem.stamp(response) if problem else response


@blueprint.route("", methods=["GET", "POST"])
def page() -> Response:
    contents = Contents(None, False, {})
    try:
        contents = pastes.from_page()
        if request.method == "POST" or contents.body is not None:
            spend("checks")
        return show(contents, examine(contents))
    except (ExplainedError, PoolFull, JobFailed) as error:
        if wants_json():
            raise
        return show(contents, None, as_http_error(error))  # So that the text stays in its box.


@blueprint.post("/download")
def file() -> Response:
    spend("checks")
    contents = pastes.from_page()
    job = pastes.paste_in(contents, notation()), contents.fields.get("as")
    return download(*services().pools.checks.run(caller(), exports.from_paste, *job))
