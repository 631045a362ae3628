"""The moves into and out of a table's positions."""

from typing import Annotated

from webapp.engines.compiling import Array, NativeStruct, compiled
from webapp.engines.xiangqi.core.board import SLOTS_A_SIDE, EngineBoard
from webapp.engines.xiangqi.core.geometry import LEAP_ORIGINS, move_between, origin_of, target_of
from webapp.engines.xiangqi.core.moves import MOST_MOVES, MoveList, add_slides, append
from webapp.engines.xiangqi.core.repetition import Scratch
from webapp.engines.xiangqi.endgames.core.indexing import TableLayout, index_after, index_as
from webapp.games.xiangqi.geometry import NOWHERE
from webapp.games.xiangqi.pieces import CANNON, CHARIOT


class Builder(NativeStruct):
    board: EngineBoard
    layouts: Annotated[
        Array[TableLayout], 16
    ]  # By the piece that a move takes. 0 is the table itself.
    moves: MoveList
    replies: MoveList
    scratch: Scratch
    parents: Annotated[Array[int], 2 * MOST_MOVES]


@compiled
def child(b: Builder, move: int) -> int:
    return index_after(b.layouts[b.board.points[target_of(move)]], b.board, move)


@compiled
def _generate_backwards(board: EngineBoard, found: MoveList) -> None:
    """The last move may have been any of these, reversed."""
    found.count = 0
    side = 1 - board.side
    for slot in range(SLOTS_A_SIDE * side, SLOTS_A_SIDE * (side + 1)):
        point = board.places[slot]
        piece = board.pieces[slot]
        if not piece:
            break
        if CHARIOT <= piece & 7 <= CANNON:
            add_slides(board, point, found)
            continue
        for origin, via in LEAP_ORIGINS[piece][point]:
            if origin == NOWHERE:
                break
            if not board.points[origin] | board.points[via]:
                append(found, move_between(point, origin))


@compiled
def find_parents(b: Builder) -> int:
    """Fill `parents`, once for each move that leads to this entry, and return how many."""
    board = b.board
    own = b.layouts[0]
    count = 0
    # With both generals on the middle file, the mirror image has an entry of its own.
    images = 2 if own.pairs[1][board.places[0]][board.places[SLOTS_A_SIDE]] < 0 else 1
    _generate_backwards(board, b.moves)
    for number in range(b.moves.count):
        move = b.moves.moves[number]
        slot = board.slots[origin_of(move)]
        board.places[slot] = target_of(move)
        for mirrored in range(images):
            b.parents[count] = index_as(own, board, 1 - board.side, mirrored)
            count += b.parents[count] >= 0
        board.places[slot] = origin_of(move)
    return count
