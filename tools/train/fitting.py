"""Fits the network to samples by gradient descent, with Adam."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tools.train.self_play import Sample, expected
from webapp.engines.compiling import Array, Struct, compiled, new, single
from webapp.engines.xiangqi.core.activity import list_terms
from webapp.engines.xiangqi.core.board import NO_SLOT, EngineBoard, clear, put
from webapp.engines.xiangqi.core.geometry import MIRRORED
from webapp.engines.xiangqi.core.moves import VALUES, MoveList
from webapp.engines.xiangqi.core.network import (
    FEATURES,
    HIDDEN,
    INPUT_OF,
    ONE,
    SCALE,
    ZERO,
    Sums,
    Weights,
    add_input,
    output,
    reset,
)
from webapp.games.xiangqi.geometry import NOWHERE
from webapp.games.xiangqi.pieces import GENERAL

_BATCH = 4096
_DECAY, _MEAN_RATE, _SQUARE_RATE, _TINY = map(single, (0.02, 0.1, 0.01, 1e-8))


class Trainer(Struct):
    weights: Weights
    gradient: Weights
    sums: Sums
    slopes: Sums  # Of the loss, by each sum.
    board: EngineBoard
    terms: MoveList


def material_only() -> Weights:
    weights: Any = new(Weights)
    random = np.random.default_rng(0)
    weights.hidden = random.normal(0, 0.05, weights.hidden.shape)
    weights.hidden_bias = 0.3
    weights.output = random.normal(0, 0.005, weights.output.shape)
    # Both sides see each piece, so each sees half of its worth.
    weights.direct = [
        (piece & 7 != GENERAL) * VALUES[piece] / (2 * SCALE) * (-1 if piece >> 3 else 1)
        for piece, _ in FEATURES
    ]
    return weights  # type: ignore[no-any-return]


@compiled
def _input(sample: Sample, slot: int, side: int, is_mirrored: bool) -> int:
    point = sample.places[slot]
    return INPUT_OF[side][sample.pieces[slot]][MIRRORED[point] if is_mirrored else point]


@compiled
def _predict(t: Trainer, sample: Sample, is_mirrored: bool) -> float:
    reset(t.weights, t.sums)
    clear(t.board)
    for slot in range(NO_SLOT):
        if sample.places[slot] != NOWHERE:
            t.board.pieces[slot], t.board.side = sample.pieces[slot], sample.side
            put(t.board, slot, sample.places[slot])
            for side in range(2):
                add_input(t.weights, t.sums, side, _input(sample, slot, side, is_mirrored), ONE)
    list_terms(t.board, t.terms)
    return expected(output(t.weights, t.sums, t.terms, sample.side, sample.stage))


@compiled
def _propagate(t: Trainer, sample: Sample, is_mirrored: bool, slope: float) -> None:
    t.gradient.output_bias[sample.stage] += slope
    for index in range(t.terms.count):
        t.gradient.activity[sample.stage][t.terms.moves[index]] += slope
    for half in range(2):
        side = sample.side ^ half
        sums, slopes, biases = t.sums.hidden[side], t.slopes.hidden[side], t.gradient.hidden_bias
        row, row_slopes = (
            t.weights.output[sample.stage][half],
            t.gradient.output[sample.stage][half],
        )
        for unit in range(HIDDEN):
            clipped = min(max(sums[unit], ZERO), ONE)
            row_slopes[unit] += slope * clipped * clipped
            slopes[unit] = slope * row[unit] * (clipped + clipped) if clipped < ONE else ZERO
            biases[unit] += slopes[unit]
        for slot in range(NO_SLOT):
            if sample.places[slot] != NOWHERE:
                index = _input(sample, slot, side, is_mirrored)
                t.gradient.direct[index] += -slope if half else slope
                inputs = t.gradient.hidden[index]
                for unit in range(HIDDEN):
                    inputs[unit] += slopes[unit]


@compiled
def _add_gradients(t: Trainer, samples: Array[Sample], parity: int) -> float:
    """Return the mean squared error. Every other sample is mirrored."""
    total = 0.0
    for index in range(len(samples)):
        sample, is_mirrored = samples[index], (index + parity) % 2 == 1
        target = sample.target
        predicted = _predict(t, sample, is_mirrored)
        total += (predicted - target) ** 2
        _propagate(t, sample, is_mirrored, (predicted - target) * predicted * (1 - predicted))
    return total / len(samples)


@compiled
def _step(
    weights: Array[float],
    slopes: Array[float],
    means: Array[float],
    squares: Array[float],
    rate: float,
) -> None:
    for index in range(len(weights)):
        slope, slopes[index] = slopes[index], 0
        means[index] += _MEAN_RATE * (slope - means[index])
        squares[index] += _SQUARE_RATE * (slope * slope - squares[index])
        change = means[index] / math.sqrt(squares[index] + _TINY)
        weights[index] -= rate * (change + _DECAY * weights[index])


def fit(weights: Weights, samples: NDArray[Any], epochs: int, rate: float) -> tuple[Weights, float]:
    """Return the new weights, and their error in the last epoch."""
    t: Any = new(Trainer)
    t.weights = weights
    flat: list[Any] = np.split(t.base.view(np.float32)[: t.weights.nbytes // 2], 2)
    flat += np.zeros_like(flat[0]), np.zeros_like(flat[0])
    values, slopes, means, squares = flat
    random, batches = np.random.default_rng(len(samples)), len(samples) // _BATCH
    for epoch in range(epochs):
        errors = []
        shuffled: Any = samples.take(random.permutation(len(samples)))
        for batch in range(batches):
            errors.append(_add_gradients(t, shuffled[batch * _BATCH :][:_BATCH], epoch))
            done = (epoch + batch / batches) / epochs
            _step(values, slopes, means, squares, rate * min(20 * done, 1.02 - done))
    return t.weights, float(np.mean(errors))
