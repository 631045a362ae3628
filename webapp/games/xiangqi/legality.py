"""Can a position arise? Every fault at once, each with its points."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress
from typing import Literal

from webapp.games.faults import Fault
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.fen import OPENING, Layout
from webapp.games.xiangqi.geometry import (
    FILE_OF,
    LEAPS,
    NAMES,
    POINTS,
    RANK_OF,
    between,
    in_palace,
    own_rank,
)
from webapp.games.xiangqi.notation.points import point_name
from webapp.games.xiangqi.pieces import (
    ADVISOR,
    BLACK,
    CANNON,
    CHARIOT,
    ELEPHANT,
    FULL_SET,
    GENERAL,
    KINDS,
    PAWN,
    RED,
    piece_name,
    piece_of,
    side_name,
)
from webapp.games.xiangqi.slides import ACROSS, ALONG, CANNON_ATTACKS, CHARIOT_ATTACKS
from webapp.text import msg

_ELEPHANT_POINTS = {(0, 2), (0, 6), (2, 0), (2, 4), (2, 8), (4, 2), (4, 6)}
_WHERE_ALLOWED = {
    GENERAL: msg("a general stays in its palace"),
    ADVISOR: msg("an advisor stays on its palace's diagonals"),
    ELEPHANT: msg("an elephant reaches only seven points, all on its own side"),
    PAWN: msg("a pawn never goes back, and goes only straight ahead before the river"),
}


def _can_stand(piece: int, point: int) -> bool:
    side = piece >> 3
    kind = piece & 7
    rank = own_rank(side, point)
    file = FILE_OF[point]
    if kind == GENERAL:
        return in_palace(side, point)
    if kind == ADVISOR:
        return in_palace(side, point) and (rank + file) % 2 == 1
    if kind == ELEPHANT:
        return (rank, file) in _ELEPHANT_POINTS
    return kind != PAWN or rank >= 5 or (rank >= 3 and file % 2 == 0)


ALLOWED_POINTS = [{point for point in POINTS if _can_stand(piece, point)} for piece in range(16)]
_PAWN_HOMES = {
    piece_of(side, PAWN): [(first + file, first + 9 + file) for file in range(0, 9, 2)]
    for side, first in ((RED, 27), (BLACK, 45))
}


def find_faults(layout: Layout) -> list[Fault]:
    """The faults that make a position unplayable. `last_move_fault` is the one that does not."""
    if layout == OPENING:  # As most records begin.
        return []
    where: dict[int, list[int]] = defaultdict(list)
    for point in compress(POINTS, layout.points):
        where[layout.points[point]].append(point)
    faults = [*_count_faults(where), *_placement_faults(layout.points, where)]
    generals = where[piece_of(RED, GENERAL)], where[piece_of(BLACK, GENERAL)]
    if all(len(found) == 1 and in_palace(side, found[0]) for side, found in enumerate(generals)):
        faults += _check_faults(layout.board())
    return faults


def _names(points: Sequence[int]) -> list[str]:
    return [NAMES[point] for point in points]


def _count_faults(where: dict[int, list[int]]) -> Iterator[Fault]:
    for side in (RED, BLACK):
        if not where[piece_of(side, GENERAL)]:
            general = piece_name(piece_of(side, GENERAL))
            yield Fault("missing_general", msg("There is no {piece}.", piece=general))
        for kind, most in FULL_SET.items():
            if len(found := where[piece_of(side, kind)]) > most:
                message = msg(
                    "The {piece} appears {n} times, but a set has only {most}.",
                    piece=piece_name(piece_of(side, kind)),
                    n=len(found),
                    most=most,
                )
                yield Fault("too_many_pieces", message, _names(found))


def _placement_faults(points: Sequence[int], where: dict[int, list[int]]) -> Iterator[Fault]:
    for piece, found in where.items():
        for point in found:
            if point not in ALLOWED_POINTS[piece]:
                message = msg(
                    "The {piece} cannot stand on {cell}: {rule}.",
                    piece=piece_name(piece),
                    cell=point_name(point),
                    rule=_WHERE_ALLOWED[piece & 7],
                )
                yield Fault("misplaced_piece", message, [NAMES[point]])
    for pair in _doubled_pawns(points):
        message = msg(
            "The pawns on {cells} share a file, but a pawn cannot change file before the river.",
            cells=[*map(point_name, pair)],
        )
        yield Fault("doubled_pawns", message, _names(pair))


def _doubled_pawns(points: Sequence[int]) -> list[tuple[int, int]]:
    return [
        (a, b)
        for pawn, homes in _PAWN_HOMES.items()
        for a, b in homes
        if points[a] == pawn == points[b]
    ]


def generals_face(board: Board) -> bool:
    red, black = board.generals
    return FILE_OF[red] == FILE_OF[black] and not any(board.points[p] for p in between(red, black))


def _check_faults(board: Board) -> Iterator[Fault]:
    idle = 1 - board.side
    if not board.in_check(idle):
        return
    if generals_face(board):
        message = msg("The two generals face each other with nothing between them.")
        yield Fault("generals_facing", message, _names(board.generals))
    if attackers := board.attackers(board.generals[idle], board.side):
        message = msg(
            "{idle} is in check, but it is {mover}'s turn, so the general could be taken.",
            idle=side_name(idle),
            mover=side_name(board.side),
        )
        yield Fault("idle_side_in_check", message, _names([*attackers, board.generals[idle]]))


def last_move_fault(board: Board) -> Fault | None:
    """Report a sound position that no move from another sound position leads to."""
    if any(_take_backs(board)):
        return None
    last = 1 - board.side
    general = board.generals[board.side]
    if checkers := board.attackers(general, last):
        message = msg(
            "No last move by {side} could have given this check from {cells}.",
            side=side_name(last),
            cells=[*map(point_name, checkers)],
        )
        return Fault("no_last_move", message, _names([*checkers, general]))
    message = msg(
        "{side} moved last, but no legal move leads to this position.", side=side_name(last)
    )
    return Fault("no_last_move", message, _names(sorted(board.occupied[last])))


def _take_backs(board: Board) -> Iterator[bool]:
    """Whether the position before each conceivable last move was sound: quiet moves first."""
    last = 1 - board.side
    points = board.points
    scratch = board.copy()
    scratch.side = last  # Its key is then wrong, but is not used.
    missing = [
        piece
        for kind in KINDS
        if points.count(piece := piece_of(board.side, kind)) < FULL_SET[kind]
    ]
    for taken in (0, *missing):
        for target in sorted(board.occupied[last]):
            if taken and target not in ALLOWED_POINTS[taken]:
                continue
            for origin in _origins(board, target, capturing=bool(taken)):
                scratch.make(back := target << 7 | origin)
                restored = [*scratch.points[:target], taken, *scratch.points[target + 1 :]]
                earlier = Board(restored, last) if taken else scratch
                yield not (earlier.in_check(board.side) or _doubled_pawns(earlier.points))
                scratch.unmake(back, 0)


def _origins(board: Board, target: int, *, capturing: bool) -> list[int]:
    points = board.points
    piece = points[target]
    if piece & 7 in (CHARIOT, CANNON):
        across = ACROSS[target][board.ranks[RANK_OF[target]]]
        along = ALONG[target][board.files[FILE_OF[target]]]
        jumped = capturing and piece & 7 == CANNON
        attacks: Literal[5, 6] = CANNON_ATTACKS if jumped else CHARIOT_ATTACKS
        seen = across[attacks] + along[attacks]
        return [origin for origin in seen if not points[origin]]
    return [
        origin for origin, via in _leaps_to(piece, target) if not (points[origin] or points[via])
    ]


@cache
def _leaps_to(piece: int, target: int) -> list[tuple[int, int]]:
    """Each one's origin, and the point that may block it."""
    leaps = ((origin, leap) for origin in ALLOWED_POINTS[piece] for leap in LEAPS[piece][origin])
    return [(origin, via) for origin, (_, to, via) in leaps if to == target]
