"""One step of a lesson: the pupil's move is judged, and the position that follows is described."""

from typing import Annotated

from msgspec import Meta, Struct

from webapp.analysis.chart import ShownReason
from webapp.course.judging import LessonJudge
from webapp.course.lessons import Lesson
from webapp.course.stars import StarHunt
from webapp.course.verdict import LessonVerdict
from webapp.games.faults import IllegalMove
from webapp.jobs.replies import LessonStep
from webapp.studies.practice import CHANGED
from webapp.text import ExplainedError, msg
from webapp.workers.current_job import unhurried


class StepRequest(Struct):
    stage: str
    key: str
    moves: Annotated[list[str], Meta(max_length=1000)] = []  # So far, as the server gave them.
    move: Annotated[str, Meta(max_length=40)] = ""
    wants_hint: bool = False


def _rule(lesson: Lesson, moves: list[str], text: str) -> tuple[str, LessonVerdict]:
    if lesson.goal == "stars":
        return text, StarHunt(lesson, [*moves, text]).rule()
    if len(moves) % 2:
        raise ExplainedError(CHANGED)
    judge = LessonJudge(lesson, moves, unhurried())
    move = judge.play.read_move(text, typed=True)
    return move, judge.rule(move)


def _describe(lesson: Lesson, moves: list[str], *, wants_hint: bool) -> LessonStep:
    if lesson.goal == "stars":
        hunt = StarHunt(lesson, moves)
        way = hunt.shortest_way() or []
        told = LessonStep(moves=moves, legal_moves=hunt.legal_moves, stars=hunt.stars)
        told.moves_to_go = len(way)
        told.hint = way[0] if way and wants_hint else None
        return told
    judge = LessonJudge(lesson, moves, unhurried())
    judged = judge.play.judge()
    is_spoilt = lesson.goal == "forbidden" and not moves
    return LessonStep(
        moves=moves,
        legal_moves=judged.legal_moves,
        marks={} if is_spoilt else judged.marks,
        hint=judge.hint() if wants_hint else None,
    )


def step(lesson: Lesson, asked: StepRequest, language: str, notation: str) -> LessonStep:
    """Raises ExplainedError."""
    wants_hint = asked.wants_hint or lesson.is_guided
    if not asked.move:
        return _describe(lesson, asked.moves, wants_hint=wants_hint)
    try:
        move, ruled = _rule(lesson, asked.moves, asked.move)
    except IllegalMove as error:
        refused = _describe(lesson, asked.moves, wants_hint=wants_hint)
        # Points have no names yet for a pupil who collects stars.
        is_blocked = lesson.goal == "stars" and len(error.blockers) == 1
        said = msg("The piece in the red ring is in the way.") if is_blocked else error.message
        refused.verdict = "refused"
        refused.message = said.render(language, notation)
        ringed = [*error.blockers] or [asked.move[2:]] * (lesson.goal == "stars")
        refused.marks = refused.marks | {"blocker": ringed}
        return refused
    line = [] if ruled.verdict == "wrong" else [move, *filter(None, [ruled.reply])]
    goes_on = ruled.verdict in ("right", "wrong")
    told = _describe(lesson, asked.moves + line, wants_hint=wants_hint and goes_on)
    told.verdict = ruled.verdict
    told.message = " ".join(each.render(language, notation) for each in ruled.said)
    told.reason = ShownReason.of(ruled.reason, []) if ruled.reason else None
    return told
