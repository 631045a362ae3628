"""One move of a review: what the searches before and after it say about it."""

from typing import NamedTuple

from webapp.engines.evaluation import Evaluation, Value
from webapp.engines.scores import MATE, chances_of
from webapp.games.variant import Spelling
from webapp.text import Message, Notated, msgn

# By the expected points that a move loses.
LEAST_LOSS = 0.06
_JUDGEMENTS = ((0.2, "blunder"), (0.12, "mistake"), (LEAST_LOSS, "inaccuracy"))
_POINTS = {Value.WIN: 1.0, Value.DRAW: 0.5, Value.LOSS: 0.0}
_SHORT_WIN = 3  # Moves. Passing over such a win is worth a remark, even for a slower one.


def expected_points(found: Evaluation) -> float:
    """For the mover."""
    return _POINTS.get(found.value, chances_of(found.score or 0))


class MoveReview(NamedTuple):
    ply: int
    side: str
    move: str
    before: Evaluation
    after: Evaluation
    loss: float
    spelling: Spelling
    line_spellings: list[Spelling]

    @property
    def best(self) -> Notated:
        return Notated(self.before.best, next(iter(self.line_spellings), {}))

    @property
    def judgement(self) -> str | None:
        judgement = next((name for least, name in _JUDGEMENTS if self.loss >= least), None)
        is_open = self.after.value == Value.UNKNOWN and self.after.score is None
        return "mistake" if judgement and is_open else judgement  # It may still win.

    @property
    def remark(self) -> Message | None:
        before = self.before
        after = self.after
        n = self.before.moves or 0
        if self.judgement and after.value == Value.WIN and after.moves:
            return msgn(
                "This allows a forced win in {n} move.",
                "This allows a forced win in {n} moves.",
                after.moves,
            )
        if before.value != Value.WIN or self.move in before.keys:
            return None
        is_worth_saying = before.keys_complete and (after.value != Value.LOSS or n <= _SHORT_WIN)
        said = msgn(
            "There was a forced win in {n} move.", "There was a forced win in {n} moves.", n
        )
        return said if self.judgement or is_worth_saying else None

    @property
    def score(self) -> int | None:
        if self.after.lines or self.before.score is None:
            return None if self.after.score is None else -self.after.score
        return round(MATE * (1 - 2 * expected_points(self.after)))  # The game is over.
