"""A small neural network that scores a position, updated move by move.

Each piece on its point is an input, seen once from each side of the board. Each side's inputs
are summed into a hidden layer, which is clipped and squared. The output layer depends on how much
force is left, and so do the weights of the terms in `activity`. `tools/train` makes the weights.
"""

from typing import Annotated

import numpy as np

from webapp.engines.compiling import Array, Struct, compiled, constant, single
from webapp.engines.xiangqi.core.activity import TERMS, list_terms
from webapp.engines.xiangqi.core.board import EngineBoard
from webapp.engines.xiangqi.core.geometry import origin_of, target_of
from webapp.engines.xiangqi.core.history import MOST_PLIES, History, Ply
from webapp.engines.xiangqi.core.moves import MoveList
from webapp.engines.xiangqi.material import FORCE
from webapp.games.xiangqi.geometry import NOWHERE
from webapp.games.xiangqi.legality import ALLOWED_POINTS
from webapp.games.xiangqi.pieces import KINDS

HIDDEN, STAGES = 128, 4
SCALE = 300  # The score at which a side's expected result is 73%.
ZERO, ONE = single(0), single(1)

# A piece on a point, as Red sees it.
FEATURES = [
    (piece, point)
    for piece in (*KINDS, *(8 | kind for kind in KINDS))
    for point in sorted(ALLOWED_POINTS[piece])
]
INPUTS = len(FEATURES)


def _inputs() -> object:
    inputs = np.zeros((2, 16, NOWHERE))
    for index, (piece, point) in enumerate(FEATURES):
        inputs[0, piece, point] = inputs[1, piece ^ 8, NOWHERE - 1 - point] = index
    return inputs


INPUT_OF: Array[Array[Array[int]]] = constant(_inputs())  # [side that looks][piece][point]
_FORCE: Array[int] = constant(FORCE)
_STAGE_BY_FORCE: Array[int] = constant([0] * 4 + [1] * 4 + [2] * 5 + [3] * 4)


class Weights(Struct):
    hidden: Annotated[Array[Array[float]], INPUTS, HIDDEN]
    hidden_bias: Annotated[Array[float], HIDDEN]
    output: Annotated[Array[Array[Array[float]]], STAGES, 2, HIDDEN]  # The mover's half first.
    output_bias: Annotated[Array[float], STAGES]
    direct: Annotated[Array[float], INPUTS]  # Straight to the output: a piece's own worth.
    activity: Annotated[Array[Array[float]], STAGES, TERMS]


class Sums(Struct):
    """By the side that looks."""

    hidden: Annotated[Array[Array[float]], 2, HIDDEN]
    direct: Annotated[Array[float], 2]


class Network(Struct):
    weights: Weights
    sums: Annotated[Array[Sums], MOST_PLIES]
    terms: MoveList


@compiled
def stage_of(red_material: int, black_material: int) -> int:
    return _STAGE_BY_FORCE[_FORCE[red_material] + _FORCE[black_material]]


@compiled
def add_input(weights: Weights, sums: Sums, side: int, index: int, sign: float) -> None:
    hidden, row = sums.hidden[side], weights.hidden[index]
    for unit in range(HIDDEN):
        hidden[unit] += sign * row[unit]
    sums.direct[side] += sign * weights.direct[index]


@compiled
def reset(weights: Weights, sums: Sums) -> None:
    for side in range(2):
        sums.direct[side] = 0
        for unit in range(HIDDEN):
            sums.hidden[side][unit] = weights.hidden_bias[unit]


@compiled
def refresh(weights: Weights, sums: Sums, board: EngineBoard) -> None:
    reset(weights, sums)
    for point in range(NOWHERE):
        piece = board.points[point]
        if piece:
            for side in range(2):
                add_input(weights, sums, side, INPUT_OF[side][piece][point], ONE)


@compiled
def _update(weights: Weights, before: Sums, after: Sums, ply: Ply, victim: int) -> None:
    """A pass has no piece, so the same input leaves and arrives."""
    for side in range(2):
        inputs = INPUT_OF[side][ply.piece]
        leaves, arrives = inputs[origin_of(ply.move)], inputs[target_of(ply.move)]
        old, new = before.hidden[side], after.hidden[side]
        minus, plus = weights.hidden[leaves], weights.hidden[arrives]
        for unit in range(HIDDEN):
            new[unit] = old[unit] - minus[unit] + plus[unit]
        after.direct[side] = before.direct[side] - weights.direct[leaves] + weights.direct[arrives]
        if victim:
            add_input(weights, after, side, INPUT_OF[side][victim][target_of(ply.move)], -ONE)


@compiled
def output(weights: Weights, sums: Sums, terms: MoveList, mover: int, stage: int) -> float:
    """The log odds that the mover wins."""
    total = weights.output_bias[stage] + sums.direct[mover] - sums.direct[1 - mover]
    for index in range(terms.count):
        total += weights.activity[stage][terms.moves[index]]
    for half in range(2):
        hidden, row = sums.hidden[mover ^ half], weights.output[stage][half]
        for unit in range(HIDDEN):
            clipped = min(max(hidden[unit], ZERO), ONE)
            total += clipped * clipped * row[unit]
    return total


@compiled
def score(network: Network, history: History) -> int:
    """For the mover. The sums catch up from the last position that was scored, if any was."""
    board, known = history.board, history.ply
    while known >= 0 and not history.plies[known].is_evaluated:
        known -= 1
    if known < 0:
        refresh(network.weights, network.sums[history.ply], board)
        known, history.plies[history.ply].is_evaluated = history.ply, True
    for index in range(known + 1, history.ply + 1):
        ply, before, after = history.plies[index], network.sums[index - 1], network.sums[index]
        _update(network.weights, before, after, ply, board.pieces[ply.taken])
        ply.is_evaluated = True
    stage = stage_of(history.material[0], history.material[1])
    list_terms(board, network.terms)
    sums = network.sums[history.ply]
    return int(SCALE * output(network.weights, sums, network.terms, board.side, stage))
