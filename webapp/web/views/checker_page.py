"""The checker's page, and what its script asks for."""

from urllib.parse import urlencode

from flask import Blueprint, Response, render_template, request
from werkzeug.datastructures import ImmutableMultiDict

from webapp.checker.checking import require_options
from webapp.checker.finding import GAME_NAMES, MAX_BYTES
from webapp.checker.study import Line
from webapp.checker.verdicts import VERDICTS
from webapp.text import ExplainedError, msg
from webapp.web import jobs
from webapp.web.bodies import (
    download,
    is_large,
    json_body,
    json_response,
    room_for_paste,
    whole_number,
)
from webapp.web.errors import as_problem
from webapp.web.examples import EXAMPLES
from webapp.web.problems import Problem
from webapp.web.services import services
from webapp.web.visitors import language, notation, spend
from webapp.workers.pool import JobFailed, PoolFull

blueprint = Blueprint("checker_page", __name__, url_prefix="/check")
_LONGEST_LINK = 7000  # A request line ends at 8 kB.


@blueprint.app_template_global()
def check_link(text: str, k: int | None = None) -> str | None:
    if len(text) > _LONGEST_LINK:
        return None
    link = "/check?" + urlencode({"text": text} | ({"k": str(k)} if k else {}), safe="/")
    return link if len(link) <= _LONGEST_LINK else None


@blueprint.context_processor
def _names() -> dict[str, object]:
    return {"GAME_NAMES": GAME_NAMES, "VERDICTS": VERDICTS, "MAX_BYTES": MAX_BYTES}


def _paste() -> jobs.Paste | None:
    if request.mimetype == "application/x-www-form-urlencoded" and is_large():
        # Unquoting megabytes here would hold up every game for seconds.
        pairs = services().pools.checks.run(jobs.DEADLINE, jobs.parse_form, request.get_data())
        request.form, request.files = ImmutableMultiDict(pairs), ImmutableMultiDict()
    fields, upload = request.values, request.files.get("file")
    data: str | bytes | None = upload.read() if upload and upload.filename else fields.get("text")
    game, k = fields.get("game") or None, whole_number(fields, "k", msg("The run length"))
    require_options(game, k)
    return None if data is None else jobs.Paste(data, game, k, language())


@blueprint.route("", methods=["GET", "POST"])
def page() -> tuple[str, int, dict[str, str]]:
    found, problem = None, None
    with room_for_paste():
        try:
            if paste := _paste():
                spend("checks")
                item, sheet = (whole_number(request.values, name) for name in ("item", "sheet"))
                found = services().pools.checks.run(
                    jobs.DEADLINE, jobs.examine, paste, item, sheet or 1
                )
        except (ExplainedError, PoolFull, JobFailed) as error:
            if request.accept_mimetypes.best == "application/json":
                raise
            problem = as_problem(error)  # Shown on this page, so that the text stays in its box.
        text = found.text if found and found.text is not None else request.values.get("text", "")
        html = render_template(
            "check.html", text=text, found=found, problem=problem, examples=EXAMPLES
        )
    retry = {"Retry-After": str(problem.retry_after)} if problem and problem.retry_after else {}
    return html, problem.status if problem else 200, retry


@blueprint.post("/line")
def line() -> Response:
    asked = json_body(Line)
    require_options(asked.game, asked.k)
    spend("checks")
    study = services().pools.checks.run(jobs.DEADLINE, jobs.explore, asked, language())
    if isinstance(study, str):
        return json_response({"refusal": study})
    return json_response({"html": render_template("check/followed.html", study=study)})


@blueprint.post("/download")
def save() -> Response:
    spend("checks")
    with room_for_paste():
        paste, as_picture = _paste(), request.values.get("as") == "picture"
        pool = services().pools.checks
        file = paste and pool.run(jobs.DEADLINE, jobs.export, paste, notation(), as_picture)
    if not file:
        raise Problem(400, "bad_request", msg("There is no position to download."))
    return download(*file)
