"""Fits the network to samples by gradient descent, with Adam."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from tools.train_five.samples import POINTS, Sample, cell_at
from webapp.engines.compiling import Array, NativeStruct, compiled, constant, new, single
from webapp.engines.five.core import patterns
from webapp.engines.five.core.board import CELLS
from webapp.engines.five.core.network import HIDDEN, SITUATIONS
from webapp.engines.five.core.patterns import CODES, PATTERNS
from webapp.engines.five.weights import (
    COLUMNS,
    DISTANCES,
    IS_INPUT,
    ROLES,
    SHAPES,
    Weights,
    distances_of_offsets,
    factors_of_codes,
    rows_of,
)

_BATCH = 4096
_POLICY = 2 * HIDDEN  # The first of its columns.
# By weights: their share of the rate, and how fast they decay.
_PACES = {"codes": (0.5, 0.5), "factors": (0.25, 0.02), "bias": (2, 0), "output": (1, 0.01)}
_PACES |= {"distances": (4, 0)}
_POLICY_PACE = 6
_IS_INPUT: Array[int] = constant(IS_INPUT, np.int8)
_DISTANCE_OF: Array[int] = constant(distances_of_offsets())
_ZERO = single(0)


class Expanded(NativeStruct):
    rows: Annotated[Array[Array[Array[float]]], ROLES, CODES, COLUMNS]
    bias: Annotated[Array[Array[float]], ROLES, HIDDEN]
    output: Annotated[Array[Array[float]], ROLES, HIDDEN]
    distances: Annotated[Array[Array[Array[float]]], SITUATIONS, 2, DISTANCES]


class Trainer(NativeStruct):
    weights: Expanded
    gradient: Expanded
    sums: Annotated[Array[float], HIDDEN]
    odds: Annotated[Array[float], POINTS]
    value_error: float
    policy_error: float


def first_guess() -> Weights:
    """Longer and more open patterns are worth more, to make and to block."""
    weights = {name: np.zeros(shape, np.float32) for name, shape in SHAPES.items()}
    random = np.random.default_rng(0)
    worth = np.maximum(np.minimum(np.arange(PATTERNS), patterns.FREE_THREE) - patterns.OPEN_ONE, 0)
    singles = weights["factors"][0, :PATTERNS]
    singles[:, :_POLICY] = random.normal(0, 0.002, (PATTERNS, _POLICY)) * worth[:, None]
    singles[:, 0] = 0.004 * worth**2
    singles[:, HIDDEN] = -0.003 * worth**2
    singles[:, 1], singles[:, HIDDEN + 1] = -singles[:, 0], -singles[:, HIDDEN]
    singles[:, _POLICY:] = 0.5 * worth[:, None]
    weights["output"][:] = [0.5, -0.5, *random.normal(0, 0.05, HIDDEN - 2)]
    return weights


@compiled
def _fit_value(t: Trainer, sample: Sample) -> None:
    role = sample.roles[0]
    sums = t.sums
    logit = _ZERO
    output = t.weights.output[role]
    for unit in range(HIDDEN):
        sums[unit] = t.weights.bias[role][unit]
    for half in range(2):
        for code in sample.codes[half]:
            if _IS_INPUT[code]:
                row = t.weights.rows[sample.roles[half]][code]
                for unit in range(HIDDEN):
                    sums[unit] += row[half * HIDDEN + unit]
    for unit in range(HIDDEN):
        logit += max(sums[unit], _ZERO) * output[unit]
    slope: Any = np.float32(1 / (1 + math.exp(-logit)) - sample.target)
    t.value_error += slope * slope
    for unit in range(HIDDEN):
        t.gradient.output[role][unit] += slope * max(sums[unit], _ZERO)
        sums[unit] = slope * output[unit] if sums[unit] > 0 else _ZERO
        t.gradient.bias[role][unit] += sums[unit]
    for half in range(2):
        for code in sample.codes[half]:
            if _IS_INPUT[code]:
                row = t.gradient.rows[sample.roles[half]][code]
                for unit in range(HIDDEN):
                    row[half * HIDDEN + unit] += sums[unit]


@compiled
def _add_to_logit(e: Expanded, sample: Sample, point: int, change: float) -> float:
    """Add to each of a point's terms, and return their sum."""
    total = _ZERO
    for half in range(2):
        row = e.rows[sample.roles[half]][sample.codes[half][point]]
        column = _POLICY + half * SITUATIONS + sample.situation
        near = e.distances[sample.situation][half]
        distance = _DISTANCE_OF[cell_at(point) - sample.latest[half] + CELLS]
        total += row[column] + near[distance]
        if change:
            row[column] += change
            near[distance] += change
    return total


@compiled
def _fit_policy(t: Trainer, sample: Sample) -> None:
    total = _ZERO
    of_best = _add_to_logit(t.weights, sample, sample.best, _ZERO)
    for point in range(POINTS):
        t.odds[point] = 0
        if sample.is_listed[point]:
            t.odds[point] = math.exp(_add_to_logit(t.weights, sample, point, _ZERO) - of_best)
            total += t.odds[point]
    t.policy_error += math.log(total)
    for point in range(POINTS):
        slope = t.odds[point] / total - (point == sample.best)
        if abs(slope) > 1e-4:
            _add_to_logit(t.gradient, sample, point, slope)


@compiled
def _add_gradients(t: Trainer, samples: Array[Sample], chosen: Array[int]) -> None:
    for index in chosen:
        if samples[index].has_value:
            _fit_value(t, samples[index])
        _fit_policy(t, samples[index])


def _gradient(t: Any, weights: Weights, samples: Any, chosen: Any) -> Weights:
    t.gradient = new(Expanded)
    t.weights.rows = [rows_of(weights, role) for role in range(ROLES)]
    plain = "bias", "output", "distances"
    for name in plain:
        t.weights[name] = weights[name]
    _add_gradients(t, samples, chosen)
    by_role = factors_of_codes().T @ t.gradient.rows
    factors = np.concatenate([by_role.sum(axis=0, keepdims=True), by_role])
    return {name: t.gradient[name] for name in plain} | {
        "codes": t.gradient.rows.sum(axis=0),
        "factors": factors,
    }


def errors(weights: Weights, samples: NDArray[Any]) -> tuple[float, float]:
    """The mean squared error of the value, and the policy's cross-entropy."""
    _gradient(t := new(Trainer), weights, samples, np.arange(len(samples)))
    return t.value_error / samples["has_value"].sum(), t.policy_error / len(samples)


def fit(weights: Weights, samples: NDArray[Any], epochs: int, rate: float) -> None:
    t = new(Trainer)
    random = np.random.default_rng(len(samples))
    means, squares = ({name: np.zeros_like(each) for name, each in weights.items()} for _ in "ms")
    order = np.concatenate([random.permutation(len(samples)) for _ in range(epochs)])
    batches = np.array_split(order, len(order) // _BATCH)
    by_column = np.where(np.arange(COLUMNS) < _POLICY, 1, _POLICY_PACE).astype(np.float32)
    for number, batch in enumerate(batches):
        done = (number + 1) / len(batches)
        for name, slopes in _gradient(t, weights, samples, batch).items():
            means[name] += 0.1 * (slopes - means[name])
            squares[name] += max(0.01, 1 / (number + 1)) * (slopes * slopes - squares[name])
            change = means[name] / np.sqrt(squares[name] + 1e-3)
            change *= by_column if name in ("codes", "factors") else 1
            share, decay = _PACES[name]
            weights[name] -= (
                rate * min(20 * done, 1.02 - done) * share * (change + decay * weights[name])
            )
