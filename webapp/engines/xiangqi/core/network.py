"""A small neural network that scores a position, updated move by move.

Each piece on its point is an input, seen once from each side of the board. What an input weighs
depends on where that side's general stands. Each side's inputs are summed into a hidden layer,
which is clipped and squared. The output layer depends on how much force is left, and so do the
weights of the terms in `activity`. All weights are integers. `tools/train` makes them.
"""

from typing import Annotated, Any

import numpy as np

from webapp.engines.compiling import Array, Int16, Int32, NativeStruct, compiled, constant
from webapp.engines.xiangqi.core.activity import TERMS, list_terms
from webapp.engines.xiangqi.core.board import NO_SLOT, SLOTS_A_SIDE, EngineBoard
from webapp.engines.xiangqi.core.geometry import MIRRORED, origin_of, target_of
from webapp.engines.xiangqi.core.history import MOST_PLIES, History, Ply
from webapp.engines.xiangqi.core.moves import MoveList
from webapp.engines.xiangqi.material import FORCE
from webapp.games.xiangqi.geometry import NOWHERE
from webapp.games.xiangqi.legality import ALLOWED_POINTS
from webapp.games.xiangqi.pieces import GENERAL, KINDS

HIDDEN = 256
STAGES = 4
BUCKETS = 4
SCALE = 300  # The score at which a side's expected result is 73%.
# What 1.0 is in the hidden layer, in the output's weights, and in those that bypass both.
HIDDEN_UNIT = 255
OUTPUT_UNIT = 64
DIRECT_UNIT = 4096

# A piece on a point, as Red sees it.
FEATURES = [
    (piece, point)
    for piece in (*KINDS, *(8 | kind for kind in KINDS))
    for point in sorted(ALLOWED_POINTS[piece])
]
INPUTS = len(FEATURES)


def _views() -> object:
    """A general is on the middle file or beside it, and on its back rank or off it.

    Each of those four is a bucket of weights. A general on the right sees the board in a mirror.
    """
    views = np.zeros((2, NOWHERE))
    for point in ALLOWED_POINTS[GENERAL]:
        bucket = (point % 9 != 4) + 2 * (point >= 9)
        views[0, point] = views[1, NOWHERE - 1 - point] = 2 * bucket + (point % 9 > 4)
    return views


def _inputs() -> object:
    inputs = np.zeros((2, 2 * BUCKETS, 16, NOWHERE))
    for view in range(2 * BUCKETS):
        for index, (piece, point) in enumerate(FEATURES, view // 2 * INPUTS):
            seen = MIRRORED[point] if view % 2 else point
            inputs[0, view, piece, seen] = inputs[1, view, piece ^ 8, NOWHERE - 1 - seen] = index
    return inputs


VIEW_FROM: Array[Array[int]] = constant(_views())  # [side that looks][its general's point]
INPUT_OF: Array[Array[Array[Array[int]]]] = constant(_inputs())  # [side][view][piece][point]
_FORCE: Array[int] = constant(FORCE)
_STAGE_BY_FORCE: Array[int] = constant([0] * 4 + [1] * 4 + [2] * 5 + [3] * 4)


class Weights(NativeStruct):
    hidden: Annotated[Array[Array[Int16]], BUCKETS * INPUTS, HIDDEN]
    hidden_bias: Annotated[Array[Int16], HIDDEN]
    output: Annotated[Array[Array[Array[Int16]]], STAGES, 2, HIDDEN]  # The mover's half first.
    direct: Annotated[Array[Int32], BUCKETS * INPUTS]  # Straight to the output: a piece's worth.
    activity: Annotated[Array[Array[Int32]], STAGES, TERMS]
    output_bias: Annotated[Array[Int32], STAGES]


class Sums(NativeStruct):
    """As one side sees a position."""

    hidden: Annotated[Array[Int16], HIDDEN]
    direct: int
    view_index: int
    padding: Annotated[Array[int], 6]  # To a whole cache line.


class Network(NativeStruct):
    sums: Annotated[Array[Array[Sums]], MOST_PLIES, 2]
    weights: Weights
    terms: MoveList


@compiled
def stage_of(red_material: int, black_material: int) -> int:
    return _STAGE_BY_FORCE[_FORCE[red_material] + _FORCE[black_material]]


@compiled
def _refresh(weights: Weights, sums: Sums, board: EngineBoard, side: int) -> None:
    sums.view_index = VIEW_FROM[side][board.places[SLOTS_A_SIDE * side]]
    sums.direct = 0
    hidden = sums.hidden
    inputs = INPUT_OF[side][sums.view_index]
    for unit in range(HIDDEN):
        hidden[unit] = weights.hidden_bias[unit]
    for slot in range(NO_SLOT):
        if board.places[slot] != NOWHERE:
            index = inputs[board.pieces[slot]][board.places[slot]]
            sums.direct += weights.direct[index]
            row = weights.hidden[index]
            for unit in range(HIDDEN):
                hidden[unit] += row[unit]


@compiled
def _update(weights: Weights, before: Sums, after: Sums, side: int, ply: Ply, victim: int) -> None:
    """A pass has no piece, so the same input leaves and arrives."""
    inputs = INPUT_OF[side][before.view_index]
    target = target_of(ply.move)
    leaves = inputs[ply.piece][origin_of(ply.move)]
    arrives = inputs[ply.piece][target]
    old = before.hidden
    new = after.hidden
    minus, plus = weights.hidden[leaves], weights.hidden[arrives]
    for unit in range(HIDDEN):
        new[unit] = old[unit] - minus[unit] + plus[unit]
    after.view_index = before.view_index
    after.direct = before.direct - weights.direct[leaves] + weights.direct[arrives]
    if victim:
        after.direct -= weights.direct[inputs[victim][target]]
        taken = weights.hidden[inputs[victim][target]]
        for unit in range(HIDDEN):
            new[unit] -= taken[unit]


@compiled
def _catch_up(network: Network, history: History, side: int) -> None:
    """From the last position that was scored, unless the side's general has moved since."""
    known = history.ply
    sums = network.sums
    while not history.plies[known].has_sums[side]:
        if not known or history.plies[known].piece == side << 3 | GENERAL:
            _refresh(network.weights, sums[history.ply][side], history.board, side)
            history.plies[history.ply].has_sums[side] = 1
            return
        known -= 1
    for index in range(known + 1, history.ply + 1):
        ply = history.plies[index]
        victim = history.board.pieces[ply.taken]
        _update(network.weights, sums[index - 1][side], sums[index][side], side, ply, victim)
        ply.has_sums[side] = 1


@compiled
def _weigh(sums: Sums, row: Array[Int16]) -> int:
    """The casts let each step use the narrowest vector instruction."""
    total = np.int32(0)
    for unit in range(HIDDEN):
        clipped: Any = min(max(sums.hidden[unit], np.int16(0)), np.int16(HIDDEN_UNIT))
        total = np.int32(total + np.int32(np.int16(clipped * row[unit])) * np.int32(clipped))
    return int(total)


@compiled
def score(network: Network, history: History) -> int:
    """For the mover."""
    weights = network.weights
    terms = network.terms
    mover = history.board.side
    stage = stage_of(history.material[0], history.material[1])
    hidden = 0
    direct = int(weights.output_bias[stage])
    for half in range(2):
        _catch_up(network, history, mover ^ half)
        sums = network.sums[history.ply][mover ^ half]
        hidden += _weigh(sums, weights.output[stage][half])
        direct += -sums.direct if half else sums.direct
    list_terms(history.board, terms)
    for index in range(terms.count):
        direct += weights.activity[stage][terms.moves[index]]
    return int(SCALE * (hidden / (HIDDEN_UNIT**2 * OUTPUT_UNIT) + direct / DIRECT_UNIT))
