"""The search's scores: hundredths of a pawn for the mover, or MATE less the plies to the end."""

CHARIOT_SCORE = 1000
MATE = 30_000
MOST_HEIGHT = 100  # Plies from the root.
DECIDED = MATE - 1000
LARGEST_ESTIMATE = 9_999
INFINITY = MATE + 1
NO_SCORE = MATE + 2
