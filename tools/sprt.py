"""A sequential test, which ends a match as soon as it shows which of two engines is stronger."""

import math
import statistics

# Each of the two wrong verdicts then has a chance of 5%.
BOUND = math.log(0.95 / 0.05)


def _share_at(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def log_likelihood_ratio(shares: list[float], gain: float) -> float:
    """Of a gain of so many Elo points against none, from the share won of each pair of games."""
    shares = [0, 0.5, 1, *shares]  # Or a few pairs that end alike would settle it.
    mean = statistics.fmean(shares)
    gained = _share_at(gain)
    return len(shares) * (gained - 0.5) * (mean - (gained + 0.5) / 2) / statistics.pvariance(shares)


def verdict(shares: list[float], gain: float) -> str | None:
    ratio = log_likelihood_ratio(shares, gain)
    return "stronger" if ratio >= BOUND else "not stronger" if ratio <= -BOUND else None
