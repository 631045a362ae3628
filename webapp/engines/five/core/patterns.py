"""What a stone on an empty point would make: a pattern on each line, and from all four a threat.

A half is what one side sees on one hand of a point, up to five points away or to the first that
is blocked. Its bits are that side's stones, the nearest lowest, under a leading 1.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

# Patterns. An open one can become an open four; a wide one can grow in more ways.
DEAD, BANNED, ONE, OPEN_ONE, TWO, WIDE_TWO, OPEN_TWO, WIDE_OPEN_TWO, FREE_TWO = range(9)
THREE, WIDE_THREE, OPEN_THREE, FREE_THREE, FOUR, OPEN_FOUR, FIVE = range(9, 16)
PATTERNS = FIVE + 1

# Threats. A foul is an overline or two fours, by Black in renju.
NO_THREAT, FOUL, ONE_THREE, DOUBLE_THREE, LONE_FOUR, FOUR_AND_MORE, FOUR_THREE = range(7)
DOUBLE_FOUR, WIN = 7, 8  # An open four counts as a double one.
THREATS = WIN + 1

# How a side's lines count: five or more, exactly five, or exactly five with renju's bans.
ANY_LENGTH, EXACT_LENGTH, RESTRICTED = range(3)

# A point's code is the number of its four patterns, in whatever order.
COMBINATIONS = np.array([*combinations_with_replacement(range(PATTERNS), 4)])
TAKEN = len(COMBINATIONS)
CODES = TAKEN + 1


def _run(half: int) -> int:
    return min((~half & (half + 1)).bit_length(), half.bit_length()) - 1


def _with_one_more(half: int) -> list[int]:
    return [half | 1 << at for at in range(min(half.bit_length() - 1, 4)) if not half >> at & 1]


@cache
def _pattern(left: int, right: int, counting: int) -> int:
    length = _run(left) + 1 + _run(right)
    if length >= 5:
        return FIVE if length == 5 else (FIVE, DEAD, BANNED)[counting]
    made = [_pattern(more, right, counting) for more in _with_one_more(left)]
    made += [_pattern(left, more, counting) for more in _with_one_more(right)]
    if made.count(FIVE) > 1:  # Unless it is a straight four, that is two fours on one line.
        return BANNED if counting == RESTRICTED and length < 4 else OPEN_FOUR
    # By the best that one more stone makes, and the number of ways to make it.
    for sources, by_ways in (
        ((FIVE,), [FOUR]),
        ((OPEN_FOUR,), [OPEN_THREE, FREE_THREE]),
        ((FOUR,), [THREE, THREE, WIDE_THREE]),
        ((OPEN_THREE, FREE_THREE), [OPEN_TWO, OPEN_TWO, WIDE_OPEN_TWO, FREE_TWO]),
        ((THREE, WIDE_THREE), [TWO, TWO, TWO, WIDE_TWO]),
        ((OPEN_TWO, WIDE_OPEN_TWO, FREE_TWO), [OPEN_ONE]),
        ((TWO, WIDE_TWO), [ONE]),
    ):
        if ways := sum(each in sources for each in made):
            return by_ways[min(ways, len(by_ways)) - 1]
    return DEAD


@cache
def patterns_by_halves(counting: int) -> Any:
    """Indexed by 64 times one half, plus the other."""
    halves = [1, *range(1, 64)]
    return np.array([_pattern(left, right, counting) for left in halves for right in halves])


@cache
def halves_by_points(side: int, is_reversed: bool) -> Any:
    """Indexed by five points of two bits each: 0 empty, 1 black, 2 white, 3 off the board."""
    halves = []
    for window in range(1024):
        points = [window >> 2 * at & 3 for at in range(5)][:: -1 if is_reversed else 1]
        seen = next((at for at, held in enumerate(points) if held not in (0, side + 1)), 5)
        halves.append(sum(bool(held) << at for at, held in enumerate(points[:seen])) | 1 << seen)
    return np.array(halves)


@cache
def codes_by_patterns() -> Any:
    """Indexed by four patterns of four bits each."""
    places = PATTERNS ** np.arange(3, -1, -1)
    ordered = np.sort(np.arange(PATTERNS**4)[:, None] // places % PATTERNS)
    return np.searchsorted(COMBINATIONS @ places, ordered @ places)


def count_of(*patterns: int) -> Any:
    """By code: how many of its lines have one of these."""
    return np.append(np.isin(COMBINATIONS, patterns).sum(axis=1), 0)


@cache
def threats_by_code(counting: int) -> Any:
    fours = count_of(FOUR, OPEN_FOUR)
    threes = count_of(OPEN_THREE, FREE_THREE)
    conditions = {
        WIN: count_of(FIVE) > 0,
        FOUL: (counting == RESTRICTED) & ((count_of(BANNED) > 0) | (fours > 1)),
        DOUBLE_FOUR: fours + count_of(OPEN_FOUR) > 1,
        FOUR_THREE: fours * threes > 0,
        FOUR_AND_MORE: fours * count_of(THREE, WIDE_THREE) > 0,
        LONE_FOUR: fours > 0,
        DOUBLE_THREE: threes > 1,
        ONE_THREE: threes > 0,
    }
    return np.select([*conditions.values()], [*conditions], NO_THREAT)
