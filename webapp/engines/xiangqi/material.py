"""A side's material as one number, and the endings that are known to be draws."""

import math
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from webapp.games.xiangqi.pieces import (
    ADVISOR,
    CANNON,
    CHARIOT,
    ELEPHANT,
    FULL_SET,
    HORSE,
    LETTERS,
    PAWN,
)

# The number has a digit for each kind but the general.
_KINDS = (ADVISOR, ELEPHANT, HORSE, CHARIOT, CANNON, PAWN)
_BASES = [FULL_SET[kind] + 1 for kind in _KINDS]
MATERIALS = math.prod(_BASES)
UNITS = [0, 0, *(math.prod(_BASES[place + 1 :]) for place in range(len(_KINDS)))]
_COUNTS = np.array(list(product(*map(range, _BASES))))
_ATTACKERS = slice(2, None)

# How much attack a side has left, from 0 to 8: a chariot counts two, a horse or cannon one.
FORCE = _COUNTS @ [0, 0, 1, 2, 1, 0]
GUARDS = _COUNTS @ [1, 1, 0, 0, 0, 0]
IS_UNARMED = ~_COUNTS[:, _ATTACKERS].any(axis=1)
HAS_ONLY_A_HORSE = np.equal(_COUNTS[:, _ATTACKERS], [1, 0, 0, 0]).all(axis=1)

FULL_WEIGHT = 16
# Attacking pieces, and each least defence that usually holds against them.
_HELD_BY = {
    "": [""],
    "P": ["A", "B", "P", "N", "C", "R"],
    "PP": ["AAB", "ABB", "NA", "NB", "CA", "CB", "R"],
    "N": ["B", "AA", "PA", "N", "C", "R"],
    "C": ["BB", "AAB", "N", "C", "R"],
    "NP": ["AABB", "NAA", "NAB", "NBB", "CAA", "CAB", "CBB", "R"],
    "CP": ["NAAB", "NABB", "CAA", "CAB", "CBB", "R"],
    "NN": ["CAABB", "R"],
    "CC": ["NAABB", "CAABB", "R"],
    "NC": ["CAABB", "R"],
    "R": ["AABB", "NBB", "CBB", "NAAB", "CAAB", "NNA", "NNB", "NCA", "NCB", "CC", "R"],
    "RP": ["RAAB", "RABB"],
    "RN": ["RAABB"],
    "RC": ["RAABB"],
}
# A cannon needs an advisor for a screen.
_HELD_WITHOUT_ADVISORS = {"C": [""], "CP": ["AABB"]}


def _counts(letters: str) -> list[int]:
    return [letters.count(LETTERS[kind]) for kind in _KINDS]


@cache
def advantage_weights() -> NDArray[np.uint8]:
    """[the better side's material][the other's]: how much of an advantage to believe."""
    weights = np.full((MATERIALS, MATERIALS), FULL_WEIGHT, np.uint8)
    for endings, most_advisors in ((_HELD_BY, 2), (_HELD_WITHOUT_ADVISORS, 0)):
        for attack, defences in endings.items():
            attacks = np.equal(_counts(attack), _COUNTS)[:, _ATTACKERS].all(axis=1)
            attacks &= _COUNTS[:, 0] <= most_advisors
            for defence in defences:
                holds = (_counts(defence) <= _COUNTS).all(axis=1)
                weights[np.ix_(attacks, holds)] = 1 if attack else 0
    return weights


def is_drawish(points: list[int]) -> bool:
    """Whether, by the rules of thumb above, neither side can win."""
    red, black = (
        sum(UNITS[piece & 7] for piece in points if piece >> 3 == side) for side in (0, 1)
    )
    return bool(max(advantage_weights()[red, black], advantage_weights()[black, red]) < FULL_WEIGHT)
