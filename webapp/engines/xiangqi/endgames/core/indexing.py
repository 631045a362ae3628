"""From a board to its index in a table, and back. `ending.locate` is the plain form of this."""

import math
from typing import Annotated

from webapp.engines.compiling import Array, Int8, NativeStruct, compiled, constant
from webapp.engines.xiangqi.core.board import NO_SLOT, SLOTS_A_SIDE, EngineBoard, lift, put
from webapp.engines.xiangqi.core.geometry import origin_of, target_of
from webapp.engines.xiangqi.endgames.ending import GENERALS
from webapp.games.xiangqi.geometry import NOWHERE
from webapp.games.xiangqi.legality import ALLOWED_POINTS

PAIRS = len(GENERALS)
_MOST_GROUPS, _MOST_MEMBERS = 12, 5
_GENERALS: Array[Array[int]] = constant(GENERALS)
_POINTS: Array[Array[int]] = constant([[*sorted(p), *[0] * (90 - len(p))] for p in ALLOWED_POINTS])
_BINOMIALS: Array[Array[int]] = constant(
    [[math.comb(n, k) for n in range(91)] for k in range(_MOST_MEMBERS + 1)], int
)


class Digit(NativeStruct):
    """A group of like pieces, which lie in the board's slots from `first` up to `end`."""

    first: int
    end: int
    stride: int
    places: Annotated[Array[Array[Int8]], 2, NOWHERE]  # [mirrored][point]


class TableLayout(NativeStruct):
    """Of one table, as seen from the board of the ending that is being built."""

    offset: int  # Where its entries begin.
    arrangements: int
    is_swapped: int
    pairs: Annotated[Array[Array[Array[Int8]]], 2, NOWHERE, NOWHERE]  # [mirrored][red][black]
    count: int
    digits: Annotated[Array[Digit], _MOST_GROUPS]


@compiled
def index_as(layout: TableLayout, board: EngineBoard, side: int, mirrored: int) -> int:
    """Or -1 if the table has only the other image. It reads only `board.places`."""
    pair = layout.pairs[mirrored][board.places[0]][board.places[SLOTS_A_SIDE]]
    if pair < 0:
        return -1
    index = layout.offset + ((side ^ layout.is_swapped) * PAIRS + int(pair)) * layout.arrangements
    for number in range(layout.count):
        digit = layout.digits[number]
        places = digit.places[mirrored]
        for slot in range(digit.first, digit.end):
            if board.places[slot] == NOWHERE:
                continue
            place = places[board.places[slot]]
            order = 1
            for other in range(digit.first, digit.end):
                order += board.places[other] != NOWHERE and places[board.places[other]] < place
            index += digit.stride * _BINOMIALS[order][place]
    return index


@compiled
def index_after(layout: TableLayout, board: EngineBoard, move: int) -> int:
    """`layout` is that of the table that the move leads to. The board stays as it is."""
    origin = origin_of(move)
    target = target_of(move)
    slot, taken = board.slots[origin], board.slots[target]
    board.places[slot], board.places[taken] = target, NOWHERE
    mirrored = int(layout.pairs[0][board.places[0]][board.places[SLOTS_A_SIDE]] < 0)
    index = index_as(layout, board, 1 - board.side, mirrored)
    board.places[slot] = origin
    board.places[taken] = NOWHERE if taken == NO_SLOT else target
    return index


@compiled
def _take_largest(members: int, rank: int) -> int:
    """The last place of the combination that has this rank."""
    place = rank if members == 1 else members - 1
    while members > 1 and _BINOMIALS[members][place + 1] <= rank:
        place += 1
    return place


@compiled
def set_up(layout: TableLayout, board: EngineBoard, index: int) -> bool:
    """For the table being built. False if two pieces would share a point."""
    for number in range(layout.count):
        for slot in range(layout.digits[number].first, layout.digits[number].end):
            if board.places[slot] != NOWHERE:
                lift(board, board.places[slot])
    block, rest = divmod(index, layout.arrangements)
    board.side, pair = divmod(block, PAIRS)
    for side in range(2):
        lift(board, board.places[SLOTS_A_SIDE * side])
        put(board, SLOTS_A_SIDE * side, _GENERALS[pair][side])
    for number in range(layout.count - 1, -1, -1):
        digit = layout.digits[number]
        rank, rest = divmod(rest, digit.stride)
        for slot in range(digit.end - 1, digit.first - 1, -1):
            members = slot - digit.first + 1
            place = _take_largest(members, rank)
            rank -= _BINOMIALS[members][place]
            point = _POINTS[board.pieces[slot]][place]
            if board.points[point]:
                return False
            put(board, slot, point)
    return True
