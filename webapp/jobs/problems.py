"""The searches behind rated problems, and behind a visitor's own mistakes."""

import hashlib

import msgspec
from cachetools import LRUCache

from webapp.analysis.game_review import review_last_move
from webapp.checker.reviewing import NO_MOVES
from webapp.engines.registry import NO_ENGINE
from webapp.problems import judging
from webapp.problems.problem import RatedProblem
from webapp.records.flat import Place
from webapp.records.record import Record
from webapp.studies.practice import REVIEW_SECONDS, Feedback, judge_improvement
from webapp.text import ExplainedError, msg
from webapp.workers.current_job import unhurried

_judged: LRUCache[tuple[str, ...], Feedback] = LRUCache(5000)


def judge(problem: RatedProblem, moves: list[str]) -> Feedback:
    if (key := (problem.key, *moves)) not in _judged:
        _judged[key] = judging.by_search(problem, moves, unhurried())
    return _judged[key]


def way_on(problem: RatedProblem, moves: list[str]) -> list[str]:
    return judging.way_on(problem, moves, unhurried())


def kept_mistakes(game: Place, plies: list[int]) -> dict[str, str]:
    """By key. Each is its position, the move that led there and the mistake."""
    record = game.record()
    kept = {}
    if not record.variant.engine:
        raise ExplainedError(NO_ENGINE)
    if not all(0 < ply <= len(game.moves) for ply in plies):
        raise ExplainedError(NO_MOVES)
    for ply in sorted({*plies}, reverse=True):
        first = max(ply - 2, 0)
        while len(record.play.moves) > first:
            record.play.pop()
        place = Place.of(Record(record.variant, record.play.as_start), game.moves[first:ply])
        body = msgspec.json.encode(place)
        kept[f"own-{hashlib.blake2b(body, digest_size=8).hexdigest()}"] = body.decode()
    return kept


def judge_again(mistake: Place, move: str) -> Feedback:
    """Of another move in its place."""
    feedback = judge_improvement(mistake.up_to(-1).after(move), unhurried())
    if move != mistake.moves[-1]:
        return feedback
    return Feedback("wrong", msg("That is the move that was played."), reason=feedback.reason)


def better_move(mistake: Place) -> list[str]:
    return [review_last_move(mistake.record(), REVIEW_SECONDS, unhurried()).before.best]
