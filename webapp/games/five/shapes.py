"""Fours and open threes on a board. A cell is an index into it."""

from dataclasses import replace

from webapp.games.five.bans import Bans
from webapp.games.five.rules import Rule
from webapp.games.tictactoe.grid import EMPTY, Grid

_DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


def cell_of(grid: Grid, move: str) -> int:
    row, column = map(int, move.split(","))
    return row * grid.size + column


def with_mark(grid: Grid, cell: int, mark: str) -> Grid:
    return replace(grid, cells=grid.cells[:cell] + mark + grid.cells[cell + 1 :])


def stones_of(grid: Grid, wins: list[int], mark: str) -> set[int]:
    """Those of the rows that a mark on any of these cells would complete."""
    runs = (run for cell in wins for run in with_mark(grid, cell, mark).runs(mark))
    return {cell for run in runs for cell in run} - {*wins}


def open_four(grid: Grid, cell: int, mark: str) -> set[int]:
    """The four stones, if an allowed stone on the cell makes a row that either end completes."""
    if grid.cells[cell] != EMPTY:
        return set()
    placed = with_mark(grid, cell, mark)
    fours = [frozenset(stones_of(placed, [end], mark)) for end in placed.completing(mark)]
    found = next(({*four} for four in fours if cell in four and fours.count(four) == 2), set())
    is_restricted = found and mark == grid.exact == Rule.RENJU.exact
    return set() if is_restricted and Bans(grid.position).at(grid.name(cell)) else found


def open_threes(grid: Grid, cell: int, mark: str) -> list[set[int]]:
    """The stones of each that passes through the cell."""
    row, column = divmod(cell, grid.size)
    threes = []
    for down, right in _DIRECTIONS:
        near = ((row + n * down, column + n * right) for n in range(-3, 4))
        points = (r * grid.size + c for r, c in near if 0 <= r < grid.size and 0 <= c < grid.size)
        fours = (open_four(grid, point, mark) - {point} for point in points)
        threes += [three for three in fours if cell in three][:1]
    return threes
