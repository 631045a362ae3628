"""A board that keeps count of its windows, the stretches of k cells, as marks come and go."""

from typing import Annotated

from webapp.engines.compiling import Array, Int8, Int16, Int32, NativeStruct, compiled, constant
from webapp.games.tictactoe.grid import MAX_SIZE

CELLS = MAX_SIZE**2
FAR = 5  # Windows that lack this many marks, or more, are worth the same.
_STEPS: Array[Array[int]] = constant([(0, 1), (1, 0), (1, 1), (1, -1)], int)
# By the marks that a window lacks: what a mark in it is worth.
_WORTH: Array[int] = constant([0, 0, 90, 30, 6, 1], int)


class GridSide(NativeStruct):
    marks: Annotated[Array[Array[Int8]], 4, CELLS]  # By a window's direction and first cell.
    windows: Annotated[Array[int], FAR + 1]  # How many that it can still fill lack 0, 1 … marks.
    # By cell, over those windows.
    worth: Annotated[Array[Int32], CELLS]
    wins: Annotated[Array[Int16], CELLS]  # Those that lack one mark.
    threats: Annotated[Array[Int16], CELLS]  # Those that lack two.


class GridBoard(NativeStruct):
    size: int
    k: int
    is_taken: Annotated[Array[Int8], CELLS]
    sides: Annotated[Array[GridSide], 2]


@compiled
def _recount(
    board: GridBoard, side: GridSide, first: int, step: int, before: int, after: int
) -> None:
    """A window goes from `before` to `after` of a side's marks. With 0 it counts for nothing."""
    old, new = min(board.k - before, FAR), min(board.k - after, FAR)
    was, now = int(before > 0), int(after > 0)
    side.windows[old] -= was
    side.windows[new] += now
    worth = now * (_WORTH[new] + after) - was * (_WORTH[old] + before)
    wins = now * (new == 1) - was * (old == 1)
    threats = now * (new == 2) - was * (old == 2)
    for cell in range(first, first + board.k * step, step):
        side.worth[cell] += worth
        side.wins[cell] += wins
        side.threats[cell] += threats


@compiled
def change(board: GridBoard, player: int, cell: int, by: int) -> None:
    """Add a mark with 1, and take it away with -1."""
    size = board.size
    k = board.k
    own = board.sides[player]
    foe = board.sides[1 - player]
    board.is_taken[cell] += by
    for direction in range(4):
        down, right = _STEPS[direction]
        step = down * size + right
        for back in range(k):
            row, column = cell // size - back * down, cell % size - back * right
            last_row, last_column = row + (k - 1) * down, column + (k - 1) * right
            if min(row, column, last_column) < 0 or max(last_row, column, last_column) >= size:
                continue
            first = row * size + column
            before = int(own.marks[direction][first])
            others = int(foe.marks[direction][first])
            own.marks[direction][first] = before + by
            if not others:
                _recount(board, own, first, step, before, before + by)
            elif not (before and before + by):
                _recount(board, foe, first, step, 0 if before else others, others if before else 0)
