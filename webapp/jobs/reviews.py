"""Reviews a game once, and words the result for each person who asks."""

import zlib
from dataclasses import replace
from itertools import count

import msgspec

from webapp.analysis.chart import Chart, chart_of
from webapp.checker.places import Place
from webapp.checker.reviewing import Reviewed, review_moves, review_report
from webapp.engines.limits import never
from webapp.jobs.reading import Paste
from webapp.jobs.searches import only_item
from webapp.text import ExplainedError, msg
from webapp.workers.current_job import report_progress, resources

LONGEST_REVIEW, MOST_SECONDS = 600, 26  # Plies, and the work for all of them.


def game_in(paste: Paste) -> Place | None:
    """None if it has no move to review."""
    checked = only_item(paste)
    if not ((record := checked.document.record) and checked.path):
        return None
    moves = tuple(record.moves_to(checked.path))
    return Place(record.game, record.setup.position or "", record.setup.k, moves)


def seconds_for_each_move(game: Place, asked: float) -> float:
    if not game.moves:
        raise ExplainedError(msg("There are no moves to review."))
    if len(game.moves) > LONGEST_REVIEW:
        said = msg("This game has over {most} plies. Use “qipan review”.", most=LONGEST_REVIEW)
        raise ExplainedError(said)
    return min(asked, MOST_SECONDS / (len(game.moves) + 1))


def require_playable(game: Place) -> None:
    """So that what cannot be reviewed is refused at once, and never waits in the queue."""
    game.check()


def review(game: Place, seconds: float) -> bytes:
    """Reports the share that is done."""
    record, done = game.check().document.record, count(1)
    assert record

    def on_move() -> None:
        report_progress(next(done) / len(game.moves))

    reviewed = review_moves(record, seconds, replace(resources(), should_stop=never), on_move)
    return zlib.compress(msgspec.json.encode(reviewed))


def _unpack(stored: bytes) -> Reviewed:
    return msgspec.json.decode(zlib.decompress(stored), type=Reviewed)


def chart(game: Place, stored: bytes) -> Chart:
    record = game.check().document.record
    assert record
    return chart_of(record, _unpack(stored).moves)


def report(paste: Paste, stored: bytes | None) -> bytes:
    reviewed = _unpack(stored) if stored else None
    return msgspec.json.encode(review_report(only_item(paste), reviewed, paste.language))
