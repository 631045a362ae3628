"""The network's file, and how it is expanded into the tables that the search reads.

Most codes are rare, so a code's weights are the sum of its own, those of each of its patterns, and
those of each pair of them. Those in turn are common weights plus weights for the side's role.
"""

from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from webapp.engines.five.core.board import CELLS, STRIDE
from webapp.engines.five.core.network import HIDDEN, LOGIT, SITUATIONS, UNIT, StoneNetwork
from webapp.engines.five.core.patterns import CODES, COMBINATIONS, PATTERNS, TAKEN, TWO
from webapp.games.five.rules import Rule

WEIGHTS = Path(__file__).with_name("weights.npz")
Weights = dict[str, NDArray[Any]]

ROLES = 3
ROLES_OF = {Rule.FREESTYLE: (0, 0), Rule.STANDARD: (0, 0), Rule.RENJU: (1, 2)}  # Black's, White's.
# A code's columns: the hidden layer with its side to move, then waiting; and likewise the policy.
COLUMNS = 2 * HIDDEN + 2 * SITUATIONS
FACTORS = PATTERNS + PATTERNS**2
# Points with no stone in reach are left out, so that the board's size does not move the score.
IS_INPUT = np.append(COMBINATIONS.max(axis=1) >= TWO, False)
_FAR = 6
DISTANCES = (_FAR + 1) ** 2
SHAPES = {
    "codes": (CODES, COLUMNS),
    "factors": (1 + ROLES, FACTORS, COLUMNS),
    "bias": (ROLES, HIDDEN),
    "output": (ROLES, HIDDEN),
    "distances": (SITUATIONS, 2, DISTANCES),
}


@cache
def factors_of_codes() -> NDArray[np.float32]:
    counts = np.zeros((CODES, FACTORS), np.float32)
    pairs = (PATTERNS * (1 + a) + b for a, b in combinations(COMBINATIONS.T, 2))
    for factor in (*COMBINATIONS.T, *pairs):
        counts[np.arange(TAKEN), factor] += 1
    return counts


@cache
def distances_of_offsets() -> NDArray[np.int64]:
    """By one cell less another, plus CELLS. Turning or mirroring the board changes none."""
    rows, columns = np.divmod(np.arange(-CELLS, CELLS) + STRIDE // 2, STRIDE)
    near, far = np.sort(np.minimum(np.abs([rows, columns - STRIDE // 2]), _FAR), axis=0)
    return np.where(far == _FAR, 0, far * (_FAR + 1) + near)


def rows_of(weights: Weights, role: int) -> NDArray[Any]:
    factors = weights["factors"]
    rows: NDArray[Any] = weights["codes"] + factors_of_codes() @ (factors[0] + factors[1 + role])
    rows[~IS_INPUT, : 2 * HIDDEN] = 0
    return rows


def read_weights(path: Path = WEIGHTS) -> Weights:
    with np.load(path) as saved:
        return {name: saved[name].astype(np.float32) for name in SHAPES}


def set_weights(network: StoneNetwork, weights: Weights, rule: Rule) -> None:
    roles = ROLES_OF[rule]
    rows = [rows_of(weights, role) for role in roles]
    for number, role in enumerate(roles):
        side: Any = network.sides[number]
        side.hidden = np.rint(UNIT * np.roll(rows[number][:, : 2 * HIDDEN], number * HIDDEN, 1))
        side.bias = np.rint(UNIT * weights["bias"][role])
        side.output = weights["output"][role]
        for situation, policy in enumerate(side.policies):
            column = 2 * HIDDEN + situation
            policy.own = np.rint(LOGIT * rows[number][:, column])
            policy.foe = np.rint(LOGIT * rows[1 - number][:, column + SITUATIONS])
            by_offset = weights["distances"][situation][:, distances_of_offsets()]
            policy.from_last, policy.from_own_last = np.rint(LOGIT * by_offset)
