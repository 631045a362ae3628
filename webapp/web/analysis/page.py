"""The checker's page, and what its script asks for."""

from urllib.parse import urlencode

from flask import Blueprint, Response, render_template, request

from webapp.checker.adapters import ADAPTERS
from webapp.checker.checking import read_options
from webapp.checker.report import VERDICTS
from webapp.formats.decoding import ENCODINGS
from webapp.formats.detection import MAX_BYTES
from webapp.formats.tictactoe.item import BOARD_FORMATS
from webapp.games.registry import GAME_NAMES, GAMES
from webapp.text import ExplainedError
from webapp.web.analysis import jobs, pastes
from webapp.web.analysis.examples import examples
from webapp.web.http.bodies import download, json_body, json_response, wants_json, whole_number
from webapp.web.http.callers import caller
from webapp.web.http.errors import as_problem
from webapp.web.http.request_bodies import Contents
from webapp.web.http.visitors import language, notation, spend
from webapp.web.services import services
from webapp.workers.pool import JobFailed, PoolFull

blueprint = Blueprint("checker_page", __name__, url_prefix="/check")
_LONGEST_LINK = 7000  # A request line ends at 8 kB.
_TEXT_GOES_HERE = b"<!--text-->"


@blueprint.app_template_global()
def check_link(text: str, k: int | None = None, longest: int = _LONGEST_LINK) -> str | None:
    if len(text) > longest:
        return None
    link = "/check?" + urlencode({"text": text} | ({"k": str(k)} if k else {}), safe="/")
    return link if len(link) <= longest else None


def _sides_of(game: str) -> list[tuple[str, str]]:
    return [(side, GAMES[game].side_name(side).render(language())) for side in GAMES[game].sides]


@blueprint.context_processor
def _names() -> dict[str, object]:
    return {
        "GAME_NAMES": GAME_NAMES,
        "VERDICTS": VERDICTS,
        "MAX_BYTES": MAX_BYTES,
        "BOARD_FORMATS": BOARD_FORMATS,
        "ENCODINGS": ENCODINGS,
        "ADAPTERS": ADAPTERS,
        "sides_of": _sides_of,
    }


def _examine(contents: Contents) -> jobs.Examination | None:
    if contents.body is not None or request.method == "POST":
        spend("checks")
    paste = pastes.paste_in(contents, notation())
    if contents.body is None:
        return None
    item, sheet = (whole_number(contents.fields, name) for name in ("item", "sheet"))
    return services().pools.checks.run(caller(), jobs.examine, paste, item, sheet or 1)


@blueprint.route("", methods=["GET", "POST"])
def page() -> Response:
    contents, found, problem = Contents(None, False, {}), None, None
    try:
        contents = pastes.from_page()
        found = _examine(contents)
    except (ExplainedError, PoolFull, JobFailed) as error:
        if wants_json():
            raise
        problem = as_problem(error)  # Shown on this page, so that the text stays in its box.
    typed = b"" if contents.is_file else contents.body or b""
    text = found.for_box if found else jobs.for_box(typed)
    html = render_template(
        "check.html",
        fields=contents.fields,
        found=found,
        problem=problem,
        text_left_out=text is None,
        examples=examples(language()),
    )
    response = Response(
        html.encode().replace(_TEXT_GOES_HERE, text or b"", 1), mimetype="text/html"
    )
    return problem.stamp(response) if problem else response


@blueprint.post("/line")
def line() -> Response:
    asked = json_body(jobs.Place)
    read_options(asked.game, asked.k)
    spend("checks")
    study = services().pools.checks.run(caller(), jobs.explore, asked, language(), notation())
    if isinstance(study, jobs.Refused):
        return json_response(study._asdict())
    return json_response({"html": render_template("check/position.html", study=study)})


@blueprint.post("/download")
def save() -> Response:
    spend("checks")
    contents = pastes.from_page()
    kind = contents.fields.get("as")
    # Other programs read only ICCS reliably, so another notation has to be asked for.
    written_in = notation() if kind in ("picture", "notation") else "iccs"
    job = pastes.paste_in(contents, written_in), kind == "picture"
    return download(*services().pools.checks.run(caller(), jobs.export, *job))
