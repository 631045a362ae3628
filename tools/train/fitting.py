"""Fits the network to samples by gradient descent, with Adam.

The weights are fitted as floats. Those of a bucket are the sum of shared ones and its own, so that
a general's rare places learn from its usual one.
"""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from tools.train.self_play import Sample, expected
from webapp.engines.compiling import Array, NativeStruct, compiled, new, single
from webapp.engines.xiangqi.core import network
from webapp.engines.xiangqi.core.activity import TERMS, list_terms
from webapp.engines.xiangqi.core.board import NO_SLOT, SLOTS_A_SIDE, EngineBoard, clear, put
from webapp.engines.xiangqi.core.geometry import MIRRORED
from webapp.engines.xiangqi.core.moves import VALUES, MoveList, append
from webapp.engines.xiangqi.core.network import BUCKETS, HIDDEN, INPUT_OF, INPUTS, STAGES, VIEW_FROM
from webapp.games.xiangqi.geometry import NOWHERE
from webapp.games.xiangqi.pieces import GENERAL

Arrays = dict[str, NDArray[Any]]  # By the names of the fields of `network.Weights`.
_BATCH = 8192
_ZERO, _ONE, _MEAN_RATE, _SQUARE_RATE, _TINY = map(single, (0, 1, 0.1, 0.01, 1e-8))
_DECAY = 0.02
_BUCKET_DECAY = 3.0
_BUCKET_RATE = 0.5
_UNITS = dict.fromkeys(("direct", "activity", "output_bias"), network.DIRECT_UNIT)
_UNITS |= dict.fromkeys(("hidden", "hidden_bias"), network.HIDDEN_UNIT)
_UNITS["output"] = network.OUTPUT_UNIT
_LARGEST_OUTPUT = 127 / network.OUTPUT_UNIT  # So that a product with the hidden layer has 16 bits.


class Floats(NativeStruct):
    hidden: Annotated[Array[Array[float]], BUCKETS * INPUTS, HIDDEN]
    hidden_bias: Annotated[Array[float], HIDDEN]
    output: Annotated[Array[Array[Array[float]]], STAGES, 2, HIDDEN]
    direct: Annotated[Array[float], BUCKETS * INPUTS]
    activity: Annotated[Array[Array[float]], STAGES, TERMS]
    output_bias: Annotated[Array[float], STAGES]
    padding: Annotated[Array[float], 12]  # To a whole cache line.


class Trainer(NativeStruct):
    weights: Floats
    gradient: Floats
    sums: Annotated[Array[Array[float]], 2, HIDDEN]  # The mover's first.
    slopes: Annotated[Array[float], HIDDEN]  # Of the loss, by each sum.
    inputs: Annotated[Array[MoveList], 2]
    board: EngineBoard
    terms: MoveList


def material_only() -> Arrays:
    random = np.random.default_rng(0)
    shapes = new(Floats)
    floats = {name: np.zeros_like(getattr(shapes, name)) for name in _UNITS}
    floats["hidden"] = np.tile(random.normal(0, 0.05, (INPUTS, HIDDEN)), (BUCKETS, 1))
    floats["hidden_bias"] += 0.3
    # Both sides see each piece, so each sees half of its worth.
    worth = [
        (piece & 7 != GENERAL) * VALUES[piece] / (2 * network.SCALE) * (-1 if piece >> 3 else 1)
        for piece, _ in network.FEATURES
    ]
    return rounded(floats | {"direct": np.tile(worth, BUCKETS)})


def rounded(floats: Arrays) -> Arrays:
    whole = {name: np.round(floats[name] * unit) for name, unit in _UNITS.items()}
    if any(np.abs(each).max() >= 1 << 15 for each in whole.values()):
        raise OverflowError("A weight does not fit in 16 bits.")
    return {name: each.astype(np.int16) for name, each in whole.items()}


@compiled
def _list_inputs(t: Trainer, sample: Sample, is_mirrored: bool) -> None:
    clear(t.board)
    t.board.side = sample.side
    for slot in range(NO_SLOT):
        if sample.places[slot] != NOWHERE:
            t.board.pieces[slot] = sample.pieces[slot]
            point = int(sample.places[slot])
            put(t.board, slot, MIRRORED[point] if is_mirrored else point)
    list_terms(t.board, t.terms)
    for half in range(2):
        side = sample.side ^ half
        t.inputs[half].count = 0
        inputs = INPUT_OF[side][VIEW_FROM[side][t.board.places[SLOTS_A_SIDE * side]]]
        for slot in range(NO_SLOT):
            if t.board.places[slot] != NOWHERE:
                append(t.inputs[half], inputs[t.board.pieces[slot]][t.board.places[slot]])


@compiled
def _predict(t: Trainer, stage: int) -> float:
    weights = t.weights
    total = weights.output_bias[stage]
    for index in range(t.terms.count):
        total += weights.activity[stage][t.terms.moves[index]]
    for half in range(2):
        sums = t.sums[half]
        inputs = t.inputs[half]
        outputs = weights.output[stage][half]
        for unit in range(HIDDEN):
            sums[unit] = weights.hidden_bias[unit]
        for index in range(inputs.count):
            row = weights.hidden[inputs.moves[index]]
            direct = weights.direct[inputs.moves[index]]
            total += -direct if half else direct
            for unit in range(HIDDEN):
                sums[unit] += row[unit]
        for unit in range(HIDDEN):
            sums[unit] = min(max(sums[unit], _ZERO), _ONE)
            total += sums[unit] * sums[unit] * outputs[unit]
    return expected(total)


@compiled
def _propagate(t: Trainer, stage: int, slope: float) -> None:
    gradient, slopes = t.gradient, t.slopes
    gradient.output_bias[stage] += slope
    for index in range(t.terms.count):
        gradient.activity[stage][t.terms.moves[index]] += slope
    for half in range(2):
        sums = t.sums[half]
        inputs = t.inputs[half]
        outputs = t.weights.output[stage][half]
        output_slopes = gradient.output[stage][half]
        bias_slopes = gradient.hidden_bias
        for unit in range(HIDDEN):
            output_slopes[unit] += slope * sums[unit] * sums[unit]
        for unit in range(HIDDEN):
            unclipped = sums[unit] if sums[unit] < _ONE else _ZERO
            slopes[unit] = slope * outputs[unit] * (unclipped + unclipped)
            bias_slopes[unit] += slopes[unit]
        for index in range(inputs.count):
            gradient.direct[inputs.moves[index]] += -slope if half else slope
            row = gradient.hidden[inputs.moves[index]]
            for unit in range(HIDDEN):
                row[unit] += slopes[unit]


@compiled
def _pass_over(t: Trainer, samples: Array[Sample], parity: int, learns: bool) -> float:
    """Return the mean squared error. Every other sample is mirrored."""
    total = 0.0
    for index in range(len(samples)):
        sample = samples[index]
        _list_inputs(t, sample, (index + parity) % 2 == 1)
        predicted = _predict(t, sample.stage)
        error = predicted - sample.target
        total += error * error
        if learns:
            _propagate(t, sample.stage, error * predicted * (1 - predicted))
    return total / len(samples)


@compiled
def _step(
    values: Array[float],
    slopes: Array[float],
    means: Array[float],
    squares: Array[float],
    rate: float,
    decay: float,
) -> None:
    for index in range(len(values)):
        means[index] += _MEAN_RATE * (slopes[index] - means[index])
        squares[index] += _SQUARE_RATE * (slopes[index] * slopes[index] - squares[index])
        change = means[index] / math.sqrt(squares[index] + _TINY)
        values[index] -= rate * (change + decay * values[index])


class _Adam:
    def __init__(self, values: NDArray[Any], rate: float, decay: float) -> None:
        self.values: Any = np.array(values, np.float32).ravel()
        self._moments: Any = np.zeros((2, self.values.size), np.float32)
        self._rate, self._decay = rate, decay

    def step(self, slopes: Any, rate: float) -> None:
        means, squares = self._moments
        _step(self.values, slopes.ravel(), means, squares, rate * self._rate, self._decay)


def fit(start: Arrays, samples: NDArray[Any], epochs: int, rate: float) -> tuple[Arrays, float]:
    """Return the new weights, and their error on the last fiftieth of the samples, held out."""
    t: Any = new(Trainer)
    shared, own = dict[str, _Adam](), dict[str, _Adam]()
    for name, unit in _UNITS.items():
        t.weights[name] = start[name] / unit
        parts = t.weights[name].reshape(BUCKETS if name in ("hidden", "direct") else 1, -1)
        shared[name] = _Adam(parts[0], 1, _DECAY)
        if len(parts) > 1:
            own[name] = _Adam(parts - parts[0], _BUCKET_RATE, _BUCKET_DECAY)

    def step(rate: float) -> None:
        for name, adam in shared.items():
            slopes, weights = (
                each[name].reshape(-1, adam.values.size) for each in (t.gradient, t.weights)
            )
            adam.step(slopes.sum(axis=0), rate)
            weights[:] = adam.values
            if name in own:
                own[name].step(slopes, rate)
                weights += own[name].values.reshape(weights.shape)
            slopes[:] = 0
        shared["output"].values.clip(-_LARGEST_OUTPUT, _LARGEST_OUTPUT, shared["output"].values)

    taught, held_out = np.split(samples, [len(samples) * 49 // 50])
    random = np.random.default_rng(len(samples))
    batches = len(taught) // _BATCH
    for epoch in range(epochs):
        shuffled: Any = taught.take(random.permutation(len(taught)))
        for batch in range(batches):
            _pass_over(t, shuffled[batch * _BATCH :][:_BATCH], epoch, True)
            done = (epoch + batch / batches) / epochs
            step(rate * min(20 * done, 1.02 - done))
    unseen: Any = held_out
    return rounded({name: t.weights[name] for name in _UNITS}), _pass_over(t, unseen, 0, False)
