"""Proves and judges problems. It runs in worker processes, so it imports no Flask."""

import hashlib
from collections import Counter
from dataclasses import replace
from itertools import takewhile

import msgspec
from cachetools import TTLCache

from webapp.checker import practice
from webapp.checker.books import Item, book_of
from webapp.checker.places import Place
from webapp.checker.practice import Answer, Goal, Ruling
from webapp.engines import code_cache
from webapp.engines.limits import never
from webapp.engines.resources import Resources
from webapp.games.registry import GAMES
from webapp.text import ExplainedError, msg
from webapp.web.analysis.jobs import Paste, for_script
from webapp.web.studies.jobs import unpack
from webapp.workers.current_job import report_progress, resources

_SECONDS_IN_A_LIST, _SECONDS_ALONE = 0.6, 2
_LARGEST_TABLE_FOR_A_LIST = 2_000_000  # Entries.
# A class opens one book and tries the same moves, which need not be searched for each pupil.
_answers: TTLCache[bytes, Answer] = TTLCache(maxsize=5000, ttl=900)
_rulings: TTLCache[bytes, Ruling] = TTLCache(maxsize=5000, ttl=900)


def _digest(value: object) -> bytes:
    return hashlib.blake2b(msgspec.json.encode(value), digest_size=16).digest()


def _answer(place: Place, seconds: float, allowed: Resources) -> bytes:
    """The search is short, and is finished even if others wait, so that it can be kept."""
    key = _digest([place, seconds])
    if not (found := _answers.get(_digest([place, _SECONDS_ALONE])) or _answers.get(key)):
        found = practice.answer_to(place, seconds, replace(allowed, should_stop=never))
        if code_cache.is_compiled() and not found.awaits_table:
            _answers[key] = found
    return msgspec.json.encode(found)


def answer(place: Place) -> bytes:
    return _answer(place, _SECONDS_ALONE, resources())


def answers(places: list[Place]) -> None:
    """Reports each in turn. It stops when others wait, and the page then asks for the rest."""
    allowed = resources().building_up_to(_LARGEST_TABLE_FOR_A_LIST)
    for place in places:
        report_progress(_answer(place, _SECONDS_IN_A_LIST, allowed))
        if allowed.should_stop():
            return


def ruling(place: Place, goal: Goal, language: str, notation: str) -> bytes:
    made = _rulings.get(key := _digest([place, goal])) or practice.judge(place, goal, resources())
    if made.verdict != "undecided" and code_cache.is_compiled():
        _rulings.setdefault(key, made)
    said = made.message.render(language, notation)
    return msgspec.json.encode(made._asdict() | {"message": said})


def problem_set(items: list[Item]) -> bytes:
    """For the page."""
    starts = Counter(item.start for item in items)
    problems = [
        {"key": key_of(item, by_moves=starts[item.start] > 1), "number": number, "item": item}
        for number, item in enumerate(items, 1)
        if item.game in GAMES and item.nodes
    ]
    if not problems:
        raise ExplainedError(msg("There is nothing to practise here."))
    return for_script(msgspec.json.encode(problems))


def key_of(item: Item, *, by_moves: bool = False) -> str:
    """Progress is kept under it, so it outlasts a new title, comment, variation or order."""
    line = takewhile(lambda pair: pair[1].parent == pair[0], enumerate(item.nodes[1:]))
    return _digest([item.start, item.k, [node.move for _, node in line if by_moves]]).hex()[:12]


def problems_in_paste(paste: Paste) -> bytes:
    book = book_of(found := paste.read())
    if not any(item.nodes for item in book.items) and (fault := found.load(0).fault):
        raise ExplainedError(fault.message)
    return problem_set(book.items)


def problems_in_study(stored: bytes) -> bytes:
    return problem_set(unpack(stored).items)
