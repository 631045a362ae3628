"""Reviews a game: what the searches before and after each move say about it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from webapp.engines.evaluation import Continuation, Evaluation, Value
from webapp.engines.families import searches_for
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.scores import MATE, chances_of
from webapp.games.five.rules import PASS
from webapp.games.variant import Spelling
from webapp.records.record import Record
from webapp.text import Message, Notated, msgn

# By the expected points that a move loses.
_LEAST_LOSS = 0.06
_JUDGEMENTS = ((0.2, "blunder"), (0.12, "mistake"), (_LEAST_LOSS, "inaccuracy"))
_POINTS = {Value.WIN: 1.0, Value.DRAW: 0.5, Value.LOSS: 0.0}
_SECOND_LOOK = 0.5  # Of the work. The engine has just searched that line.
_LAST_STAND = 6  # Times the work, to show that the game was lost before a move that loses.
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
        before, after, n = self.before, self.after, self.before.moves or 0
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


def _carried_back(
    before: Evaluation, move: str, after: Evaluation, search_longer: Callable[[], Evaluation]
) -> Evaluation:
    """A move into a proved win proves the win. A move out of an open game must really lose it."""
    if after.value == Value.WIN:
        return search_longer()
    line = [move, *after.line]
    lines, moves = [Continuation(line, MATE - len(line))], (after.moves or 0) + 1
    return replace(before, value=Value.WIN, moves=moves, line=line, keys=[move], lines=lines)


def review_backwards(record: Record, seconds: float, resources: Resources) -> Iterator[MoveReview]:
    """From the last move to the first, so that the engine knows what each led to."""
    variant, resources = record.variant, resources.building_up_to(0)
    play = variant.play(record.start, record.moves)
    # The stones of a swap2 opening aim at a level game, not at the best for their colour.
    opening = {"3": 3, "5": 5}.get(record.tags.get("Swap2", ""), 0)

    def search(share: float = 1) -> Evaluation:
        family, position = searches_for(variant, play)
        return family.analyse(position, Limit.work(share * seconds), 1, resources)

    def result() -> Evaluation | None:
        outcome = play.outcome()
        value = {None: Value.DRAW, play.to_move: Value.WIN}.get(outcome.winner, Value.LOSS)
        return Evaluation(value=value, moves=0) if outcome.over else None

    after = result() or search()
    while play.moves:
        move = play.moves[-1]
        if variant.has_stones:  # A record may go on past a forbidden move, which lost.
            after = result() or after
        play.pop()
        before = search()
        if variant.has_stones and after.line and move != PASS and not before.is_proved:
            before = _carried_back(before, move, after, partial(search, _LAST_STAND))
        is_best = move == before.best or move in before.keys
        loss = (
            0
            if is_best or len(play.moves) < opening
            else expected_points(before) - (1 - expected_points(after))
        )
        if loss >= _LEAST_LOSS and not before.is_proved:
            # The move was searched a ply deeper than the best one, which gets that look too.
            play.push(before.best)
            after_best = result() or search(_SECOND_LOOK)
            loss = min(loss, expected_points(after) - expected_points(after_best))
            play.pop()
        spellings = play.spell(move), play.spell_line(before.lines[0].moves)
        yield MoveReview(len(play.moves) + 1, play.to_move, move, before, after, loss, *spellings)
        after = before
