"""Reviews a game: a score for every move, and a judgement of those that threw chances away."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from webapp.analysis.move_review import LEAST_LOSS, MoveReview, expected_points
from webapp.checker.adapters import ADAPTERS
from webapp.checker.checking import Checked, check_each, require_language, require_seconds
from webapp.checker.report import Review
from webapp.checker.spelling import spell_line
from webapp.engines.analysts import ANALYSTS
from webapp.engines.estimates import Findings
from webapp.engines.limits import Limit
from webapp.engines.proof import Proof
from webapp.engines.resources import Resources
from webapp.engines.xiangqi.uci.command import EngineCommand
from webapp.games.protocol import Setup
from webapp.games.registry import GAMES
from webapp.records.tree import Record
from webapp.text import Message, Notated, msg

USUAL_SECONDS = 0.25  # Of work, for each move.
_SECOND_LOOK = 0.5  # Of the time. The engine has just searched that line.


class Reviewed(NamedTuple):
    seconds: float
    moves: list[MoveReview]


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
) -> list[Review]:
    """Judge each move of each game in an input, searching it for about `seconds`."""
    require_seconds(seconds)
    resources = Resources(EngineCommand.of(engine, engine_options))
    language, found = require_language(language), check_each(text, game, k, encoding)
    return [review_of(each, seconds, language, resources) for each in found]


def review_of(
    checked: Checked,
    seconds: float,
    language: str,
    resources: Resources,
    on_move: Callable[[], None] = lambda: None,
    notation: str = "iccs",
) -> Review:
    """A record that has an illegal move is reviewed up to it."""
    record = checked.document.record
    reviewed = (
        review_moves(record, seconds, resources, on_move) if record and checked.path else None
    )
    return review_report(checked, reviewed, language, notation)


def review_moves(
    record: Record, seconds: float, resources: Resources, on_move: Callable[[], None]
) -> Reviewed:
    reviewer, reviews = Reviewer(record, record.moves_to(record.main_line), seconds, resources), []
    while reviewer.moves:
        reviews.append(reviewer.take_back())
        on_move()
    return Reviewed(seconds, reviews[::-1])


def review_report(
    checked: Checked, reviewed: Reviewed | None, language: str, notation: str = "iccs"
) -> Review:
    record, judged = checked.document.record, checked.judgement
    result = Review(game=checked.document.game, faults=checked.said_faults(language))
    if not (record and judged and judged.outcome):
        return result
    if not reviewed:
        result.start = judged.position
        result.summary = [msg("There are no moves to review.").render(language)]
        return result
    result.seconds, reviews = reviewed
    result.start, result.engine = judged.start, reviews[0].info.engine
    result.moves = [each.reported(language) for each in reviews]
    result.summary = [each.render(language, notation) for each in _summarise(record, reviews)]
    return result


class Reviewer:
    """Goes from the last move to the first, so that the engine knows what each led to."""

    def __init__(self, record: Record, moves: list[str], seconds: float, resources: Resources):
        self.record, self.moves, self.seconds = record, moves, seconds
        self._resources = resources.building_up_to(0)
        self._play = GAMES[record.game].begin(record.setup)
        for move in moves:
            self._play.push(move)
        self._after = self._result() or self._search(moves)

    def _search(self, moves: list[str], share: float = 1) -> Findings:
        analyst = ANALYSTS[self.record.game]
        position = analyst.position_after(self.record.setup, moves)
        return analyst.analyse(position, Limit.work(share * self.seconds), 1, self._resources)

    def _result(self) -> Findings | None:
        outcome, mover = self._play.outcome(), self._play.to_move
        if not outcome.over:
            return None
        value = "draw" if not outcome.winner else "win" if outcome.winner == mover else "loss"
        return Findings(Proof(value, 0))

    def _after_best(self, best: str) -> Findings:
        self._play.push(best)
        found = self._result() or self._search([*self.moves, best], _SECOND_LOOK)
        self._play.pop()
        return found

    def take_back(self) -> MoveReview:
        move, after = self.moves.pop(), self._after
        self._play.pop()
        self._after = before = self._search(self.moves)
        proof, info = before.proof, before.info
        assert info, "a move was played here"
        is_best = move == info.best or move in proof.keys
        loss = 0 if is_best else expected_points(before) - (1 - expected_points(after))
        if loss >= LEAST_LOSS and proof.value == "unknown":
            # The move was searched a ply deeper than the best one, which gets that look too.
            loss = min(loss, expected_points(after) - expected_points(self._after_best(info.best)))
        here = Setup(self._play.position, k=self.record.setup.k)
        spell = partial(spell_line, self.record.game, here)
        spellings = next(iter(spell([move])), {}), spell(info.lines[0].moves)
        ply, side = len(self.moves) + 1, self._play.to_move
        return MoveReview(ply, side, move, proof, info, after, loss, *spellings)


def _summarise(record: Record, reviews: list[MoveReview]) -> list[Message]:
    sentences, side_name = [], partial(GAMES[record.game].side_name, setup=record.setup)
    worst = max(reviews, key=lambda each: each.loss)
    if worst.judgement:
        sentences.append(
            msg(
                "The costliest move was {side}'s {move}, at move {number}. {best} was better.",
                side=side_name(worst.side),
                move=Notated(worst.move, worst.spelling),
                number=ADAPTERS[record.game].move_number(record.setup, worst.ply),
                best=worst.best,
            )
        )
    elif not any(each.remark for each in reviews):
        sentences.append(msg("No mistake was found."))
    for first in reviews[:2] if worst.judgement else []:
        counts = Counter(each.judgement for each in reviews if each.side == first.side)
        sentences.append(
            msg(
                "{side}: inaccuracies {small}, mistakes {middling}, blunders {large}.",
                side=side_name(first.side),
                small=counts["inaccuracy"],
                middling=counts["mistake"],
                large=counts["blunder"],
            )
        )
    if any(each.proof.value == "unknown" for each in reviews):
        sentences.append(msg("Where no forced win is named, a judgement is an estimate."))
    return sentences
