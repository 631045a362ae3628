"""The transposition table: what earlier searches learned about each position."""

from typing import Annotated

from webapp.engines.compiling import Array, Int8, Int16, Struct, UInt8, compiled
from webapp.engines.scores import DECIDED, NO_SCORE

_ENTRIES = 1 << 20
UPPER, LOWER, EXACT = 1, 2, 3  # Which bounds of the true score an entry gives.


class Entry(Struct):
    key: int
    move: Int16
    score: Int16  # A mate is counted from this position.
    static: Int16
    depth: UInt8
    bound: Int8


class Known(Struct):
    """A copy of an entry, which deeper searches may overwrite."""

    move: int
    score: int  # A mate is counted from the root.
    static: int
    depth: int
    bound: int


class Table(Struct):
    entries: Annotated[Array[Entry], _ENTRIES]


@compiled
def _shifted(score: int, plies: int) -> int:
    return score + plies if score >= DECIDED else score - plies if score <= -DECIDED else score


@compiled
def look_up(table: Table, key: int, height: int, known: Known) -> None:
    entry = table.entries[key & (_ENTRIES - 1)]
    if entry.key == key:
        known.move, known.depth, known.bound = entry.move, entry.depth, entry.bound
        known.score, known.static = _shifted(entry.score, -height), entry.static
    else:
        known.move, known.depth, known.bound = 0, -1, 0
        known.score = known.static = NO_SCORE


@compiled
def is_beyond(known: Known, score: int) -> bool:
    """Whether the known bound says on which side of `score` the truth lies."""
    return bool(known.bound & (LOWER if known.score >= score else UPPER))


@compiled
def store(
    table: Table, key: int, height: int, move: int, score: int, static: int, depth: int, bound: int
) -> None:
    entry = table.entries[key & (_ENTRIES - 1)]
    is_same = entry.key == key
    if move or not is_same:
        entry.move = move
    if not is_same or bound == EXACT or depth + 3 >= entry.depth:
        entry.key, entry.depth, entry.bound = key, depth, bound
        entry.score, entry.static = _shifted(score, height), static
