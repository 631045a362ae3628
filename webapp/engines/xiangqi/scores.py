"""The search's scores: hundredths of a pawn for the mover, or MATE less the plies to the end."""

CHARIOT_SCORE = 1000
MATE = 30_000
MOST_HEIGHT = 100  # Plies from the root.
DECIDED = MATE - 1000
LARGEST_ESTIMATE = 9_999
INFINITY = MATE + 1
NO_SCORE = MATE + 2


def mate_score(moves: int) -> int:
    """For a win in that many moves, or with a negative number, a loss."""
    return max(MATE - 2 * moves + 1, DECIDED) if moves > 0 else min(-MATE - 2 * moves, -DECIDED)
