"""Proves and judges problems. The author's moves and comments leave only when they are due."""

import hashlib
from collections import Counter
from typing import NamedTuple

import msgspec
from cachetools import TTLCache

from webapp.analysis.chart import ShownReason
from webapp.checker.exporting import as_text
from webapp.engines.evaluation import Value
from webapp.games.names import describe_patterns
from webapp.jobs.reading import Paste, for_script
from webapp.jobs.replies import AttemptReply, Goal, ListedPuzzle, SpeltMove
from webapp.jobs.studies import unpack
from webapp.records.flat import FlatRecord, Place, restore
from webapp.records.record import Record
from webapp.studies import answers, practice
from webapp.studies.answers import Answer
from webapp.studies.books import book_of
from webapp.studies.practice import Feedback, Problem
from webapp.text import ExplainedError, msg
from webapp.workers.current_job import unhurried

NO_WAY_ON = msg("No way on was found from here. Start again.")
# A class opens one book and tries the same moves, which need not be searched for each pupil.
# They expire, since a table that is built later may settle what is unknown now.
_answers: TTLCache[str, Answer] = TTLCache(maxsize=5000, ttl=300)
_feedback: TTLCache[bytes, Feedback] = TTLCache(maxsize=5000, ttl=300)
ProblemSource = (
    bytes | Paste | list[FlatRecord]
)  # A stored study, a link's text, or a part of the ladder.


class Posed(NamedTuple):
    """A problem with its answer."""

    item: FlatRecord
    answer: Answer


def _digest(value: object) -> bytes:
    return hashlib.blake2b(msgspec.json.encode(value), digest_size=16).digest()


def _items_in(source: ProblemSource) -> list[FlatRecord]:
    if isinstance(source, bytes):
        return unpack(source).items
    if isinstance(source, list):
        return source
    book = book_of(found := source.read())
    if not any(item.nodes for item in book.items) and (fault := found[0].root.fault):
        raise ExplainedError(fault.message)
    return book.items


def problems_in(source: ProblemSource) -> list[tuple[str, int, FlatRecord]]:
    """Each with its key and its number."""
    items = _items_in(source)
    starts = Counter(item.start for item in items)
    return [
        (progress_key(item, by_moves=starts[item.start] > 1), number, item)
        for number, item in enumerate(items, 1)
        if restore(item).is_playable
    ]


def progress_key(item: FlatRecord, *, by_moves: bool = False) -> str:
    """Progress is kept under it, so it outlasts a new title, comment, variation or order."""
    moves = item.place.moves if by_moves else ()
    return _digest([item.start, item.rule or item.k, moves]).hex()[:12]


def problem_set(source: ProblemSource, wanted: str | None = None) -> bytes:
    """`wanted` is the key that a link of homework names."""
    problems = [
        ListedPuzzle(
            key=key,
            number=number,
            title=item.title,
            game=item.game or "",
            start=item.start,
            k=item.k,
            rule=item.rule,
            text=as_text(Record(restore(item).variant, item.start)),
        )
        for key, number, item in problems_in(source)
    ]
    if not problems:
        raise ExplainedError(msg("There is no puzzle here."))
    if wanted and all(each.key != wanted for each in problems):
        said = msg("This puzzle has changed since it was set. Ask your teacher to set it again.")
        raise ExplainedError(said)
    return for_script(msgspec.json.encode(problems))


def find(source: ProblemSource, key: str) -> FlatRecord:
    for own, _, item in problems_in(source):
        if own == key:
            return item
    raise ExplainedError(msg("This puzzle is no longer in its study. Reload the page."))


def answer_keys(stored: bytes) -> set[str]:
    return {answers.answer_key(item.place) for item in unpack(stored).items}


def answer(problem: Place) -> Answer:
    if problem.moves and problem.up_to(0).record().variant.is_usual_start(problem.start):
        return Answer(Value.UNKNOWN, line=[*problem.moves])  # A whole game, with its mistakes.
    found = _answers.get(key := answers.answer_key(problem)) or answers.answer_to(
        problem, unhurried()
    )
    if not found.is_pending:
        _answers.setdefault(key, found)
    return found


def _problem(posed: Posed) -> Problem:
    return Problem(restore(posed.item), posed.answer)


def _spelt(problem: Problem, before: list[str], moves: list[str]) -> list[SpeltMove]:
    return SpeltMove.line(moves, problem.place(before).record().spell_line(moves))


def goal(posed: Posed) -> bytes:
    problem = _problem(posed)
    answer = posed.answer
    length = answer.moves if answer.value == Value.WIN and answer.shortest else None
    opening = _spelt(problem, [], problem.opening)
    return msgspec.json.encode(Goal(problem.goal, opening, length))


def _judge(posed: Posed, problem: Problem, moves: list[str]) -> Feedback:
    feedback = _feedback.get(key := _digest([posed, moves])) or problem.judge(moves, unhurried())
    if feedback.verdict != "undecided":
        _feedback.setdefault(key, feedback)
    return feedback


def _shown(feedback: Feedback, place: Place) -> ShownReason | None:
    if not (reason := feedback.reason):
        return None
    return ShownReason.of(reason, place.up_to(-1).record().spell_line(reason.line))


def attempt(posed: Posed, moves: list[str], language: str, notation: str) -> AttemptReply:
    problem = _problem(posed)
    problem.place(moves).record()
    feedback = _judge(posed, problem, moves)
    earlier = range(len(problem.opening) + 1, len(moves), 2) if feedback.is_done else ()
    judged = {ply: _judge(posed, problem, moves[:ply]) for ply in earlier}
    if any(each.verdict != "right" for each in judged.values()):
        raise ExplainedError(practice.CHANGED)
    said = feedback.message.render(language, notation) if feedback.message else ""
    reply = [feedback.reply] if feedback.reply else []
    comments = problem.comments_along(moves + reply) if feedback.is_done else []
    # A win counts only against the server's defence. In a draw, the engine's replies may vary.
    defence = dict(enumerate(problem.opening)) | {ply: each.reply for ply, each in judged.items()}
    counts = problem.goal == "draw" or all(moves[ply] == move for ply, move in defence.items())
    line = _spelt(problem, moves, reply)
    reason = _shown(feedback, problem.place(moves))
    mate = problem.place(moves).record().judgement.patterns if feedback.is_done else []
    said = " ".join([said, *(each.render(language) for each in describe_patterns(mate))])
    return AttemptReply(feedback.verdict, said, line, reason, feedback.is_done, comments, counts)


def solution(posed: Posed, moves: list[str], language: str = "en") -> AttemptReply:
    problem = _problem(posed)
    problem.place(moves).record()
    line = problem.way_on(moves, unhurried())
    if not line and problem.goal != "none":
        raise ExplainedError(NO_WAY_ON)
    mate = problem.place(moves + line).record().judgement.patterns
    return AttemptReply(
        message=" ".join(each.render(language) for each in describe_patterns(mate)),
        line=_spelt(problem, moves, line),
        comments=problem.comments_along(moves + line),
    )


def improvement(place: Place, language: str, notation: str) -> AttemptReply:
    feedback = practice.judge_improvement(place, unhurried())
    assert feedback.message
    said = feedback.message.render(language, notation)
    reason = _shown(feedback, place)
    return AttemptReply(feedback.verdict, said, reason=reason, is_done=feedback.is_done)
