"""A review as the page draws it: a point for each position, and words for each slip."""

from msgspec import Struct

from webapp.analysis.move_review import MoveReview, expected_points
from webapp.analysis.sentences import describe_standing
from webapp.games.variant import Spelling
from webapp.records.record import Record
from webapp.text import Renderings, msg, render_all

_PLIES_KEPT = 8


class Slip(Struct):
    ply: int
    side: str
    judgement: str | None  # None for a move that is only remarked on.
    loss: float
    effect: list[Renderings]
    advice: Renderings  # Apart, so that a second try does not give it away.
    line: list[str]
    spellings: list[Spelling]


class Chart(Struct):
    points: list[float]  # What the first side can expect, from the start on.
    slips: list[Slip]


def chart_of(record: Record, reviews: list[MoveReview]) -> Chart:
    def for_first_side(points: float, side: str) -> float:
        return round(points if side == record.variant.sides[0] else 1 - points, 3)

    first = reviews[0]
    points = [for_first_side(expected_points(first.before), first.side)]
    points += [for_first_side(1 - expected_points(each.after), each.side) for each in reviews]
    slips = [_slip(each, record) for each in reviews if each.judgement or each.remark]
    return Chart(points, slips)


def _slip(review: MoveReview, record: Record) -> Slip:
    moves, before = review.before.lines[0]
    effect = [review.remark] if review.remark else []
    if review.judgement and before is not None and review.score is not None:
        names = [*map(record.variant.side_name, (review.side, record.variant.other(review.side)))]
        was, now = (describe_standing(score, *names) for score in (before, review.score))
        said = msg("The game went from {before} to {after}.", before=was, after=now)
        effect.insert(0, said if was != now else msg("The game was still {after}.", after=now))
    return Slip(
        review.ply,
        review.side,
        review.judgement,
        round(review.loss, 3),
        [*map(render_all, effect)],
        render_all(msg("{move} was better.", move=review.best)),
        moves[:_PLIES_KEPT],
        review.line_spellings[:_PLIES_KEPT],
    )
