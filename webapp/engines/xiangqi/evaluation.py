"""What a piece is worth where it stands, in hundredths of a pawn that has not crossed."""

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import FILE_OF, LEAPS, POINTS, RANK_OF, own_rank
from webapp.games.xiangqi.pieces import ADVISOR, CANNON, CHARIOT, ELEPHANT, GENERAL, HORSE, PAWN
from webapp.games.xiangqi.slides import (
    ACROSS,
    ALONG,
    FIRST_ABOVE,
    FIRST_BELOW,
    QUIET_MOVES,
)

# Tuples by rank run from a side's own edge; tuples by file run from the centre outwards.
_PAWN_BY_RANK = (0, 0, 0, 70, 85, 150, 180, 190, 185, 100)
_PAWN_BY_FILE = (55, 50, 30, 10, 0)
_HORSE_BY_RANK = (-20, -10, 10, 15, 30, 40, 50, 55, 50, 10)
_HORSE_BY_FILE = (15, 22, 25, 8, -10)
_CHARIOT_BY_RANK = (0, 10, 8, 14, 30, 32, 36, 26, 34, 26)
_CHARIOT_BY_FILE = (18, 28, 14, 18, -10)


def _worth(kind: int, rank: int, aside: int) -> int:
    if kind == GENERAL:
        return -35 * rank - 12 * aside
    if kind == ADVISOR:
        return 200 + (8 if rank == 1 else -8 * rank)
    if kind == ELEPHANT:
        return 200 + (20 if aside == 0 else -12 if rank else 0)
    if kind == HORSE:
        return 400 + _HORSE_BY_RANK[rank] + _HORSE_BY_FILE[aside] - 45 * ((rank, aside) == (1, 0))
    if kind == CHARIOT:
        return 950 + _CHARIOT_BY_RANK[rank] + _CHARIOT_BY_FILE[aside]
    if kind == CANNON:
        central = 32 if aside == 0 and 1 <= rank <= 6 else 0
        return 440 + central + 8 * (rank == 2 and aside < 3) + 18 * (rank == 9 and aside > 2)
    if kind == PAWN:
        opens_horse = 14 * (rank == 4 and aside == 2) + 25 * (aside == 0)
        return _PAWN_BY_RANK[rank] + (_PAWN_BY_FILE[aside] if 5 <= rank <= 8 else opens_horse)
    return 0


WORTH = [
    [_worth(piece & 7, own_rank(piece >> 3, point), abs(FILE_OF[point] - 4)) for point in POINTS]
    for piece in range(16)
]


def material(board: Board) -> int:
    """The mover's worth less the other side's. A search keeps it up move by move."""
    own, foe = (
        sum(WORTH[board.points[point]][point] for point in board.occupied[side])
        for side in (board.side, 1 - board.side)
    )
    return own - foe


def activity(board: Board, side: int) -> int:
    """What the table cannot see: free chariots and horses, and a cannon aimed at the general."""
    points, score = board.points, 0
    for point in board.occupied[side]:
        kind = points[point] & 7
        if kind == CHARIOT:
            score += 4 * len(ACROSS[point][board.ranks[RANK_OF[point]]][QUIET_MOVES])
            score += 4 * len(ALONG[point][board.files[FILE_OF[point]]][QUIET_MOVES])
        elif kind == HORSE:
            for _, _, leg in LEAPS[HORSE][point]:
                if points[leg]:
                    score -= 7
    general = board.generals[1 - side]
    reach = ALONG[general][board.files[FILE_OF[general]]]
    ahead = reach[FIRST_ABOVE] if side else reach[FIRST_BELOW]
    if points[ahead] == side << 3 | CANNON and abs(ahead - general) > 18:
        score += 110
    return score
