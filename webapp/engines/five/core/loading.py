"""Sets up the compiled board."""

from typing import Any

from webapp.engines.compiling import compiled
from webapp.engines.five.core import patterns
from webapp.engines.five.core.board import (
    BORDER,
    CELLS,
    EMPTY,
    LINE_OF,
    PLACE_OF,
    STRIDE,
    WALL,
    StoneBoard,
    now,
    pattern_in,
    place,
    push_pass,
    window_at,
)
from webapp.engines.five.core.patterns import ANY_LENGTH, EXACT_LENGTH, RESTRICTED, TAKEN, THREATS
from webapp.games.five.rules import Position, Rule

_COUNTING = {
    Rule.FREESTYLE: (ANY_LENGTH, ANY_LENGTH),
    Rule.STANDARD: (EXACT_LENGTH, EXACT_LENGTH),
    Rule.RENJU: (RESTRICTED, ANY_LENGTH),
}


def cell_of(point: int, size: int) -> int:
    return (point // size + BORDER) * STRIDE + point % size + BORDER


def name_of(cell: int) -> str:
    return f"{cell // STRIDE - BORDER},{cell % STRIDE - BORDER}"


def set_rule(board: StoneBoard, rule: Rule) -> None:
    tables: Any = board
    board.reach = 4 + (rule != Rule.FREESTYLE)
    tables.code_of = patterns.codes_by_patterns()
    for number, counting in enumerate(_COUNTING[rule]):
        side = tables.sides[number]
        side.is_restricted = counting == RESTRICTED
        side.halves_before = 64 * patterns.halves_by_points(number, is_reversed=True)
        side.halves_after = patterns.halves_by_points(number, is_reversed=False)
        side.pattern_of = patterns.patterns_by_halves(counting)
        side.threat_of = patterns.threats_by_code(counting)


@compiled
def clear(board: StoneBoard, size: int, key: int) -> None:
    """Black is then to move on an empty board, which has that key."""
    board.width = size
    board.free = size * size
    board.ply = 0
    now(board).key = key
    for line in range(len(board.lines)):
        board.lines[line] = (1 << 62) - 1
    for cell in range(CELLS):
        row, column = cell // STRIDE - BORDER, cell % STRIDE - BORDER
        board.stones[cell] = EMPTY if 0 <= row < size and 0 <= column < size else WALL
        for direction in range(4 * (board.stones[cell] == EMPTY)):
            board.lines[LINE_OF[cell][direction]] ^= WALL << 2 * int(PLACE_OF[cell][direction])
    for number in range(2):
        side = board.sides[number]
        for threat in range(THREATS):
            side.threats[threat].count = 0
        for cell in range(CELLS):
            packed = 0
            for direction in range(4 * (board.stones[cell] == EMPTY)):
                packed |= pattern_in(side, window_at(board, cell, direction)) << 4 * direction
            side.patterns[cell] = packed
            side.codes[cell] = board.code_of[packed] if board.stones[cell] == EMPTY else TAKEN


def set_position(board: StoneBoard, position: Position, salt: int = 0) -> None:
    """The board must be set for its rule. The latest moves go on last, for the policy."""
    size, cells, latest = position.size, position.cells, position.latest
    clear(board, size, hash(([*Rule].index(position.rule), size, salt)) % (1 << 62))
    earlier = [point for point, held in enumerate(cells) if held != "." and point not in latest]
    if (len(earlier) + len(latest)) % 2 != position.mover:
        push_pass(board)
    for point in (*earlier, *latest):
        place(board, "XO".index(cells[point]), cell_of(point, size))
