"""What the compiled mate search keeps: the wins that it has proved, and bounds on the rest."""

from typing import Annotated

from webapp.engines.compiling import Array, Int16, Int32, NativeStruct, compiled
from webapp.engines.xiangqi.core.history import MOST_PLIES, History, now
from webapp.engines.xiangqi.core.ordering import Picker

_BOUNDS, _WINS = 1 << 20, 1 << 19
MOST_WINS = _WINS * 3 // 4
_BREADTH_KEY = 0x1E3779B97F4A7C15


class Bound(NativeStruct):
    key: int
    moves: Int16  # The attacker has no win in fewer.
    refutation: Int16


class Win(NativeStruct):
    key: int
    moves: Int16
    move: Int16
    # The longest branch, as the walk with this number found it.
    walk: Int32
    plies: Int16
    reply: Int16


class MateState(NativeStruct):
    history: History
    steps: int
    most_steps: int
    walk: int
    win_count: int
    pickers: Annotated[Array[Picker], MOST_PLIES]
    killers: Annotated[Array[Int16], MOST_PLIES]  # By the moves that the attacker has left.
    merits: Annotated[Array[Int32], 90 << 7]
    bounds: Annotated[Array[Bound], _BOUNDS]
    wins: Annotated[Array[Win], _WINS]


@compiled
def win_at(m: MateState, key: int) -> Win:
    """Or the empty entry where it would go. A proof needs all its wins, so none is replaced."""
    index = key % _WINS
    while m.wins[index].moves and m.wins[index].key != key:
        index = (index + 1) % _WINS
    return m.wins[index]


@compiled
def note_win(m: MateState, moves: int, move: int) -> int:
    key = now(m.history).key
    win = win_at(m, key)
    m.win_count += not win.moves
    if not win.moves or moves < win.moves:
        win.key, win.moves, win.move = key, moves, move
    return moves


@compiled
def bound_here(m: MateState, breadth: int) -> Bound:
    """A deeper search may take the entry over."""
    key = now(m.history).key ^ breadth * _BREADTH_KEY
    bound = m.bounds[key % _BOUNDS]
    if bound.key != key:
        bound.key, bound.moves, bound.refutation = key, 0, 0
    return bound


@compiled
def note_bound(m: MateState, breadth: int, moves: int, refutation: int) -> int:
    if m.steps <= m.most_steps:
        bound = bound_here(m, breadth)
        bound.moves, bound.refutation = moves, refutation
    return moves
