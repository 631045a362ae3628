"""The transposition table: what earlier searches learned about each position."""

from typing import Any, cast

import numpy as np

from webapp.engines.compiling import Array, NativeStruct, compiled, dtype_of, prefetch
from webapp.engines.scores import DECIDED, NO_SCORE

USUAL_ENTRIES = 1 << 20
UPPER, LOWER, EXACT = 1, 2, 3  # Which bounds of the true score an entry gives.
_SIGN = 1 << 15


class Entry(NativeStruct):
    """Threads share it with no lock. If two write it at once, it fits no key."""

    check: int  # The position's key, XOR the fields.
    fields: int  # From the low bits: move, score and static in 16 each, depth in 8, and bound.


Table = Array[Entry]  # Its length is a power of two.


class Known(NativeStruct):
    """A copy of an entry, which deeper searches may overwrite."""

    move: int
    score: int  # A mate is counted from the root.
    static: int
    depth: int
    bound: int


def new_table(megabytes: int) -> Table:
    """The largest that fits."""
    entry = dtype_of(cast(Any, Entry))
    return cast(Table, np.zeros(1 << ((megabytes << 20) // entry.itemsize).bit_length() - 1, entry))


@compiled
def _shifted(score: int, plies: int) -> int:
    return score + plies if score >= DECIDED else score - plies if score <= -DECIDED else score


@compiled
def expect(table: Table, key: int) -> None:
    """Begin to fetch an entry, so that a `look_up` need not wait for the memory."""
    prefetch(table, key & (len(table) - 1))


@compiled
def look_up(table: Table, key: int, height: int, known: Known) -> None:
    entry = table[key & (len(table) - 1)]
    fields = int(entry.fields)
    if entry.check ^ fields == key:
        known.move = fields & 0xFFFF
        known.depth = fields >> 48 & 0xFF
        known.bound = fields >> 56
        known.score = _shifted((fields >> 16 & 0xFFFF) - _SIGN, -height)
        known.static = (fields >> 32 & 0xFFFF) - _SIGN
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
    entry = table[key & (len(table) - 1)]
    old = int(entry.fields)
    is_same = entry.check ^ old == key
    # A mate is counted from this position.
    fields = (
        bound << 56 | depth << 48 | static + _SIGN << 32 | _shifted(score, height) + _SIGN << 16
    )
    if is_same and bound != EXACT and depth + 3 < old >> 48 & 0xFF:
        fields = old & ~0xFFFF
    fields |= old & 0xFFFF if is_same and not move else move
    entry.check = key ^ fields
    entry.fields = fields
