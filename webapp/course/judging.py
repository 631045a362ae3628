"""Judges a move in a lesson, and answers it. A goal is a test, so every right answer passes."""

from contextlib import suppress
from random import Random

from webapp.analysis.reasons.searching import refutation_of
from webapp.course.goals import BY_THE_RULES, NOT_SAFE, best_defence, save
from webapp.course.lessons import Lesson
from webapp.course.verdict import LessonVerdict
from webapp.engines.evaluation import Evaluation, Value
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.engines.resources import Resources, WarmingUp
from webapp.games.variant import Play
from webapp.games.xiangqi.geometry import move_name, named_move
from webapp.games.xiangqi.pieces import HORSE
from webapp.games.xiangqi.play import XiangqiPlay
from webapp.text import Message, msg

_PROOF, _THOUGHT = Limit.work(0.2), Limit.work(0.05)
_LEVEL = 1
_ANSWERED = ("win_now", "win", "block")  # Goals in which the opponent's plain reply tells why.
_UNPROVED = msg("No forced win was found after that move.")


class LessonJudge:
    """Of a lesson after some right moves. It raises IllegalMove, and WarmingUp."""

    def __init__(self, lesson: Lesson, moves: list[str], resources: Resources) -> None:
        self.lesson = lesson
        self.play = lesson.play(moves)
        # An ending is judged by its table, so that every move that wins is known.
        self.resources = (
            resources.repeatable() if lesson.goal == "win" else resources.building_up_to(0)
        )

    def _prove(self) -> Evaluation:
        searches, position = searches_for(self.lesson.variant, self.play)
        searches.ask_for_table(position, self.resources)
        prove = searches.prove if self.lesson.goal == "block" else searches.prove_loss
        return prove(position, _PROOF, self.resources)

    def rule(self, move: str) -> LessonVerdict:
        lesson, play = self.lesson, self.play
        if lesson.goal != "forbidden":
            play.require_in_play(move)
        if lesson.goal == "game":
            return self._in_a_game(move)
        if lesson.goal in ("win", "block"):
            return self._by_proof(move)
        if fault := BY_THE_RULES[lesson.goal](lesson, play, move):
            return self._wrong(move, fault)
        if lesson.goal == "gain" and len(play.moves) == len(lesson.past.split()):
            assert isinstance(play, XiangqiPlay)
            if reply := best_defence(play.board, named_move(move))[1]:
                return LessonVerdict("right", reply=move_name(reply))
        return self._done(move)

    def _done(self, move: str) -> LessonVerdict:
        with self.play.after([move]):
            judged = self.play.judge()
        if self.lesson.goal == "forbidden":
            return LessonVerdict("done", judged.summary[-1:])
        if not (judged.outcome and judged.outcome.over):
            return LessonVerdict("done")
        return LessonVerdict("done", [judged.summary[-1 if judged.patterns else 0]])

    def _wrong(self, move: str, said: Message) -> LessonVerdict:
        lesson = self.lesson
        reason = None
        if lesson.goal not in ("move", "read", "four", "three", "forbidden"):
            with suppress(WarmingUp):  # The verdict need not wait for its reason.
                reason = refutation_of(lesson.variant, self.play, move, self.resources)
        if not reason or (reason.code == "positional" and lesson.goal not in _ANSWERED):
            return LessonVerdict("wrong", [said])
        if reason.code == "positional" or lesson.goal == "win_now":
            return LessonVerdict("wrong", [said], reason=reason)
        return LessonVerdict(
            "wrong", [said] * (said is not _UNPROVED) + [reason.message], reason=reason
        )

    def _by_proof(self, move: str) -> LessonVerdict:
        mover = self.play.to_move
        with self.play.after([move]):
            outcome = self.play.outcome()
            proof = Evaluation() if outcome.over else self._prove()
        if self.lesson.goal == "block":
            is_lost = proof.value == Value.WIN
            return self._wrong(move, NOT_SAFE) if is_lost else self._done(move)
        if outcome.winner == mover:
            return self._done(move)
        if proof.value == Value.LOSS:
            return LessonVerdict("right", reply=proof.line[0])
        return self._wrong(move, _UNPROVED)

    def _in_a_game(self, move: str) -> LessonVerdict:
        lesson = self.lesson
        play = self.play
        pupil = self.play.to_move
        if lesson.is_guided and isinstance(play, XiangqiPlay) and save(lesson, play, move):
            return self._wrong(move, NOT_SAFE)
        with play.after([move]):
            if play.outcome().over:
                return _standing(play, pupil, None)
            searches, position = searches_for(lesson.variant, play)
            random = Random(" ".join(play.moves))
            reply = searches.choose(position, _LEVEL, _THOUGHT, self.resources, random)
            with play.after([reply]):
                return _standing(play, pupil, reply)

    def hint(self) -> str | None:
        """A right move."""
        lesson, play = self.lesson, self.play
        if play.outcome().over:
            return None
        if lesson.goal in BY_THE_RULES:
            judged = play.judge()
            fault_of = BY_THE_RULES[lesson.goal]
            tried = [*judged.legal_moves, *judged.forbidden * (lesson.goal == "forbidden")]
            return next((move for move in tried if not fault_of(lesson, play, move)), None)
        searches, position = searches_for(lesson.variant, play)
        if lesson.goal == "win":
            searches.ask_for_table(position, self.resources)
        return searches.analyse(
            position, _THOUGHT if lesson.goal == "game" else _PROOF, 1, self.resources
        ).best


def _can_attack(play: XiangqiPlay) -> bool:
    return any(p >> 3 == play.board.side and p & 7 >= HORSE for p in play.board.points)


def _standing(play: Play, pupil: str, reply: str | None) -> LessonVerdict:
    if (outcome := play.outcome()).over:
        return LessonVerdict(
            "done" if outcome.winner == pupil else "lost", play.judge().summary[:1], reply
        )
    if isinstance(play, XiangqiPlay) and not _can_attack(play):
        return LessonVerdict("lost", [msg("You have no piece left that can attack.")], reply)
    return LessonVerdict("right", reply=reply)
