"""The checker's searches for the web app. They run in worker processes, so they import no Flask."""

from itertools import count

import msgspec

from webapp.checker.analysing import analysis_of
from webapp.checker.checking import Checked
from webapp.checker.deepening import EFFORTS, assess, deepen
from webapp.checker.game_chart import chart_of
from webapp.checker.places import Place
from webapp.checker.reviewing import review_of
from webapp.checker.solving import solution_of
from webapp.text import ExplainedError, msg
from webapp.web.analysis.jobs import Paste
from webapp.workers.current_job import report_progress, resources

LONGEST_REVIEW, MOST_REVIEW_SECONDS = 600, 35  # Plies, and seconds for all of them.
_PAGE_REVIEW_SECONDS = 0.2


def _only_item(paste: Paste) -> Checked:
    found = paste.read()
    if len(found.items) > 1:
        raise ExplainedError(msg("The input holds several positions. Send one at a time."))
    return Checked.of(found.load(0))


def solution(paste: Paste, seconds: float) -> bytes:
    return msgspec.json.encode(solution_of(_only_item(paste), seconds, paste.language, resources()))


def analysis(paste: Paste, seconds: float, lines: int) -> bytes:
    made = analysis_of(_only_item(paste), seconds, lines, paste.language, resources())
    return msgspec.json.encode(made)


def _seconds_for_each_move(checked: Checked, asked: float) -> float:
    if len(checked.path) > LONGEST_REVIEW:
        said = msg("This game has over {most} plies. Use “qipan review”.", most=LONGEST_REVIEW)
        raise ExplainedError(said)
    return min(asked, MOST_REVIEW_SECONDS / (len(checked.path) + 1))


def review(paste: Paste, seconds: float) -> bytes:
    checked = _only_item(paste)
    seconds = _seconds_for_each_move(checked, seconds)
    return msgspec.json.encode(review_of(checked, seconds, paste.language, resources()))


def _report(result: object) -> None:
    report_progress(msgspec.json.encode(result))


def chart(place: Place) -> None:
    """Reports the share that is done, and at last the chart."""
    checked, done = place.check(), count(1)
    if not (place.moves and (record := checked.document.record)):
        raise ExplainedError(msg("There are no moves to review."))

    def on_move() -> None:
        _report({"share": next(done) / len(place.moves)})

    seconds = _seconds_for_each_move(checked, _PAGE_REVIEW_SECONDS)
    _report({"share": 1, "chart": chart_of(record, seconds, resources(), on_move)})


def assessments(place: Place, effort: str, language: str) -> None:
    checked = place.check()
    for found in deepen(checked, EFFORTS.get(effort, EFFORTS["usual"]), resources()):
        _report(assess(checked, found, language))
