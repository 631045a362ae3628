"""What a chariot or cannon sees along a line, looked up by which points of the line are taken."""

from functools import cache
from typing import Final

from webapp.games.xiangqi.geometry import FILE_OF, NOWHERE, POINTS, RANK_OF

Points = tuple[int, ...]
# A plain tuple, as CPython reads one fastest. These name its fields: the moves to empty points,
# the two nearest pieces each way, and the points that a chariot or a cannon attacks.
Reach = tuple[Points, int, int, int, int, Points, Points]
QUIET_MOVES: Final = 0
FIRST_BELOW: Final = 1
FIRST_ABOVE: Final = 2
SECOND_BELOW: Final = 3
SECOND_ABOVE: Final = 4
CHARIOT_ATTACKS: Final = 5
CANNON_ATTACKS: Final = 6
_Half = tuple[Points, int, int, Points, Points]


@cache
def _first_two(length: int, from_top_bit: bool) -> list[tuple[int, int]]:
    """For each pattern of taken points on a ray, the distances of its first two pieces."""
    bits = range(length)[::-1] if from_top_bit else range(length)
    patterns = []
    for pattern in range(1 << length):
        taken = [i for i, bit in enumerate(bits) if pattern >> bit & 1] + [length, length]
        patterns.append((taken[0], taken[1]))
    return patterns


def _half(point: int, ray: range, first: int, second: int) -> _Half:
    padded = (*ray, NOWHERE)
    quiet = tuple(point << 7 | target for target in ray[:first])
    reach = tuple(ray[: first + 1])
    beyond = tuple(ray[first + 1 : second + 1])
    return quiet, padded[first], padded[second], reach, beyond


def _reaches(point: int, step: int, below: int, above: int) -> list[Reach]:
    down = range(point - step, point - step * (below + 1), -step)
    up = range(point + step, point + step * (above + 1), step)
    lows, highs = _first_two(below, True), _first_two(above, False)
    low_halves = {low: _half(point, down, *low) for low in set(lows)}
    rows: dict[tuple[int, int], list[Reach]] = {}
    for high in set(highs):
        b = _half(point, up, *high)
        joined = {
            low: (a[0] + b[0], a[1], b[1], a[2], b[2], a[3] + b[3], a[4] + b[4])
            for low, a in low_halves.items()
        }
        rows[high] = [joined[low] for low in lows] * 2  # The point's own bit makes no difference.
    table: list[Reach] = []
    for high in highs:
        table += rows[high]
    return table


# ACROSS[point][bits of its rank] and ALONG[point][bits of its file].
ACROSS = [_reaches(p, 1, FILE_OF[p], 8 - FILE_OF[p]) for p in POINTS]
ALONG = [_reaches(p, 9, RANK_OF[p], 9 - RANK_OF[p]) for p in POINTS]
