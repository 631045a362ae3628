"""From the network's guesses to a placement. The rules settle only what is in doubt."""

from typing import NamedTuple

import numpy as np

from webapp.games.xiangqi.geometry import POINTS
from webapp.games.xiangqi.legality import ALLOWED_POINTS
from webapp.games.xiangqi.pieces import BLACK, FULL_SET, GENERAL, KINDS, RED, piece_of
from webapp.vision.network import NOT_A_POINT, SAME_SIDE_DISTANCE, Guesses

# In units of log-probability. A clear character leads the next guess by about 9.
_BROKEN_RULE = 6.0
_SURE_LEAD = 3.5
_MOST_ODDS = 6
_PIECES = [piece_of(side, kind) for side in (RED, BLACK) for kind in KINDS]
_IS_MISPLACED = np.array(
    [[piece in _PIECES and p not in ALLOWED_POINTS[piece] for piece in range(16)] for p in POINTS]
)
# For each point, its patch. Patches run along the rows from the top left.
_RED_BELOW = np.arange(90).reshape(10, 9)[::-1].ravel()


class Placement(NamedTuple):
    points: list[int]
    unsure: list[int]
    is_flipped: bool
    likelihood: float


def place(guesses: Guesses) -> Placement:
    scores = _piece_scores(guesses)
    is_hidden = np.exp(guesses.kinds[:, NOT_A_POINT]) > 0.3
    orders = {False: _RED_BELOW, True: _RED_BELOW[::-1]}
    both = (_settle(scores[at], is_hidden[at], flipped) for flipped, at in orders.items())
    return max(both, key=lambda placement: placement.likelihood)


def _redness(guesses: Guesses) -> np.ndarray:
    """Pieces that look alike are one side's, whatever colours the set has."""
    weights = np.exp(guesses.kinds[:, 1:NOT_A_POINT]).sum(1)
    distances = np.square(guesses.looks[:, None] - guesses.looks).sum(-1)
    alike = (SAME_SIDE_DISTANCE - distances).clip(-SAME_SIDE_DISTANCE) * (1 - np.eye(90))
    odds: np.ndarray = guesses.redness.clip(-_MOST_ODDS, _MOST_ODDS)
    alone = odds
    for _ in range(4):
        odds = alone + 1.5 * alike @ (weights * np.tanh(odds / 2)) / max(weights.sum(), 4)
    return odds


def _piece_scores(guesses: Guesses) -> np.ndarray:
    """For each patch, the log-probability of each piece, by its number."""
    scores = np.full((90, 16), -np.inf)
    odds = _redness(guesses)[:, None]
    scores[:, 0] = np.logaddexp(guesses.kinds[:, 0], guesses.kinds[:, NOT_A_POINT] - 2)
    scores[:, 1:8] = guesses.kinds[:, 1:8] - np.logaddexp(0, -odds)
    scores[:, 9:] = guesses.kinds[:, 1:8] - np.logaddexp(0, odds)
    return scores


def _settle(seen: np.ndarray, is_hidden: np.ndarray, is_flipped: bool) -> Placement:
    scores = seen - _BROKEN_RULE * _IS_MISPLACED
    for side in (RED, BLACK):
        _favour_a_general(scores, piece_of(side, GENERAL))
    _demote_surplus(scores)
    points = scores.argmax(1)
    ranked = np.sort(scores)
    is_unsure = (
        is_hidden | (points != seen.argmax(1)) | (ranked[:, -1] - ranked[:, -2] < _SURE_LEAD)
    )
    unsure = np.flatnonzero(is_unsure).tolist()
    return Placement(points.tolist(), unsure, is_flipped, float(ranked[:, -1].sum()))


def _favour_a_general(scores: np.ndarray, general: int) -> None:
    scores[(scores[:, general] - scores.max(1)).argmax(), general] += _BROKEN_RULE


def _demote_surplus(scores: np.ndarray) -> None:
    """While a set has too many of a piece, lower the score of the least clear of them."""
    is_lowered = np.zeros(scores.shape, bool)
    while True:
        points = scores.argmax(1)
        leads = np.diff(np.sort(scores)[:, -2:]).ravel()
        surplus = []
        for piece in _PIECES:
            held = np.flatnonzero((points == piece) & ~is_lowered[:, piece])
            if len(held) > FULL_SET[piece & 7]:
                surplus.append(held[leads[held].argmin()])
        if not surplus:
            return
        point = min(surplus, key=lambda each: leads[each])
        scores[point, points[point]] -= _BROKEN_RULE
        is_lowered[point, points[point]] = True
