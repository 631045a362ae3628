"""The board's points, and tables of where each piece can go from each.

A point is `rank * 9 + file`, from Red's left corner. A move is `origin << 7 | target`;
only the hottest loops take it apart without `origin_of` and `target_of`.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product

from webapp.games.xiangqi.pieces import (
    ADVISOR,
    BLACK,
    CANNON,
    CHARIOT,
    ELEPHANT,
    GENERAL,
    HORSE,
    PAWN,
    RED,
)

POINTS = range(90)
NOWHERE = 90  # An extra point that is always empty, so that lookups need no bounds test.
RANK_OF = [point // 9 for point in POINTS]
FILE_OF = [point % 9 for point in POINTS]
NAMES = [f"{'abcdefghi'[point % 9]}{point // 9}" for point in POINTS]
BY_NAME = {name: point for point, name in enumerate(NAMES)}

_STRAIGHT = ((1, 0), (-1, 0), (0, 1), (0, -1))
_DIAGONAL = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def move_between(origin: int, target: int) -> int:
    return origin << 7 | target


def origin_of(move: int) -> int:
    return move >> 7


def target_of(move: int) -> int:
    return move & 127


@cache
def move_name(move: int) -> str:
    return NAMES[move >> 7] + NAMES[move & 127]


@cache
def named_move(name: str) -> int:
    return BY_NAME[name[:2]] << 7 | BY_NAME[name[2:]]


def own_rank(side: int, point: int) -> int:
    """The rank as counted from a side's own edge."""
    return 9 - RANK_OF[point] if side == BLACK else RANK_OF[point]


def file_number(side: int, point: int) -> int:
    """Each side counts files from its own right."""
    return 9 - FILE_OF[point] if side == RED else FILE_OF[point] + 1


def in_palace(side: int, point: int) -> bool:
    return own_rank(side, point) <= 2 and 3 <= FILE_OF[point] <= 5


def shifted(point: int, ranks: int, files: int) -> int:
    rank, file = RANK_OF[point] + ranks, FILE_OF[point] + files
    return rank * 9 + file if 0 <= rank < 10 and 0 <= file < 9 else NOWHERE


def between(a: int, b: int) -> range:
    """The points strictly between two on one rank or file."""
    step = 1 if RANK_OF[a] == RANK_OF[b] else 9
    return range(min(a, b) + step, max(a, b), step)


def _leaps(piece: int, point: int) -> Iterator[tuple[int, int]]:
    """Each target of a piece that does not slide, with the point that can block it."""
    side = piece >> 3
    kind = piece & 7
    if kind in (GENERAL, ADVISOR):
        for step in _STRAIGHT if kind == GENERAL else _DIAGONAL:
            if (target := shifted(point, *step)) != NOWHERE and in_palace(side, target):
                yield target, NOWHERE
    elif kind == ELEPHANT:
        for up, right in _DIAGONAL:
            target = shifted(point, 2 * up, 2 * right)
            if target != NOWHERE and own_rank(side, target) <= 4:
                yield target, shifted(point, up, right)
    elif kind == HORSE:
        for (up, right), turn in product(_STRAIGHT, (1, -1)):
            yield shifted(point, 2 * up or turn, 2 * right or turn), shifted(point, up, right)
    elif kind == PAWN:
        yield shifted(point, 1 if side == RED else -1, 0), NOWHERE
        if own_rank(side, point) >= 5:
            yield from ((shifted(point, 0, right), NOWHERE) for right in (1, -1))


NEIGHBOURS = [
    [to for step in _STRAIGHT if (to := shifted(point, *step)) != NOWHERE] for point in POINTS
]

# LEAPS[piece][origin]: (move, target, the point that must be empty).
LEAPS = [
    [
        tuple((point << 7 | to, to, via) for to, via in _leaps(piece, point) if to != NOWHERE)
        for point in POINTS
    ]
    for piece in range(16)
]


def way_of(piece: int, move: int) -> Sequence[int] | None:
    """The points that a piece passes over in making a move. None if it does not move so."""
    origin = origin_of(move)
    target = target_of(move)
    if piece & 7 not in (CHARIOT, CANNON):
        return next(((via,) for leap, _, via in LEAPS[piece][origin] if leap == move), None)
    is_straight = (RANK_OF[origin] == RANK_OF[target]) != (FILE_OF[origin] == FILE_OF[target])
    return between(origin, target) if is_straight else None


# HORSE_ATTACKS[point]: (a leg, and the two points from which a horse attacks through it).
HORSE_ATTACKS = [
    tuple(
        (leg, shifted(point, 2 * up, right), shifted(point, up, 2 * right))
        for up, right in _DIAGONAL
        if (leg := shifted(point, up, right)) != NOWHERE
    )
    for point in POINTS
]

# PAWN_ATTACKS[side][point]: where a pawn of that side attacks the point from.
PAWN_ATTACKS = [
    [
        tuple(
            origin
            for origin in NEIGHBOURS[point]
            if (point, NOWHERE) in _leaps(side << 3 | PAWN, origin)
        )
        for point in POINTS
    ]
    for side in (RED, BLACK)
]
