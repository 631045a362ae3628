"""Reviews a game once, and words the result for each person who asks."""

import zlib
from itertools import count

import msgspec

from webapp.analysis.chart import Chart, chart_of
from webapp.analysis.game_review import unjudged_stones
from webapp.analysis.move_review import MoveReview
from webapp.checker.reviewing import NO_MOVES, report_review, review_moves
from webapp.engines.evaluation import BUILT_IN
from webapp.engines.registry import NO_ENGINE
from webapp.jobs.reading import Paste
from webapp.jobs.searches import only_item
from webapp.records.flat import Place
from webapp.text import ExplainedError, msg
from webapp.workers.current_job import report_progress, resources, unhurried

FORMAT = 4  # Of a kept review. Raise it when `MoveReview` changes, or the engine gets stronger.
LONGEST_REVIEW, MOST_SECONDS = 600, 26  # Plies, and the work for all of them.


def game_in(paste: Paste) -> Place | None:
    """None if it has no move to review."""
    record = only_item(paste)
    return Place.of(record, record.moves) if record.root.children else None


def seconds_for_each_move(game: Place, asked: float) -> float:
    if not game.moves:
        raise ExplainedError(NO_MOVES)
    if len(game.moves) > LONGEST_REVIEW:
        said = msg("This game has over {most} plies. Use “qipan review”.", most=LONGEST_REVIEW)
        raise ExplainedError(said)
    return min(asked, MOST_SECONDS / (len(game.moves) + 1))


def require_playable(game: Place) -> None:
    """So that what cannot be reviewed is refused at once, and never waits in the queue."""
    if not game.record().variant.engine:
        raise ExplainedError(NO_ENGINE)


def review(game: Place, seconds: float) -> tuple[bytes, bool]:
    """Reports the share that is done. It is fit to keep unless the operator's engine failed."""
    record = game.record()
    done = count(1)

    def on_move() -> None:
        report_progress(next(done) / len(game.moves))

    reviewed = review_moves(record, seconds, unhurried(), on_move)
    wants_other = resources().engine.outside and record.variant.engine == "xiangqi"
    fell_back = wants_other and any(each.before.engine == BUILT_IN for each in reviewed)
    return zlib.compress(msgspec.json.encode((seconds, reviewed))), not fell_back


def _unpack(stored: bytes) -> tuple[float, list[MoveReview]]:
    return msgspec.json.decode(zlib.decompress(stored), type=tuple[float, list[MoveReview]])


def _excused(reviews: list[MoveReview], swap2_tag: str) -> list[MoveReview]:
    """A kept review is of the moves alone, so it has judged the stones of a swap2 opening."""
    unjudged = unjudged_stones(swap2_tag)
    return [each._replace(loss=0) for each in reviews[:unjudged]] + reviews[unjudged:]


def chart(game: Place, stored: bytes, swap2_tag: str) -> Chart:
    return chart_of(game.record(), _excused(_unpack(stored)[1], swap2_tag))


def report(paste: Paste, stored: bytes | None) -> bytes:
    seconds, reviews = _unpack(stored) if stored else (0, [])
    record = only_item(paste)
    reviews = _excused(reviews, record.tags.get("Swap2", ""))
    return msgspec.json.encode(report_review(record, reviews, seconds, paste.language))
