"""A small network over the points' codes. It scores a position, and guesses at the best move.

Each side's code at each empty point is an input. The inputs are summed into a hidden layer for
Black to move and one for White to move. `tools/train_five` makes the weights.
"""

from typing import Annotated, Any

import numpy as np

from webapp.engines.compiling import Array, Int16, NativeStruct, compiled, single
from webapp.engines.five.core.board import CELLS, MOST_PLIES, StoneBoard, now
from webapp.engines.five.core.patterns import CODES, DOUBLE_FOUR, FOUR_THREE
from webapp.engines.scores import SCALE

HIDDEN = 32
UNIT, LOGIT = 512, 64  # What stands for 1 in the hidden layer, and in the policy.
SITUATIONS = 3
_ZERO = single(0)


class Policy(NativeStruct):
    """A point's log odds of being the best move are the sum of these."""

    own: Annotated[Array[Int16], CODES]
    foe: Annotated[Array[Int16], CODES]
    # By the cell less that of the last move, or of the one before, plus CELLS.
    from_last: Annotated[Array[Int16], 2 * CELLS]
    from_own_last: Annotated[Array[Int16], 2 * CELLS]


class SideWeights(NativeStruct):
    hidden: Annotated[Array[Array[Int16]], CODES, 2 * HIDDEN]
    # For when it is to move.
    bias: Annotated[Array[Int16], HIDDEN]
    output: Annotated[Array[float], HIDDEN]
    policies: Annotated[Array[Policy], SITUATIONS]


class StoneNetwork(NativeStruct):
    sides: Annotated[Array[SideWeights], 2]
    sums: Annotated[Array[Array[Int16]], MOST_PLIES, 2 * HIDDEN]  # An empty board's are 0.


@compiled
def situation_of(board: StoneBoard) -> int:
    """What the mover faces: nothing much, a four and a three, or an open three."""
    threats = board.sides[1 - now(board).mover].threats
    return 2 if threats[DOUBLE_FOUR].count else int(threats[FOUR_THREE].count > 0)


@compiled
def _update(network: StoneNetwork, board: StoneBoard, index: int) -> None:
    ply = board.plies[index]
    before = network.sums[index - 1]
    sums = network.sums[index]
    for unit in range(2 * HIDDEN):
        sums[unit] = before[unit]
    for number in range(ply.count):
        change = ply.changes[number]
        rows = network.sides[change.side & 1].hidden
        old, new = rows[change.old_code & 4095], rows[change.new_code & 4095]
        for unit in range(2 * HIDDEN):
            sums[unit] += new[unit] - old[unit]
    ply.is_evaluated = True


@compiled
def score(network: StoneNetwork, board: StoneBoard) -> int:
    """For the mover. The sums catch up from the last position that was scored."""
    known = board.ply
    while known and not board.plies[known].is_evaluated:
        known -= 1
    for index in range(known + 1, board.ply + 1):
        _update(network, board, index)
    mover = now(board).mover & 1
    weights = network.sides[mover]
    sums = network.sums[board.ply]
    total = _ZERO
    for unit in range(HIDDEN):
        active: Any = np.float32(sums[mover * HIDDEN + unit]) + np.float32(weights.bias[unit])
        total += max(active, _ZERO) * weights.output[unit]
    return int(total * (SCALE / UNIT))
