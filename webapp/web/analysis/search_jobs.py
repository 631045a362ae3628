"""The checker's searches for the web app. They run in worker processes, so they import no Flask."""

import msgspec

from webapp.checker.analysing import analysis_of
from webapp.checker.checking import Checked
from webapp.checker.reviewing import review_of
from webapp.checker.solving import solution_of
from webapp.text import ExplainedError, msg
from webapp.web.analysis.jobs import Paste
from webapp.workers.current_job import resources

LONGEST_REVIEW, MOST_REVIEW_SECONDS = 600, 35  # Plies, and seconds for all of them.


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


def review(paste: Paste, seconds: float) -> bytes:
    checked = _only_item(paste)
    if len(checked.path) > LONGEST_REVIEW:
        said = msg("This game has over {most} plies. Use “qipan review”.", most=LONGEST_REVIEW)
        raise ExplainedError(said)
    seconds = min(seconds, MOST_REVIEW_SECONDS / (len(checked.path) + 1))
    return msgspec.json.encode(review_of(checked, seconds, paste.language, resources()))
