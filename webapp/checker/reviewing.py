"""Reviews a game: a score for every move, and a judgement of those that threw chances away."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from webapp.checker.adapters import ADAPTERS
from webapp.checker.checking import Checked, check_each, require_language, require_seconds
from webapp.checker.report import Review, ReviewedMove
from webapp.engines.estimates import Findings, Info
from webapp.engines.proof import Proof, never
from webapp.engines.resources import Resources
from webapp.engines.xiangqi.scores import MATE
from webapp.games.registry import GAMES
from webapp.records.tree import Record
from webapp.text import Message, msg, msgn

# By the expected points that a move loses.
_JUDGEMENTS = ((0.2, "blunder"), (0.12, "mistake"), (0.06, "inaccuracy"))
_SCORE_SCALE = 400  # The score at which a side expects 0.73 of a point.
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_HURRIED_SECONDS = 0.04


def review(
    text: str | bytes,
    game: str | None = None,
    k: int | None = None,
    language: str | None = None,
    seconds: float = 0.25,
    *,
    engine: str | None = None,
    encoding: str | None = None,
) -> list[Review]:
    """Judge each move of each game in an input, searching it for about `seconds`."""
    require_seconds(seconds)
    language, found = require_language(language), check_each(text, game, k, encoding)
    return [review_of(each, seconds, language, Resources(engine)) for each in found]


def review_of(
    checked: Checked,
    seconds: float,
    language: str,
    resources: Resources,
    on_move: Callable[[], None] = lambda: None,
) -> Review:
    """A record that has an illegal move is reviewed up to it."""
    record, judged = checked.document.record, checked.judgement
    result = Review(game=checked.document.game, faults=checked.said_faults(language))
    if not (record and judged and judged.outcome):
        return result
    if not checked.path:
        result.start = judged.position
        result.summary = [msg("There are no moves to review.").render(language)]
        return result
    reviewer, steps = _Reviewer(record, record.moves_to(checked.path), seconds, resources), []
    while reviewer.moves:
        steps.append(reviewer.take_back())
        on_move()
    steps.reverse()
    result.start, result.engine = judged.start, steps[0].info.engine
    result.moves = [step.reviewed(language) for step in steps]
    result.summary = [sentence.render(language) for sentence in _summarise(record, steps)]
    return result


def _points(found: Findings) -> float:
    """What the mover can expect."""
    estimate = 1 / (1 + math.exp(-(found.score or 0) / _SCORE_SCALE))
    return _POINTS.get(found.proof.value, estimate)


class _Step(NamedTuple):
    ply: int
    side: Message
    move: str
    proof: Proof  # Of the position before the move.
    info: Info
    after: Findings
    loss: float

    @property
    def judgement(self) -> str | None:
        judgement = next((name for least, name in _JUDGEMENTS if self.loss >= least), None)
        is_open = self.after.proof.value == "unknown" and self.after.score is None
        return "mistake" if judgement and is_open else judgement  # It may still win.

    @property
    def remark(self) -> Message | None:
        before, after = self.proof, self.after.proof
        if self.judgement and after.value == "win" and after.moves:
            return msgn(
                "This allows a forced win in {n} move.",
                "This allows a forced win in {n} moves.",
                after.moves,
            )
        if before.value == "win" and after.value != "loss" and self.move not in before.keys:
            return msgn(
                "There was a forced win in {n} move.",
                "There was a forced win in {n} moves.",
                before.moves or 0,
            )
        return None

    @property
    def score(self) -> int | None:
        if self.after.info or self.info.lines[0].score is None:
            return None if self.after.score is None else -self.after.score
        return round(MATE * (1 - 2 * _points(self.after)))  # The game is over.

    def reviewed(self, language: str) -> ReviewedMove:
        return ReviewedMove(
            ply=self.ply,
            move=self.move,
            best=self.info.best,
            score=self.score,
            judgement=self.judgement,
            line=self.info.lines[0].moves,
            remark=self.remark.render(language) if self.remark else None,
        )


class _Reviewer:
    """Goes from the last move to the first, so that the engine knows what each led to."""

    def __init__(self, record: Record, moves: list[str], seconds: float, resources: Resources):
        self.record, self.moves, self._seconds = record, moves, seconds
        self._is_hurried = resources.should_stop
        # A game passes through many endings, so it uses only the tables that are built.
        self._resources = replace(
            resources,
            should_stop=never,
            prepare=lambda need: not need and resources.prepare(None),
        )
        self._play = GAMES[record.game].begin(record.setup)
        for move in moves:
            self._play.push(move)
        self._after = self._result() or self._search(moves)

    def _search(self, moves: list[str]) -> Findings:
        seconds = min(self._seconds, _HURRIED_SECONDS) if self._is_hurried() else self._seconds
        adapter = ADAPTERS[self.record.game]
        return adapter.analyse(self.record.setup, moves, seconds, 1, self._resources)

    def _result(self) -> Findings | None:
        outcome, mover = self._play.outcome(), self._play.to_move
        if not outcome.over:
            return None
        value = "draw" if not outcome.winner else "win" if outcome.winner == mover else "loss"
        return Findings(Proof(value, 0))

    def _after_best(self, best: str) -> Findings:
        self._play.push(best)
        found = self._result() or self._search([*self.moves, best])
        self._play.pop()
        return found

    def take_back(self) -> _Step:
        move, after = self.moves.pop(), self._after
        self._play.pop()
        proof, info = self._after = before = self._search(self.moves)
        assert info, "a move was played here"
        is_best = move == info.best or move in proof.keys
        loss = 0 if is_best else _points(before) - (1 - _points(after))
        if loss >= _JUDGEMENTS[-1][0] and proof.value == "unknown":
            # The move was searched a ply deeper than the best one, which gets that look too.
            loss = min(loss, _points(after) - _points(self._after_best(info.best)))
        side = GAMES[self.record.game].side_name(self._play.to_move)
        return _Step(len(self.moves) + 1, side, move, proof, info, after, loss)


def _summarise(record: Record, steps: list[_Step]) -> list[Message]:
    sentences = []
    worst = max(steps, key=lambda step: step.loss)
    if worst.judgement:
        sentences.append(
            msg(
                "The costliest move was {side}'s {move}, at move {number}. {best} was better.",
                side=worst.side,
                move=worst.move,
                number=ADAPTERS[record.game].move_number(record.setup, worst.ply),
                best=worst.info.best,
            )
        )
    else:
        sentences.append(msg("No mistake was found."))
    for first, step in enumerate(steps[:2] if worst.judgement else []):
        counts = Counter(each.judgement for each in steps[first::2])
        sentences.append(
            msg(
                "{side}: inaccuracies {small}, mistakes {middling}, blunders {large}.",
                side=step.side,
                small=counts["inaccuracy"],
                middling=counts["mistake"],
                large=counts["blunder"],
            )
        )
    if any(step.proof.value == "unknown" for step in steps):
        sentences.append(msg("Where no forced win is named, a judgement is an estimate."))
    return sentences
