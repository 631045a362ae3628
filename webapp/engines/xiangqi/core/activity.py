"""What the pieces' points alone do not tell the network: how far each reaches, and what it hits."""

from webapp.engines.compiling import Array, compiled, constant
from webapp.engines.xiangqi.core.board import SLOTS_A_SIDE, EngineBoard
from webapp.engines.xiangqi.core.geometry import DISTANCES, LEAP_TARGETS, LINES, PLACES, RAYS, REACH
from webapp.engines.xiangqi.core.moves import MoveList
from webapp.games.xiangqi.geometry import NOWHERE
from webapp.games.xiangqi.pieces import CANNON, CHARIOT, HORSE

# Each kind has a block of terms: its number of moves, what it hits, and what stands behind that.
_MOVES = 0
_HITS = 18
_BEHIND = 34
_BLOCK = 50
_FIRST_TERM: Array[int] = constant([0] * (HORSE + 1) + [_BLOCK, 2 * _BLOCK])
_TERMS_A_SIDE = 3 * _BLOCK
TERMS = 2 * _TERMS_A_SIDE  # The mover's come first.


@compiled
def _add_piece(
    board: EngineBoard, point: int, side: int, first: int, terms: MoveList, count: int
) -> int:
    """The term for the piece on a point, as friend or foe. That of an empty point is overwritten.

    The count is passed along, since keeping it in memory would be much slower.
    """
    piece = board.points[point]
    terms.moves[count] = first + (piece ^ side << 3)
    return count + (piece != 0)


@compiled
def _add_slider(board: EngineBoard, point: int, side: int, first: int, terms: MoveList) -> None:
    moves = 0
    count = terms.count
    for axis in range(2):
        place = PLACES[point][axis]
        taken = board.lines[LINES[point][axis]]
        moves += REACH[axis][place][taken]
        for way in range(2):
            ray = RAYS[point][2 * axis + way]
            distances = DISTANCES[place][taken][way]
            count = _add_piece(board, ray[distances[0]], side, first + _HITS, terms, count)
            count = _add_piece(board, ray[distances[1]], side, first + _BEHIND, terms, count)
    terms.moves[count] = first + _MOVES + moves
    terms.count = count + 1


@compiled
def _add_horse(board: EngineBoard, point: int, side: int, first: int, terms: MoveList) -> None:
    moves = 0
    count = terms.count
    for target, leg in LEAP_TARGETS[HORSE][point]:
        if target == NOWHERE:
            break
        reached = NOWHERE if board.points[leg] else target
        moves += not board.points[leg] | board.points[target]
        count = _add_piece(board, reached, side, first + _HITS, terms, count)
    terms.moves[count] = first + _MOVES + moves
    terms.count = count + 1


@compiled
def list_terms(board: EngineBoard, terms: MoveList) -> None:
    terms.count = 0
    for slot in range(2 * SLOTS_A_SIDE):
        point = board.places[slot]
        kind = board.pieces[slot] & 7
        side = slot // SLOTS_A_SIDE
        if point != NOWHERE and HORSE <= kind <= CANNON:
            first = _TERMS_A_SIDE * (side ^ board.side) + _FIRST_TERM[kind]
            if kind >= CHARIOT:
                _add_slider(board, point, side, first, terms)
            else:
                _add_horse(board, point, side, first, terms)
