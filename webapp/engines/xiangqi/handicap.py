"""How the engine is made to err."""

from typing import NamedTuple


class Handicap(NamedTuple):
    noise: float  # How far its opinion of a move is out, as a standard deviation.
    oversight: float  # The share of later moves that it fails to think of.
    seed: int
