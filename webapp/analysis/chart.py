"""A review as the page draws it: a point for each position, and words for each slip."""

from msgspec import Struct

from webapp.analysis.move_review import MoveReview, expected_points
from webapp.analysis.reasons.explaining import Reason
from webapp.analysis.reasons.reviews import Explained, explain_review
from webapp.analysis.sentences import describe_standing
from webapp.analysis.summary import accuracy, moments
from webapp.games.variant import Spelling
from webapp.records.record import Record
from webapp.text import Renderings, msg, render_all

_PLIES_KEPT = 8


class ShownReason(Struct):
    code: str
    message: Renderings
    cells: list[str]
    line: list[str]
    spellings: list[Spelling]

    @classmethod
    def of(cls, reason: Reason, spellings: list[Spelling]) -> "ShownReason":
        return cls(reason.code, render_all(reason.message), reason.cells, reason.line, spellings)


class Slip(Struct):
    ply: int
    side: str
    judgement: str | None  # None for a move that is only remarked on.
    loss: float
    reason: ShownReason
    effect: list[Renderings]
    advice: Renderings
    line: list[str]  # From the better move on.
    spellings: list[Spelling]


class Chart(Struct):
    points: list[float]  # What the first side can expect, from the start on.
    slips: list[Slip]
    accuracy: dict[str, int]
    moments: list[int]  # Plies.


def chart_of(record: Record, reviews: list[MoveReview]) -> Chart:
    def for_first_side(points: float, side: str) -> float:
        return round(points if side == record.variant.sides[0] else 1 - points, 3)

    first = reviews[0]
    points = [for_first_side(expected_points(first.before), first.side)]
    points += [for_first_side(1 - expected_points(each.after), each.side) for each in reviews]
    explained = explain_review(record, reviews)
    slips = [_slip(reviews[ply - 1], why, record) for ply, why in explained.items()]
    return Chart(points, slips, accuracy(reviews), [each.ply for each in moments(reviews)])


def _slip(review: MoveReview, why: Explained, record: Record) -> Slip:
    moves, before = review.before.lines[0]
    effect = []
    if review.judgement and before is not None and review.score is not None:
        names = [*map(record.variant.side_name, (review.side, record.variant.other(review.side)))]
        was, now = (describe_standing(score, *names) for score in (before, review.score))
        if was != now:
            effect.append(msg("The game went from {before} to {after}.", before=was, after=now))
        elif before < 0:
            effect.append(msg("The game was already {after}, and is now more so.", after=now))
        else:
            effect.append(msg("The game is still {after}, but less so.", after=now))
    if review.remark and not why.reasons[0].code.endswith("_win"):
        effect.append(review.remark)
    return Slip(
        review.ply,
        review.side,
        review.judgement,
        round(review.loss, 3),
        ShownReason.of(why.reasons[0], why.spellings),
        [*map(render_all, effect)],
        render_all(msg("{move} was better.", move=review.best)),
        moves[:_PLIES_KEPT],
        review.line_spellings[:_PLIES_KEPT],
    )
