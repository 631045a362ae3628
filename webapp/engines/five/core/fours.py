"""The quick search for a win by continuous fours, with which every line of the search ends."""

import numpy as np

from webapp.engines.compiling import Array, compiled, constant
from webapp.engines.five.core.board import CELLS, STEPS, now, pop, push, threat_at
from webapp.engines.five.core.patterns import FOUR_AND_MORE, LONE_FOUR, WIN
from webapp.engines.five.core.state import StoneSearch, count_node, height_of
from webapp.engines.five.core.threats import add_fours, double_four, is_allowed
from webapp.engines.scores import MOST_HEIGHT

_ALIGNED = np.zeros(2 * CELLS)
_ALIGNED[CELLS + np.outer(np.asarray(STEPS), range(-4, 5))] = 1
_IS_ALIGNED: Array[int] = constant(_ALIGNED, np.int8)


@compiled
def win_by_fours(s: StoneSearch, last: int, most: int) -> int:
    """The plies to the five, or 0. The first move is left in the frame's line.

    Each four must lie in line with the one before, `last`. The mover must have no five to make.
    """
    board = s.board
    height = height_of(s)
    mover = now(s.board).mover
    own = board.sides[mover]
    foe = board.sides[1 - mover]
    node = s.stack[height]
    found = node.picker.found
    blocks = foe.threats[WIN]
    found.count = 0
    if blocks.count:
        found.cells[0] = blocks.cells[0]
        found.count = blocks.count == 1 and threat_at(own, blocks.cells[0]) >= LONE_FOUR
    elif double_four(own):
        node.line.moves[0] = double_four(own)
        node.line.length = 1
        return 3
    else:  # A lone four leads nowhere, unless its block is forbidden.
        add_fours(own, found, LONE_FOUR if foe.is_restricted else FOUR_AND_MORE)
    if s.is_stopped or not most or height + 2 >= MOST_HEIGHT:
        return 0
    for index in range(found.count):
        move = int(found.cells[index]) & 1023
        is_apart = last and not blocks.count and not _IS_ALIGNED[CELLS + move - last]
        if is_apart or not is_allowed(board, own, move):
            continue
        push(board, move)
        count_node(s)
        block = int(own.threats[WIN].cells[0])
        plies = 0
        if own.threats[WIN].count > 1 or not is_allowed(board, foe, block):
            plies = 3
        else:
            push(board, block)
            plies = win_by_fours(s, move, most - 1)
            plies += 2 * (plies > 0)
            pop(board)
        pop(board)
        if plies:
            node.line.moves[0], node.line.length = move, 1
            return plies
    return 0
