"""Renju's bans, and the moves that a threat leaves."""

from webapp.engines.compiling import Array, compiled, constant
from webapp.engines.five.core.board import (
    BORDER,
    EMPTY,
    STEPS,
    STRIDE,
    Cells,
    StoneBoard,
    StoneSide,
    append,
    now,
    pattern_at,
    pattern_in,
    place,
    pop,
    threat_at,
    window_at,
)
from webapp.engines.five.core.patterns import (
    DOUBLE_FOUR,
    FIVE,
    FOUL,
    FOUR,
    FREE_THREE,
    LONE_FOUR,
    OPEN_FOUR,
    OPEN_THREE,
    WIN,
    count_of,
)

_THREES: Array[int] = constant(count_of(OPEN_THREE, FREE_THREE))


@compiled
def _is_forbidden(board: StoneBoard, cell: int) -> bool:
    """A three counts only if an allowed move makes it a straight four, and makes no five."""
    black = board.sides[0]
    threat = threat_at(black, cell)
    threes = 0
    if threat in (FOUL, WIN) or _THREES[black.codes[cell]] < 2:
        return threat == FOUL
    place(board, 0, cell)
    for direction in range(4):
        if OPEN_THREE <= pattern_at(black, cell, direction) <= FREE_THREE:
            for step in (-STEPS[direction], STEPS[direction]):
                end = cell
                while board.stones[end] == 1:
                    end += step
                is_four = (
                    board.stones[end] == EMPTY and pattern_at(black, end, direction) == OPEN_FOUR
                )
                if is_four and threat_at(black, end) != WIN and not _is_forbidden(board, end):
                    threes += 1
                    break
    pop(board)
    return threes > 1


@compiled
def is_allowed(board: StoneBoard, side: StoneSide, cell: int) -> bool:
    """For an empty point."""
    return not (side.is_restricted and _is_forbidden(board, cell))


@compiled
def has_fours(side: StoneSide) -> bool:
    """Whether it can make one."""
    count = 0
    for threat in range(LONE_FOUR, WIN):
        count += side.threats[threat].count
    return count > 0


@compiled
def _is_sure(side: StoneSide, cell: int) -> bool:
    """Whether a point is allowed, and stays so whatever the other side plays."""
    return not side.is_restricted or _THREES[side.codes[cell]] < 2


@compiled
def double_four(side: StoneSide) -> int:
    """A point on which it makes an open four or two fours, or 0."""
    listed = side.threats[DOUBLE_FOUR]
    for index in range(listed.count):
        if _is_sure(side, listed.cells[index]):
            return listed.cells[index]
    return 0


@compiled
def add_fours(side: StoneSide, found: Cells, least: int) -> None:
    """Those of that threat or more, the strongest first. Some may be forbidden."""
    for threat in range(DOUBLE_FOUR, least - 1, -1):
        listed = side.threats[threat]
        for index in range(listed.count):
            append(found, listed.cells[index])


@compiled
def _add_fives_after(board: StoneBoard, player: int, cell: int, found: Cells) -> None:
    """The points on which a stone on `cell` would threaten five."""
    side = board.sides[player]
    for direction in range(4):
        if pattern_at(side, cell, direction) >= FOUR:
            for sign in (-1, 1):
                end = cell + sign * STEPS[direction]
                distance = sign
                while board.stones[end] == player + 1:
                    end = end + sign * STEPS[direction]
                    distance = distance + sign
                if board.stones[end] == EMPTY:
                    window = window_at(board, end, direction) | (player + 1) << 2 * (5 - distance)
                    if pattern_in(side, window) == FIVE:
                        append(found, end)


@compiled
def list_defences(board: StoneBoard, found: Cells) -> None:
    """Where the waiter has a `double_four`, any other move loses in two. Some may be forbidden."""
    mover = now(board).mover
    own, foe = board.sides[mover], board.sides[1 - mover]
    listed = foe.threats[DOUBLE_FOUR]
    is_first = True
    found.count = 0
    # Each such point is stopped on itself, or on a five that it would threaten. A defence must stop
    # them all, so each point's stops are appended to the list, and only those on both are kept.
    for index in range(listed.count):
        cell = listed.cells[index]
        kept = found.count
        if _is_sure(foe, cell):
            append(found, cell)
            _add_fives_after(board, 1 - mover, cell, found)
            end = found.count
            found.count = 0
            for old in range(end if is_first else kept):
                stops_this = is_first
                for new in range(kept, end):
                    stops_this |= found.cells[new] == found.cells[old]
                if stops_this and threat_at(own, found.cells[old]) < LONE_FOUR:
                    append(found, found.cells[old])
            is_first = False
    add_fours(own, found, LONE_FOUR)  # Left out above, so that none is listed twice.


@compiled
def list_empty(board: StoneBoard, found: Cells) -> None:
    count = 0
    for row in range(board.width):
        for column in range(board.width):
            cell = (row + BORDER) * STRIDE + column + BORDER & 1023
            found.cells[count & 511] = cell
            count += int(board.stones[cell] == EMPTY)
    found.count = count


@compiled
def list_moves(board: StoneBoard, found: Cells) -> None:
    """All that do not lose at once to a four or an open three. Some may be forbidden."""
    foe = board.sides[1 - now(board).mover]
    if foe.threats[WIN].count:
        found.count = 1
        found.cells[0] = foe.threats[WIN].cells[0]
    elif double_four(foe):
        list_defences(board, found)
    else:
        list_empty(board, found)
