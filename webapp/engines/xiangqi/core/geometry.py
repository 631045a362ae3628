"""The rules' geometry as arrays. Points, pieces and moves are numbered as the rules number them."""

import numpy as np

from webapp.engines.compiling import Array, compiled, constant
from webapp.games.xiangqi import geometry
from webapp.games.xiangqi.geometry import NOWHERE, POINTS
from webapp.games.xiangqi.legality import ALLOWED_POINTS

DIRECTIONS = 4
BELOW, ABOVE = 2, 3  # Along a file. 0 and 1 are left and right.
_STEPS = ((0, -1), (0, 1), (-1, 0), (1, 0))
_MOST_LEAPS = 8


def _terminated(leaps: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return leaps + [(NOWHERE, NOWHERE)] * (_MOST_LEAPS + 1 - len(leaps))


def _leaps() -> tuple[object, object]:
    targets: list[list[list[tuple[int, int]]]] = [[[] for _ in POINTS] for _ in range(16)]
    origins: list[list[list[tuple[int, int]]]] = [[[] for _ in POINTS] for _ in range(16)]
    for piece in range(16):
        for origin in sorted(ALLOWED_POINTS[piece]):
            for _, target, via in geometry.LEAPS[piece][origin]:
                targets[piece][origin].append((target, via))
                origins[piece][target].append((origin, via))
    return (
        [[_terminated(leaps) for leaps in by_point] for by_point in targets],
        [[_terminated(leaps) for leaps in by_point] for by_point in origins],
    )


def _distances() -> object:
    taken = np.arange(1024)[:, None] >> np.arange(10) & 1
    distances = np.zeros((10, 1024, 2, 2), np.int8)
    for place in range(10):
        for way, beyond in enumerate((taken[:, :place][:, ::-1], taken[:, place + 1 :])):
            rows, steps = np.nonzero(beyond)
            order = beyond.cumsum(axis=1)[rows, steps] - 1
            distances[place, rows[order < 2], way, order[order < 2]] = steps[order < 2] + 1
    return distances


# [piece][point]: pairs of a point and the point that can block the leap, until one is NOWHERE.
LEAP_TARGETS: Array[Array[Array[Array[int]]]]
LEAP_ORIGINS: Array[Array[Array[Array[int]]]]
LEAP_TARGETS, LEAP_ORIGINS = map(constant, _leaps())

# [point][direction][distance]. NOWHERE at distance 0, and off the board.
RAYS: Array[Array[Array[int]]] = constant(
    [
        [
            [NOWHERE] + [geometry.shifted(point, n * up, n * right) for n in range(1, 11)]
            for up, right in _STEPS
        ]
        for point in POINTS
    ]
)

# A line is a rank (0-9) or a file (10-18). [point][0 for its rank, 1 for its file].
LINES: Array[Array[int]] = constant([(point // 9, 10 + point % 9) for point in POINTS])
PLACES: Array[Array[int]] = constant([(point % 9, point // 9) for point in POINTS])

# [place on a line][a bit for each taken place][down or up][first or second]: how far that piece is.
DISTANCES: Array[Array[Array[Array[int]]]] = constant(_distances(), np.int8)


def _reach(length: int) -> object:
    place = np.arange(10)[:, None]
    nearest = np.array(DISTANCES)[..., 0]
    down = np.where(nearest[..., 0], nearest[..., 0] - 1, place)
    return down + np.where(nearest[..., 1], nearest[..., 1] - 1, length - 1 - place)


# [0 for a rank, 1 for a file][place][a bit for each taken place]: a slider's quiet moves along it.
REACH: Array[Array[Array[int]]] = constant([_reach(9), _reach(10)], np.int8)

MIRRORED: Array[int] = constant([point + 8 - 2 * (point % 9) for point in POINTS])

move_between = compiled(geometry.move_between)
origin_of = compiled(geometry.origin_of)
target_of = compiled(geometry.target_of)
