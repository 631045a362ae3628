"""Sets a problem's goal, judges a student's move, and answers it."""

from functools import partial
from typing import Literal, NamedTuple

from msgspec import Struct

from webapp.checker.deepening import require_unfinished
from webapp.checker.places import Place
from webapp.checker.reviewing import Reviewer
from webapp.checker.spelling import Spelling, spell_line
from webapp.engines.analysts import ANALYSTS
from webapp.engines.limits import Limit
from webapp.engines.proof import Proof
from webapp.engines.resources import Resources
from webapp.text import ExplainedError, Message, msg, msgn

Goal = Literal["win", "draw", "improve"]
_GLANCE, _JUDGING_SECONDS, _REVIEW_SECONDS = 0.15, 1.5, 0.4
_LONGEST_SHOWN_SHORTEST = 5  # Ruling out a faster win than this takes more time than there is.
_BUSY = msg("The server is too busy to judge that move. Play it again in a moment.")
_AWAITS_TABLE = msg("The endgame table is being built. Play the move again in a moment.")


class Answer(Struct, omit_defaults=True):
    """What is proved of a problem, in brief."""

    value: str | None  # None if there is nothing to search.
    moves: int | None = None
    shortest: bool = False
    line: list[str] = []
    spellings: list[Spelling] = []
    awaits_table: bool = False
    keys: dict[str, Spelling] = {}  # The first moves that are known to win as fast.


class Ruling(NamedTuple):
    verdict: str  # right, wrong, unproved (no win was found) or undecided (ask again).
    message: Message
    reply: str | None = None  # The defence to a right move.
    is_done: bool = False


def answer_to(place: Place, seconds: float, resources: Resources) -> Answer:
    checked = place.check()
    if not (checked.judgement and (outcome := checked.searchable_outcome) and not outcome.over):
        return Answer(None)
    record, analyst = checked.document.record, ANALYSTS[place.game]
    assert record
    position = analyst.position_after(record.setup, [*place.moves])
    proof = analyst.prove(position, Limit.work(_GLANCE), resources)
    is_long = proof.value == "win" and (proof.moves or 0) > _LONGEST_SHOWN_SHORTEST
    if not (proof.is_complete or proof.shortest or is_long):
        proof = proof.best_of(analyst.prove(position, Limit.work(seconds), resources))
    line = proof.line or [move for move, value in proof.move_values.items() if value == "draw"][:1]
    spell = partial(spell_line, place.game, checked.judgement.setup)
    keys = {key: spell([key])[0] for key in proof.keys}
    return Answer(
        proof.value, proof.moves, proof.shortest, line, spell(line), proof.awaits_table, keys
    )


def judge(place: Place, goal: Goal, resources: Resources) -> Ruling:
    """The last of the place's moves is the student's."""
    checked = place.check()
    record, judged = checked.document.record, checked.judgement
    if not (record and judged and place.moves):
        raise ExplainedError(msg("There are no moves to review."))
    if goal == "improve":
        review = Reviewer(record, [*place.moves], _REVIEW_SECONDS, resources).take_back()
        if review.judgement or review.remark:
            return Ruling("wrong", msg("There is a better move."))
        is_best = review.move == review.info.best or review.move in review.proof.keys
        said = msg("That is good too. The engine's choice was {move}.", move=review.best)
        said = msg("That is the best move found.") if is_best else said
        return Ruling("right", said, is_done=True)
    if judged.outcome and judged.outcome.over:
        is_lost, is_drawn = judged.outcome.winner == judged.to_move, not judged.outcome.winner
        is_right = not is_lost and (goal == "draw" or not is_drawn)
        return Ruling("right" if is_right else "wrong", judged.summary[0], is_done=is_right)
    game, setup, moves = require_unfinished(checked)
    analyst = ANALYSTS[game]
    position = analyst.position_after(setup, moves)
    proof = analyst.prove_loss(position, Limit.work(_JUDGING_SECONDS), resources)
    ruling = _rule(proof, goal, resources)
    if ruling.verdict == "right" and not ruling.reply:
        info = analyst.analyse(position, Limit.work(_GLANCE), 1, resources).info
        ruling = ruling._replace(reply=info.best if info else None)
    return ruling


def _rule(proof: Proof, goal: Goal, resources: Resources) -> Ruling:
    """The proof is for the opponent."""
    if proof.value == "loss":
        said = msgn(
            "It wins within {n} more move.", "It wins within {n} more moves.", proof.moves or 0
        )
        return Ruling("right", said, proof.line[0])
    if proof.value == "win":
        said = msgn("That loses within {n} move.", "That loses within {n} moves.", proof.moves or 0)
        return Ruling("wrong", said)
    is_exact = proof.value == "draw" or proof.from_table
    if not is_exact and (proof.awaits_table or resources.should_stop()):
        return Ruling("undecided", _AWAITS_TABLE if proof.awaits_table else _BUSY)
    if goal == "draw":
        return Ruling(
            "right", msg("That holds the draw.") if is_exact else msg("No loss was found.")
        )
    if proof.value == "draw":
        return Ruling("wrong", msg("After that it is only a draw."))
    return Ruling("unproved", msg("No forced win was found after that move."))
