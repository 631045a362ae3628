"""Proves that one side, the holder, can avoid mate without perpetual check or chase.

A move is idle if it neither checks nor chases, and no cycle with an idle move in it loses. So the
holder holds where it can always force its way to another idle move, or to a capture that holds.
Every undecided position starts as held, and those that fail this test are struck out.
"""

from webapp.engines.compiling import Array, UInt8, compiled
from webapp.engines.xiangqi.core.board import NO_SLOT, in_check, make, unmake
from webapp.engines.xiangqi.core.geometry import target_of
from webapp.engines.xiangqi.core.moves import add_captures, add_quiet_moves, generate
from webapp.engines.xiangqi.core.repetition import ALL_SLOTS, chased_by
from webapp.engines.xiangqi.endgames.core.graph import Builder, child, find_parents
from webapp.engines.xiangqi.endgames.core.indexing import set_up
from webapp.engines.xiangqi.endgames.core.mates import is_lost
from webapp.engines.xiangqi.endgames.ending import LOST, MOVER_HOLDS, WAITER_HOLDS

# Marks. A forcing position is the holder's, and is held only by a check or a chase, if at all.
UNTESTED = 1
IN_DOUBT = 2
FORCING = 3
STRUCK_OUT = 4


@compiled
def _waiter_holds(value: int) -> bool:
    return is_lost(value) or (value < LOST and bool(value & WAITER_HOLDS))


@compiled
def _is_idle(b: Builder, move: int) -> bool:
    make(b.board, move)
    checks = in_check(b.board, b.board.side)
    unmake(b.board, move, NO_SLOT)
    return not (checks or chased_by(b.board, move, ALL_SLOTS, b.scratch))


@compiled
def test_captures(
    b: Builder, values: Array[UInt8], marks: Array[UInt8], indexes: Array[int]
) -> None:
    """Strike out the opponent's positions in which it can capture into one that is not held."""
    for index in indexes:
        set_up(b.layouts[0], b.board, index)
        b.moves.count = 0
        add_captures(b.board, b.board.side, b.moves)
        for number in range(b.moves.count):
            value = values[child(b, b.moves.moves[number])]
            if value < LOST and not value & MOVER_HOLDS:
                marks[index] = STRUCK_OUT


@compiled
def test_idle_moves(
    b: Builder, values: Array[UInt8], marks: Array[UInt8], indexes: Array[int]
) -> None:
    for index in indexes:
        set_up(b.layouts[0], b.board, index)
        generate(b.board, b.moves)
        marks[index] = FORCING
        for number in range(b.moves.count):
            move = b.moves.moves[number]
            is_capture = b.board.points[target_of(move)] != 0
            if _waiter_holds(values[child(b, move)]) and (is_capture or _is_idle(b, move)):
                marks[index] = 0
                break


@compiled
def _leaves_no_doubt(b: Builder, marks: Array[UInt8], move: int) -> bool:
    make(b.board, move)
    b.replies.count = doubts = 0
    add_quiet_moves(b.board, b.board.side, b.replies)
    for number in range(b.replies.count):
        doubts += int(marks[child(b, b.replies.moves[number])] == IN_DOUBT)
    unmake(b.board, move, NO_SLOT)
    return not doubts


@compiled
def clear_doubts(
    b: Builder, values: Array[UInt8], marks: Array[UInt8], indexes: Array[int]
) -> None:
    """A forcing position is held if some move leads only to positions that are not in doubt."""
    for index in indexes:
        set_up(b.layouts[0], b.board, index)
        b.moves.count = 0
        add_quiet_moves(b.board, b.board.side, b.moves)
        for number in range(b.moves.count):
            move = b.moves.moves[number]
            if _waiter_holds(values[child(b, move)]) and _leaves_no_doubt(b, marks, move):
                marks[index] = FORCING
                break


@compiled
def strike_out(
    b: Builder, values: Array[UInt8], marks: Array[UInt8], bit: int, indexes: Array[int]
) -> None:
    """Clear the holder's `bit` in these positions, and mark the positions that lead to them."""
    for index in indexes:
        values[index] = int(values[index]) & ~bit
        marks[index] = 0
        set_up(b.layouts[0], b.board, index)
        for number in range(find_parents(b)):
            parent = b.parents[number]
            if values[parent] < LOST and values[parent] & (MOVER_HOLDS + WAITER_HOLDS - bit):
                marks[parent] = STRUCK_OUT if bit == MOVER_HOLDS else UNTESTED
