"""Scores, for the mover: an estimate, or MATE less the plies to the end.

In xiangqi an estimate is in hundredths of a pawn. In any game, SCALE stands for chances of 73%.
"""

import math

CHARIOT_SCORE = 1000
SCALE = 400
MATE = 30_000
MOST_HEIGHT = 100  # Plies from the root.
DECIDED = MATE - 1000
LARGEST_ESTIMATE = 9_999
INFINITY = MATE + 1
NO_SCORE = MATE + 2


def chances_of(score: int) -> float:
    """The points that the mover can expect, with a draw as a half."""
    return 1 / (1 + math.exp(-score / SCALE))


def mate_score(moves: int) -> int:
    """For a win in that many moves, or with a negative number, a loss."""
    return max(MATE - 2 * moves + 1, DECIDED) if moves > 0 else min(-MATE - 2 * moves, -DECIDED)
