"""Reviews a game: a score for every move, and a judgement of those that threw chances away."""

from collections import Counter
from collections.abc import Callable, Mapping

from webapp.analysis.game_review import review_game
from webapp.analysis.move_review import MoveReview
from webapp.analysis.reasons.reviews import Explained, explain_review
from webapp.analysis.summary import accuracy, moments
from webapp.checker.checking import records_in, require_language, require_seconds
from webapp.checker.report import ReportedReason, Review, ReviewedMove
from webapp.checker.reporting import faults_of
from webapp.engines.choice import EngineChoice
from webapp.engines.registry import NO_ENGINE
from webapp.engines.resources import Resources
from webapp.engines.xiangqi.uci.command import EngineCommand
from webapp.records.record import Record
from webapp.text import Message, Notated, msg

NO_MOVES = msg("There are no moves to review.")
USUAL_SECONDS = 0.25  # Of work, for each move.


def review(
    text: str | bytes,
    game: str | None = None,
    k: int | None = None,
    language: str | None = None,
    seconds: float = USUAL_SECONDS,
    *,
    engine: str | None = None,
    engine_options: Mapping[str, object] | None = None,
    encoding: str | None = None,
    rule: str | None = None,
) -> list[Review]:
    """Judge each move of each game in an input, searching it for about `seconds`."""
    require_seconds(seconds)
    resources = Resources(EngineChoice(EngineCommand.of(engine, engine_options)))
    language = require_language(language)
    found = records_in(text, game, k, encoding, rule)
    return [review_of(each, seconds, language, resources) for each in found]


def review_of(
    record: Record,
    seconds: float,
    language: str,
    resources: Resources,
    *,
    on_move: Callable[[], None] = lambda: None,
    notation: str = "iccs",
) -> Review:
    """A record that has an illegal move is reviewed up to it."""
    reviews = review_moves(record, seconds, resources, on_move)
    return report_review(record, reviews, seconds, language, notation)


def review_moves(
    record: Record, seconds: float, resources: Resources, on_move: Callable[[], None]
) -> list[MoveReview]:
    can_review = record.root.children and record.variant.engine
    return review_game(record, seconds, resources, on_move) if can_review else []


def report_review(
    record: Record, reviews: list[MoveReview], seconds: float, language: str, notation: str = "iccs"
) -> Review:
    result = Review(game=record.variant.game or None, faults=faults_of(record, language))
    result.rule = record.variant.rule_name if record.start else None
    if reviews:
        result.start = record.start
        result.seconds = seconds
        result.engine = reviews[0].before.engine
        why = explain_review(record, reviews)
        result.moves = [_reported(each, why.get(each.ply), language, notation) for each in reviews]
        result.accuracy = accuracy(reviews)
        result.moments = [each.ply for each in moments(reviews)]
        result.summary = [each.render(language, notation) for each in _summarise(record, reviews)]
    elif record.judgement.outcome:
        result.start = record.start
        said = NO_ENGINE if record.root.children else NO_MOVES
        result.summary = [said.render(language)]
    return result


def _reported(
    review: MoveReview, why: Explained | None, language: str, notation: str
) -> ReviewedMove:
    reasons = [
        ReportedReason(code, said.render(language, notation), cells, theme, line)
        for code, theme, said, cells, line in (why.reasons if why else ())
    ]
    return ReviewedMove(
        ply=review.ply,
        move=review.move,
        best=review.before.best,
        score=review.score,
        judgement=review.judgement,
        remark=review.remark.render(language) if review.remark else None,
        reasons=reasons,
        refutation=why.refutation if why else [],
        side=review.side,
        best_score=review.before.score,
        line=review.before.lines[0].moves,
        spelling=review.spelling,
        line_spellings=review.line_spellings,
    )


def _named(record: Record, review: MoveReview) -> Message:
    return msg(
        "{side}'s {move} at move {number}",
        side=record.variant.side_name(review.side),
        move=Notated(review.move, review.spelling),
        number=record.variant.move_number(record.start, review.ply),
    )


def _summarise(record: Record, reviews: list[MoveReview]) -> list[Message]:
    sentences = []
    side_name = record.variant.side_name
    worst = max(reviews, key=lambda each: each.loss)
    if worst.judgement:
        sentences.append(
            msg(
                "The costliest move was {side}'s {move}, at move {number}. {best} was better.",
                side=side_name(worst.side),
                move=Notated(worst.move, worst.spelling),
                number=record.variant.move_number(record.start, worst.ply),
                best=worst.best,
            )
        )
    elif not any(each.remark for each in reviews):
        sentences.append(msg("No mistake was found."))
    if len(deciding := moments(reviews)) > 1:
        names = [_named(record, each) for each in deciding]
        sentences.append(msg("The turning points: {moves}.", moves=names))
    for first in reviews[:2]:
        counts = Counter(each.judgement for each in reviews if each.side == first.side)
        sentences.append(
            msg(
                "{side}: accuracy {accuracy}%, inaccuracies {small}, mistakes {middling}, "
                "blunders {large}.",
                side=side_name(first.side),
                accuracy=accuracy(reviews)[first.side],
                small=counts["inaccuracy"],
                middling=counts["mistake"],
                large=counts["blunder"],
            )
        )
    if not all(each.before.is_proved for each in reviews):
        sentences.append(msg("Where no forced win is named, a judgement is an estimate."))
    return sentences
