"""What the searches before and after one move say about it."""

import math
from typing import NamedTuple

from webapp.checker.report import ReviewedMove
from webapp.checker.spelling import Spelling
from webapp.engines.estimates import Findings, Info
from webapp.engines.proof import Proof
from webapp.engines.xiangqi.scores import MATE
from webapp.text import Message, Notated, msgn

# By the expected points that a move loses.
LEAST_LOSS = 0.06
_JUDGEMENTS = ((0.2, "blunder"), (0.12, "mistake"), (LEAST_LOSS, "inaccuracy"))
_SCORE_SCALE = 400  # The score at which a side expects 0.73 of a point.
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_SHORT_WIN = 3  # Moves. Passing over such a win is worth a remark, even for a slower one.


def expected_points(found: Findings) -> float:
    """For the mover."""
    estimate = 1 / (1 + math.exp(-(found.score or 0) / _SCORE_SCALE))
    return _POINTS.get(found.proof.value, estimate)


class MoveReview(NamedTuple):
    ply: int
    side: str
    move: str
    proof: Proof  # Of the position before the move.
    info: Info
    after: Findings
    loss: float
    spelling: Spelling
    line_spellings: list[Spelling]

    @property
    def best(self) -> Notated:
        return Notated(self.info.best, next(iter(self.line_spellings), {}))

    @property
    def judgement(self) -> str | None:
        judgement = next((name for least, name in _JUDGEMENTS if self.loss >= least), None)
        is_open = self.after.proof.value == "unknown" and self.after.score is None
        return "mistake" if judgement and is_open else judgement  # It may still win.

    @property
    def remark(self) -> Message | None:
        before, after, n = self.proof, self.after.proof, self.proof.moves or 0
        if self.judgement and after.value == "win" and after.moves:
            return msgn(
                "This allows a forced win in {n} move.",
                "This allows a forced win in {n} moves.",
                after.moves,
            )
        if before.value != "win" or self.move in before.keys:
            return None
        is_worth_saying = before.keys_complete and (after.value != "loss" or n <= _SHORT_WIN)
        said = msgn(
            "There was a forced win in {n} move.", "There was a forced win in {n} moves.", n
        )
        return said if self.judgement or is_worth_saying else None

    @property
    def score(self) -> int | None:
        if self.after.info or self.info.lines[0].score is None:
            return None if self.after.score is None else -self.after.score
        return round(MATE * (1 - 2 * expected_points(self.after)))  # The game is over.

    def reported(self, language: str) -> ReviewedMove:
        return ReviewedMove(
            ply=self.ply,
            move=self.move,
            best=self.info.best,
            score=self.score,
            judgement=self.judgement,
            remark=self.remark.render(language) if self.remark else None,
            side=self.side,
            best_score=self.info.lines[0].score,
            line=self.info.lines[0].moves,
            spelling=self.spelling,
            line_spellings=self.line_spellings,
        )
