"""Retrograde analysis: from the mates backwards, one ply at a time.

`values` is the table, followed by the tables that its captures lead to. `escapes` counts each
position's moves that are not yet known to lose.
"""

from webapp.engines.compiling import Array, UInt8, compiled
from webapp.engines.xiangqi.core.board import in_check
from webapp.engines.xiangqi.core.moves import add_captures, add_quiet_moves
from webapp.engines.xiangqi.endgames.core.graph import Builder, child, find_parents
from webapp.engines.xiangqi.endgames.core.indexing import set_up
from webapp.engines.xiangqi.endgames.ending import ILLEGAL, LOST


@compiled
def is_lost(value: int) -> bool:
    return value >= LOST and value % 2 == LOST % 2


@compiled
def mark_illegal(b: Builder, values: Array[UInt8], indexes: Array[int]) -> None:
    for index in indexes:
        if not set_up(b.layouts[0], b.board, index) or in_check(b.board, 1 - b.board.side):
            values[index] = ILLEGAL


@compiled
def _by_captures(b: Builder, values: Array[UInt8]) -> int:
    """The position's value if only captures could be played, or 0 if that would be no mate."""
    fastest_win, slowest_loss, holds = ILLEGAL, LOST, False
    b.moves.count = 0
    add_captures(b.board, b.board.side, b.moves)
    for number in range(b.moves.count):
        value = int(values[child(b, b.moves.moves[number])])
        if is_lost(value):
            fastest_win = min(fastest_win, value + 1)
        elif value < LOST:
            holds = True
        elif value != ILLEGAL:
            slowest_loss = max(slowest_loss, value + 1)
    return fastest_win if fastest_win < ILLEGAL else 0 if holds else slowest_loss


@compiled
def count_escapes(
    b: Builder, values: Array[UInt8], escapes: Array[UInt8], indexes: Array[int]
) -> None:
    """A win by capture is entered now, and may yet give way to a faster one."""
    for index in indexes:
        set_up(b.layouts[0], b.board, index)
        value = _by_captures(b, values)
        count = b.moves.count = 0
        add_quiet_moves(b.board, b.board.side, b.moves)
        for number in range(b.moves.count):
            count += int(values[child(b, b.moves.moves[number])] != ILLEGAL)
        escapes[index] = count + int(not value)
        if not (is_lost(value) and count):
            values[index] = value


@compiled
def spread_losses(b: Builder, values: Array[UInt8], indexes: Array[int]) -> None:
    for index in indexes:
        won = int(values[index]) + 1
        set_up(b.layouts[0], b.board, index)
        for number in range(find_parents(b)):
            parent = b.parents[number]
            if not values[parent] or won < values[parent] < ILLEGAL:
                values[parent] = won


@compiled
def spread_wins(
    b: Builder, values: Array[UInt8], escapes: Array[UInt8], indexes: Array[int]
) -> None:
    for index in indexes:
        set_up(b.layouts[0], b.board, index)
        for number in range(find_parents(b)):
            parent = b.parents[number]
            if not values[parent]:
                escapes[parent] -= 1
                if not escapes[parent]:
                    set_up(b.layouts[0], b.board, parent)
                    values[parent] = max(int(values[index]) + 1, _by_captures(b, values))
