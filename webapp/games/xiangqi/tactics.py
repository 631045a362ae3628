"""Forcing moves, found without trying every move: checks, answers to check, and wins at once."""

from functools import cache

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import (
    FILE_OF,
    HORSE_ATTACKS,
    LEAPS,
    NEIGHBOURS,
    NOWHERE,
    PAWN_ATTACKS,
    POINTS,
    RANK_OF,
    between,
)
from webapp.games.xiangqi.pieces import BLACK, CANNON, CHARIOT, HORSE, KINDS, PAWN, RED, piece_of
from webapp.games.xiangqi.slides import (
    ACROSS,
    ALONG,
    CANNON_ATTACKS,
    CHARIOT_ATTACKS,
    FIRST_ABOVE,
    FIRST_BELOW,
    SECOND_ABOVE,
    SECOND_BELOW,
)


def _side_of_general(point: int) -> int:
    return RED if RANK_OF[point] < 5 else BLACK


@cache
def _checking_leaps(general: int) -> list[list[tuple[tuple[int, int, int, int], ...]]]:
    """By piece and origin: (move, target, and the two points that must be empty)."""
    return [
        [
            tuple(
                (move, target, via, leg)
                for move, target, via in LEAPS[piece][origin]
                for _, hit, leg in LEAPS[piece][target]
                if hit == general
            )
            for origin in POINTS
        ]
        if piece & 7 in (HORSE, PAWN) and piece >> 3 != _side_of_general(general)
        else [()] * 90
        for piece in range(16)
    ]


def checking_moves(board: Board) -> list[int]:
    """Every legal move that gives check."""
    side = board.side
    points = board.points
    ranks = board.ranks
    files = board.files
    own = board.occupied[side]
    general = board.generals[1 - side]
    rank = RANK_OF[general]
    file = FILE_OF[general]
    across = ACROSS[general][ranks[rank]]
    along = ALONG[general][files[file]]
    shields, gaps = board.weak_points(1 - side)
    leaps = _checking_leaps(general)
    checks: list[int] = []
    doubtful: list[int] = []
    for origin in own:
        piece = points[origin]
        kind = piece & 7
        if origin in shields:
            doubtful += board.moves_from((origin,))
        elif kind != CHARIOT and kind != CANNON:
            for move, target, via, leg in leaps[piece][origin]:
                if not points[via] and not points[leg] and target not in own:
                    checks.append(move)
        elif RANK_OF[origin] == rank or FILE_OF[origin] == file:
            doubtful += [move for move in board.moves_from((origin,)) if points[move & 127]]
        else:
            # From off the general's lines a slider has just two points at which to join them.
            attacked = (
                across[CHARIOT_ATTACKS] + along[CHARIOT_ATTACKS]
                if kind == CHARIOT
                else across[CANNON_ATTACKS] + along[CANNON_ATTACKS]
            )
            for target in (origin - FILE_OF[origin] + file, general - file + FILE_OF[origin]):
                if target in attacked and target not in own:
                    if RANK_OF[target] == RANK_OF[origin]:
                        reach = ACROSS[origin][ranks[RANK_OF[origin]]]
                    else:
                        reach = ALONG[origin][files[FILE_OF[origin]]]
                    if target in (
                        reach[CANNON_ATTACKS]
                        if kind == CANNON and points[target]
                        else reach[CHARIOT_ATTACKS]
                    ):
                        checks.append(origin << 7 | target)
    if gaps:
        doubtful += [
            move
            for move in board.moves_from(own)
            if move & 127 in gaps and move not in checks and move not in doubtful
        ]
    in_check_after = board.in_check_after
    checks += [move for move in doubtful if in_check_after(move, 1 - side)]
    return [move for move in checks if not in_check_after(move, side)]


def _one_check(board: Board) -> tuple[tuple[int, ...], int]:
    """For one piece that gives check: the points that take or block it, and its screen."""
    side, points = board.side, board.points
    general = board.generals[side]
    foe = 8 - 8 * side
    for reach in (
        ALONG[general][board.files[FILE_OF[general]]],
        ACROSS[general][board.ranks[RANK_OF[general]]],
    ):
        for first, second in (
            (reach[FIRST_BELOW], reach[SECOND_BELOW]),
            (reach[FIRST_ABOVE], reach[SECOND_ABOVE]),
        ):
            if points[first] == foe | CHARIOT:
                return (first, *between(first, general)), NOWHERE
            if points[second] == foe | CANNON:
                return (second, *between(second, general)), first
    for leg, a, b in HORSE_ATTACKS[general]:
        if not points[leg]:
            if points[a] == foe | HORSE:
                return (a, leg), NOWHERE
            if points[b] == foe | HORSE:
                return (b, leg), NOWHERE
    return PAWN_ATTACKS[1 - side][general], NOWHERE


def evasions(board: Board) -> list[int]:
    """Every legal move of a side in check."""
    side, unsafe = board.side, board.in_check_after
    general = board.generals[side]
    cures, screen = _one_check(board)
    return [
        move
        for move in board.moves_from(board.occupied[side])
        if (move & 127 in cures or move >> 7 == general or move >> 7 == screen)
        and not unsafe(move, side)
    ]


def is_mated(board: Board) -> bool:
    """Whether a side in check has no move."""
    side = board.side
    for move in board.moves_from((board.generals[side],)):
        if not board.in_check_after(move, side):
            return False
    return not evasions(board)


@cache
def _safe_steps(general: int) -> dict[int, list[list[tuple[int, int]]]]:
    """By piece and origin: (target, via) of short moves that cannot bear on a side's general."""
    lines = {p for p in POINTS if RANK_OF[p] == RANK_OF[general] or FILE_OF[p] == FILE_OF[general]}
    pinnable = lines | {leg for leg, _, _ in HORSE_ATTACKS[general]}

    def steps(piece: int, origin: int) -> list[tuple[int, int]]:
        if piece & 7 in (CHARIOT, CANNON):
            return [(target, NOWHERE) for target in NEIGHBOURS[origin] if target not in lines]
        return [(target, via) for _, target, via in LEAPS[piece][origin] if target not in lines]

    return {
        piece: [[] if origin in pinnable else steps(piece, origin) for origin in POINTS]
        for piece in (piece_of(_side_of_general(general), kind) for kind in KINDS)
    }


def stalemating_moves(board: Board) -> list[int]:
    """Every legal move that leaves the other side with no move, though not in check."""
    side, points = board.side, board.points
    safe = _safe_steps(board.generals[1 - side])
    # A move can spoil a safe step only by landing on one of its points, and it must spoil all.
    blocking_points: set[int] | None = None
    for origin in board.occupied[1 - side]:
        for target, via in safe[points[origin]][origin]:
            if not points[target] and not points[via]:
                step = {origin, target, via}
                blocking_points = step if blocking_points is None else blocking_points & step
                if not blocking_points or blocking_points == {NOWHERE}:
                    return []
    found = []
    for move in board.moves_from(board.occupied[side]):
        if blocking_points is None or move & 127 in blocking_points:
            taken = board.make(move)
            if not (board.can_move() or board.in_check(side) or board.in_check(1 - side)):
                found.append(move)
            board.unmake(move, taken)
    return found


def winning_moves(board: Board) -> list[int]:
    """Every move that mates or stalemates."""
    wins = stalemating_moves(board)
    for move in checking_moves(board):
        taken = board.make(move)
        if is_mated(board):
            wins.append(move)
        board.unmake(move, taken)
    return wins
