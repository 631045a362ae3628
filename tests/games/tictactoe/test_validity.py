from collections import Counter
from functools import cache
from itertools import product
from random import Random

import pytest

from webapp.games.tictactoe import valid_tic_tac_toe, validity
from webapp.games.tictactoe.grid import Grid
from webapp.games.tictactoe.play import GridPlay


@cache
def windows(n, k):
    return [
        [(r + i * down) * n + c + i * right for i in range(k)]
        for r, c in product(range(n), repeat=2)
        for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
        if 0 <= r + (k - 1) * down < n and 0 <= c + (k - 1) * right < n
    ]


def is_won(cells, n, k):
    return any({cells[i] for i in window} in ({"X"}, {"O"}) for window in windows(n, k))


@cache
def reachable(cells, n, k):
    """By brute force: is there a way back to the empty board?"""
    lead = cells.count("X") - cells.count("O")
    earlier = (
        cells[:i] + "." + cells[i + 1 :] for i, mark in enumerate(cells) if mark == "OX"[lead % 2]
    )
    return not cells.strip(".") or (
        lead in (0, 1) and any(not is_won(e, n, k) and reachable(e, n, k) for e in earlier)
    )


def test_the_census_of_three_by_three():
    grids = (Grid(3, 3, "".join(cells)) for cells in product("XO.", repeat=9))
    valid = [validity.outcome(grid) for grid in grids if not validity.find_faults(grid)]
    assert len(valid) == 5478
    assert Counter(each.winner for each in valid if each.over) == {"x": 626, "o": 316, None: 16}


@pytest.mark.parametrize(("n", "k"), [(2, 2), (3, 2), (3, 3), (4, 2), (4, 3), (4, 4), (5, 3)])
def test_agrees_with_brute_force_and_shows_the_way(n, k):
    random = Random(n * 10 + k)
    for _ in range(400):
        marks = random.randint(0, n * n)
        cells = list(("XO" * n * n)[:marks].ljust(n * n, "."))
        random.shuffle(cells)
        grid = Grid(n, k, "".join(cells))
        assert (not validity.find_faults(grid)) == reachable(grid.cells, n, k), grid
        if reachable(grid.cells, n, k):
            game = GridPlay(Grid.empty(n, k))
            for move in validity.order_of_play(grid):
                game.push(game.read_move(move))
            assert game.grid == grid
        if not is_won(grid.cells, n, k):
            after = {i: grid.cells[:i] + "X" + grid.cells[i + 1 :] for i in grid.holding(".")}
            assert grid.completing("X") == [i for i, each in after.items() if is_won(each, n, k)]


def test_every_fault_comes_at_once_with_its_cells():
    faults = validity.find_faults(Grid.parse("XXX../OO.OO/...../XXX../OO...", 3))
    assert [fault.code for fault in faults] == ["played_after_win", "disjoint_lines"]
    assert faults[1].cells == ["0,0", "0,1", "0,2", "3,0", "3,1", "3,2"]


def test_the_published_form():
    assert valid_tic_tac_toe(["XOX", "O O", "XOX"])
    assert not valid_tic_tac_toe(["O  ", "   ", "   "])
    with pytest.raises(ValueError, match="square"):
        valid_tic_tac_toe(["XO", "   ", "   "])
