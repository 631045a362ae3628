"""A board that keeps every empty point's patterns up to date, and lists its threats.

Here and in the search, a mask on an index tells the compiler that it is not negative.
"""

from typing import Annotated

import numpy as np

from webapp.engines.compiling import (
    Array,
    Int8,
    Int16,
    Int32,
    NativeStruct,
    UInt8,
    compiled,
    constant,
)
from webapp.engines.five.core.patterns import CODES, DOUBLE_THREE, PATTERNS, TAKEN, THREATS
from webapp.engines.scores import MOST_HEIGHT
from webapp.games.five.rules import LARGEST_SEARCHED

# A cell is 32 times its row plus its column, inside a border of five. So 0 is no cell.
STRIDE = 32
BORDER = 5
CELLS = 1024
MOST_POINTS = LARGEST_SEARCHED**2
MOST_PLIES = MOST_POINTS + 3 * MOST_HEIGHT
_MOST_CHANGES = 2 * (1 + 8 * BORDER)
EMPTY, WALL = 0, 3  # A stone is its side plus 1.

STEPS: Array[int] = constant([1, STRIDE, STRIDE + 1, STRIDE - 1], int)
_ROWS, _COLUMNS = np.divmod(np.arange(CELLS), STRIDE)
# By cell and direction: which line it is on, and how far along.
LINE_OF: Array[Array[int]] = constant(
    np.transpose([_ROWS, 64 + _COLUMNS, 160 + _COLUMNS - _ROWS, 192 + _COLUMNS + _ROWS]), np.uint8
)
PLACE_OF: Array[Array[int]] = constant(np.transpose([_COLUMNS, _ROWS, _ROWS, _ROWS]), np.uint8)
_KEYS = np.random.default_rng(5).integers(1 << 62, size=(2, CELLS))
KEYS: Array[Array[int]] = constant(_KEYS, int)
TURN_KEY = int(_KEYS[0, 0])


class Cells(NativeStruct):
    count: int
    cells: Annotated[Array[Int16], MOST_POINTS + 4]


class StoneSide(NativeStruct):
    # Tables for its rule. See `patterns`.
    is_restricted: bool
    halves_before: Annotated[Array[Int16], 1024]
    halves_after: Annotated[Array[UInt8], 1024]
    pattern_of: Annotated[Array[UInt8], 64 * 64]
    threat_of: Annotated[Array[UInt8], CODES]
    # By cell.
    patterns: Annotated[Array[Int32], CELLS]  # Four bits for each direction.
    codes: Annotated[Array[Int16], CELLS]
    places: Annotated[Array[Int16], CELLS]  # In its list of threats.
    threats: Annotated[Array[Cells], THREATS]  # From DOUBLE_THREE up.


class Change(NativeStruct):
    side: Int16
    cell: Int16
    old_code: Int16
    new_code: Int16
    old_patterns: Int32


class StonePly(NativeStruct):
    """A position, and the move that led to it."""

    move: int  # 0 for a pass.
    mover: int  # Who is to move now.
    key: int
    is_evaluated: bool
    count: int
    changes: Annotated[Array[Change], _MOST_CHANGES]


class StoneBoard(NativeStruct):
    width: int
    reach: int  # How far a stone changes patterns: 5 where an overline differs from a five.
    free: int
    ply: int
    stones: Annotated[Array[Int8], CELLS]
    lines: Annotated[Array[int], 256]  # Two bits a point.
    code_of: Annotated[Array[Int16], PATTERNS**4]
    sides: Annotated[Array[StoneSide], 2]
    plies: Annotated[Array[StonePly], MOST_PLIES]


@compiled
def now(board: StoneBoard) -> StonePly:
    return board.plies[board.ply]


@compiled
def threat_at(side: StoneSide, cell: int) -> int:
    return int(side.threat_of[side.codes[cell] & 4095])


@compiled
def pattern_at(side: StoneSide, cell: int, direction: int) -> int:
    return int(side.patterns[cell]) >> 4 * direction & 15


@compiled
def pattern_in(side: StoneSide, window: int) -> int:
    """Of the middle point of eleven on a line."""
    halves = side.halves_before[window & 1023] + side.halves_after[window >> 12 & 1023]
    return int(side.pattern_of[halves & 4095])


@compiled
def window_at(board: StoneBoard, cell: int, direction: int) -> int:
    return int(board.lines[LINE_OF[cell][direction]]) >> 2 * (int(PLACE_OF[cell][direction]) - 5)


@compiled
def append(found: Cells, cell: int) -> None:
    found.cells[found.count] = cell
    found.count += 1


@compiled
def _relist(side: StoneSide, cell: int, old: int, new: int) -> None:
    if old >= DOUBLE_THREE:
        listed = side.threats[old]
        listed.count -= 1
        last = listed.cells[listed.count]
        listed.cells[side.places[cell]], side.places[last] = last, side.places[cell]
    if new >= DOUBLE_THREE:
        side.places[cell] = side.threats[new].count
        append(side.threats[new], cell)


@compiled
def _set(side: StoneSide, cell: int, patterns: int, code: int) -> None:
    old = threat_at(side, cell)
    new = int(side.threat_of[code & 4095])
    side.patterns[cell], side.codes[cell] = patterns, code
    if old != new and max(old, new) >= DOUBLE_THREE:
        _relist(side, cell, old, new)


@compiled
def _change(
    ply: StonePly, side: StoneSide, number: int, cell: int, patterns: int, code: int
) -> None:
    change = ply.changes[ply.count & 127]
    change.side = number
    change.cell = cell
    change.old_patterns = side.patterns[cell]
    change.old_code = side.codes[cell]
    change.new_code = code
    ply.count += 1
    _set(side, cell, patterns, code)


@compiled
def push_pass(board: StoneBoard) -> None:
    before, ply = board.plies[board.ply], board.plies[board.ply + 1]
    ply.move = 0
    ply.mover = 1 - before.mover
    ply.key = before.key ^ TURN_KEY
    ply.count, ply.is_evaluated = 0, False
    board.ply += 1


@compiled
def place(board: StoneBoard, player: int, cell: int) -> None:
    """Put a stone on an empty point, whoever's turn it is. The turn changes."""
    push_pass(board)
    ply = now(board)
    cell = cell & 1023
    reach = board.reach
    ply.move = cell
    ply.key = ply.key ^ KEYS[player][cell]
    board.stones[cell] = player + 1
    board.free -= 1
    for direction in range(4):
        board.lines[LINE_OF[cell][direction]] ^= (player + 1) << 2 * int(PLACE_OF[cell][direction])
    for number in range(2):
        side = board.sides[number]
        _change(ply, side, number, cell, side.patterns[cell], TAKEN)
        for direction in range(4):
            line = int(board.lines[LINE_OF[cell][direction]])
            shift = 4 * direction
            for sign in (-1, 1):
                near = cell
                along = 2 * (int(PLACE_OF[cell][direction]) - 5)
                for _ in range(reach):
                    near = (near + sign * STEPS[direction]) & 1023
                    along = along + 2 * sign
                    held = board.stones[near]
                    if held == EMPTY:
                        old = int(side.patterns[near])
                        new = old & ~(15 << shift) | pattern_in(side, line >> along) << shift
                        if new != old:
                            _change(ply, side, number, near, new, board.code_of[new & 65535])
                    elif held != number + 1:  # This side sees no further.
                        break


@compiled
def push(board: StoneBoard, cell: int) -> None:
    place(board, now(board).mover, cell)


@compiled
def pop(board: StoneBoard) -> None:
    ply = now(board)
    board.ply -= 1
    if not ply.move:
        return
    cell = ply.move & 1023
    stone = int(board.stones[cell])
    board.stones[cell] = EMPTY
    board.free += 1
    for direction in range(4):
        board.lines[LINE_OF[cell][direction]] ^= stone << 2 * int(PLACE_OF[cell][direction])
    for index in range(ply.count):
        change = ply.changes[index]
        _set(board.sides[change.side & 1], change.cell & 1023, change.old_patterns, change.old_code)
