"""The reasons for a review's marked moves."""

from typing import NamedTuple

from webapp.analysis.move_review import MoveReview
from webapp.analysis.reasons.explaining import PLIES_OF_AN_IDEA, Explainer, Reason
from webapp.games.variant import Spelling
from webapp.records.record import Record


class Explained(NamedTuple):
    reasons: list[Reason]
    spellings: list[Spelling]  # Of the first reason's line.
    refutation: list[str]


def explain_review(record: Record, reviews: list[MoveReview]) -> dict[int, Explained]:
    """By ply, for each move that has a judgement or a remark."""
    play = record.variant.begin(record.start)
    explained = {}
    for each in reviews:
        if each.judgement or each.remark:
            reasons = Explainer(record.variant, play).mistake(each.move, each.before, each.after)
            replies = [reason.line[1:] for reason in reasons if reason.line[0] == each.move]
            idea = [move for line in each.after.lines for move in line.moves[:PLIES_OF_AN_IDEA]]
            refutation = max(replies, key=len, default=idea)
            explained[each.ply] = Explained(reasons, play.spell_line(reasons[0].line), refutation)
        play.push(each.move)
    return explained
