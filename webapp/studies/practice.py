"""Sets a problem's goal, judges a student's move, and answers it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

from webapp.analysis.game_review import review_last_move
from webapp.analysis.reasons.explaining import Explainer, Reason
from webapp.analysis.reasons.searching import refutation_of
from webapp.analysis.searching import by_the_rules, evaluate
from webapp.checker.reviewing import NO_MOVES
from webapp.engines.evaluation import Evaluation, Value
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources, WarmingUp
from webapp.records.flat import Place
from webapp.records.record import Record
from webapp.records.tree import Node
from webapp.studies.answers import FULL_SEARCH, Answer, is_pending, line_of, prove_at, prove_reply
from webapp.text import ExplainedError, Message, msg, msgn

GoalKind = Literal["win", "draw", "record", "none", "pending", "gain", "defend", "improve"]
REVIEW_SECONDS = 0.4
_REPLY = Limit.work(0.15)
_EASY_REPLY = Limit.work(0.4)
_DRAW_HELD_AFTER = 6  # Of the student's moves.
_PENDING = msg("The engine is getting ready to judge that move. Play it again in a moment.")


CHANGED = msg("This puzzle has changed. Start it again.")


class Feedback(NamedTuple):
    verdict: str  # right, wrong, unproved (no win was found) or undecided.
    message: Message | None = None
    reply: str | None = None  # The defence to a right move.
    is_done: bool = False
    reason: Reason | None = None  # Against a move that is not right.


@dataclass
class Problem:
    record: Record
    answer: Answer

    @property
    def goal(self) -> GoalKind:
        if self.answer.value in (Value.WIN, Value.LOSS):
            return "win"
        if self.answer.is_pending:
            return "pending"
        return (
            "draw" if self.answer.value == Value.DRAW else "record" if self.answer.line else "none"
        )

    @property
    def opening(self) -> list[str]:
        """It is played for the student, if their side is not to move."""
        return self.answer.line[: self.answer.value == Value.LOSS]

    def place(self, moves: list[str]) -> Place:
        return Place.of(self.record, moves)

    def comments_along(self, moves: list[str]) -> list[str]:
        nodes = [self.record.root, *self._follow(moves)]
        return [text for node in nodes for text in (node.intro, node.comment) if text]

    def way_on(self, moves: list[str], resources: Resources) -> list[str]:
        """The rest of the answer, after some moves."""
        if moves == self.answer.line[: len(moves)] and (rest := self.answer.line[len(moves) :]):
            return rest
        if self.goal == "record":
            return self._record_after(moves)
        return line_of(prove_at(self.place(moves), resources)) if self.goal != "none" else []

    def judge(self, moves: list[str], resources: Resources) -> Feedback:
        """The last move is the student's. Raises ExplainedError."""
        played = len(moves) - len(self.opening)
        if self.goal in ("none", "pending") or played % 2 == 0 or played < 0:
            raise ExplainedError(CHANGED)
        feedback = (self._by_record if self.goal == "record" else self._by_proof)(moves, resources)
        if feedback.verdict in ("wrong", "unproved"):
            before = self.place(moves[:-1]).record()
            with suppress(WarmingUp):  # The verdict need not wait for its reason.
                reason = refutation_of(before.variant, before.play, moves[-1], resources)
                return feedback._replace(reason=reason)
        if self.goal == "record":
            return feedback
        if feedback.reply and by_the_rules(self.place([*moves, feedback.reply]).record()):
            return feedback._replace(is_done=True)
        is_held = self.goal == "draw" and played >= 2 * _DRAW_HELD_AFTER - 1
        is_done = feedback.is_done or (is_held and feedback.verdict == "right")
        return feedback._replace(is_done=is_done)

    def _follow(self, moves: list[str]) -> list[Node]:
        """As far as the record has them."""
        nodes = [self.record.root]
        for move in moves:
            if not (same := [child for child in nodes[-1].children if child.move == move]):
                break
            nodes.append(same[0])
        return nodes[1:]

    def _record_after(self, moves: list[str]) -> list[str]:
        if moves == self.answer.line[: len(moves)]:
            return self.answer.line[len(moves) :]
        nodes = self._follow(moves)
        return [node.move for node in nodes[-1].line()] if len(nodes) == len(moves) else []

    def _by_record(self, moves: list[str], resources: Resources) -> Feedback:
        *_, parent, node = self.record.root, self.record.root, *(nodes := self._follow(moves))
        if len(nodes) < len(moves):
            said = msg("That is not the study's move.")
        elif node is not parent.children[0] and not {"!", "!!"} & {*node.mark.split()}:
            said = msg("The study has that only as a side line.")
        elif moves != self.answer.line[: len(moves)] and self._loses(moves, resources):
            return Feedback("wrong", msg("The study has that move, but it is proved to lose."))
        else:
            rest = self._record_after(moves)
            return Feedback("right", reply=next(iter(rest), None), is_done=len(rest) < 2)
        if judge_improvement(self.place(moves), resources).verdict == "right":
            said = msg("The engine likes that move too, but the study goes another way.")
            return Feedback("undecided", said)
        return Feedback("wrong", said)

    def _loses(self, moves: list[str], resources: Resources) -> bool:
        return prove_reply(self.place(moves), resources).value == Value.WIN

    def _by_proof(self, moves: list[str], resources: Resources) -> Feedback:
        place = self.place(moves)
        line = self.answer.line
        judged = place.record().judgement
        if judged.outcome and judged.outcome.over:
            is_lost = judged.outcome.winner == judged.to_move
            is_drawn = not judged.outcome.winner
            is_right = not is_lost and (self.goal == "draw" or not is_drawn)
            return Feedback("right" if is_right else "wrong", judged.summary[0], is_done=is_right)
        rest = line[len(moves) :] if moves == line[: len(moves)] else []
        # Where the shortest win was within reach, a wrong move need not keep a class waiting.
        proof = prove_reply(place, resources, _EASY_REPLY if self.answer.shortest else FULL_SEARCH)
        if proof.value == Value.UNKNOWN and self.goal == "win":
            # A win can be easier to prove from before the move.
            is_known = moves[:-1] == line[: len(moves) - 1] and line[len(moves) - 1 :]
            before = Evaluation() if is_known else prove_at(place.up_to(-1), resources)
            if before.value == Value.WIN and before.line[0] == moves[-1]:
                left = (before.moves or 1) - 1
                proof = Evaluation(value=Value.LOSS, moves=left, line=before.line[1:])
            elif len(moves) == 1 and moves[0] in self.answer.keys and not rest:
                proof = prove_reply(place, resources)
            elif rest:
                proof = Evaluation(value=Value.LOSS, moves=len(rest) // 2, line=rest)
        feedback = _rule(proof, self.goal)
        if feedback.verdict != "right":
            return feedback
        reply = next(iter(rest or proof.line), None) or _best(place, resources)
        return feedback._replace(reply=reply)


def _best(place: Place, resources: Resources) -> str | None:
    found = evaluate(place.record(), _REPLY, resources)
    return found.best if found.lines else None


def _rule(proof: Evaluation, goal: GoalKind) -> Feedback:
    """The proof is for the opponent."""
    n = proof.moves or 0
    if proof.value == Value.LOSS:
        said = msgn("It wins within {n} more move.", "It wins within {n} more moves.", n)
        return Feedback("right", said)
    if proof.value == Value.WIN:
        said = msgn("That loses within {n} move.", "That loses within {n} moves.", n)
        return Feedback("wrong", said)
    is_exact = proof.value == Value.DRAW or proof.from_table
    if not is_exact and is_pending(proof):
        return Feedback("undecided", _PENDING)
    if goal == "draw":
        said = msg("That holds the draw.") if is_exact else msg("No loss was found.")
        return Feedback("right", said)
    if proof.value == Value.DRAW:
        return Feedback("wrong", msg("After that it is only a draw."))
    return Feedback("unproved", msg("No forced win was found after that move."))


def judge_improvement(place: Place, resources: Resources) -> Feedback:
    """Whether a review would let the last move pass. Raises ExplainedError."""
    if not place.moves:
        raise ExplainedError(NO_MOVES)
    review = review_last_move(place.record(), REVIEW_SECONDS, resources)
    if review.judgement or review.remark:
        before = place.up_to(-1).record()
        reason = Explainer(before.variant, before.play).refutation(review.move, review.after)
        telling = reason if reason and reason.code != "positional" else None
        return Feedback("wrong", msg("There is a better move."), reason=telling)
    is_best = review.move == review.before.best or review.move in review.before.keys
    said = msg("That is good too. The engine's choice was {move}.", move=review.best)
    return Feedback("right", msg("That is the best move found.") if is_best else said, is_done=True)
