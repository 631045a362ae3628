"""The checker's searches for the web app."""

import msgspec

from webapp.analysis.deepening import EFFORTS, assess, deepen
from webapp.checker.analysing import analysis_of
from webapp.checker.checking import Checked
from webapp.checker.places import Place
from webapp.checker.solving import solution_of
from webapp.jobs.reading import Paste
from webapp.text import ExplainedError, msg
from webapp.workers.current_job import report_progress, resources


def only_item(paste: Paste) -> Checked:
    found = paste.read()
    if len(found.items) > 1:
        raise ExplainedError(msg("The input holds several positions. Send one at a time."))
    return Checked.of(found.load(0))


def solution(paste: Paste, seconds: float) -> bytes:
    return msgspec.json.encode(solution_of(only_item(paste), seconds, paste.language, resources()))


def analysis(paste: Paste, seconds: float, lines: int) -> bytes:
    made = analysis_of(only_item(paste), seconds, lines, paste.language, resources())
    return msgspec.json.encode(made)


def assessments(place: Place, effort: str, language: str) -> None:
    checked = place.check()
    for found in deepen(checked, EFFORTS.get(effort, EFFORTS["usual"]), resources()):
        report_progress(assess(checked, found, language))
