from functools import cache
from random import Random

import pytest

from tests.support.xiangqi import steps
from webapp.engines.limits import Limit
from webapp.engines.tictactoe.heuristics import choose
from webapp.engines.tictactoe.solver import solve
from webapp.games.tictactoe import validity
from webapp.games.tictactoe.grid import Grid
from webapp.games.tictactoe.play import GridPlay


def after(grid, cell):
    return Grid(grid.size, grid.k, grid.cells[:cell] + grid.mover + grid.cells[cell + 1 :])


@cache
def minimax(grid):
    """100 less the plies to a win, its negative for a loss, and 0 for a draw."""
    if (outcome := validity.outcome(grid)).over:
        return -100 if outcome.winner else 0
    best = max(-minimax(after(grid, cell)) for cell in grid.holding("."))
    return best - (best > 0) + (best < 0)


def value(score):
    return "win" if score > 0 else "loss" if score < 0 else "draw"


def board(size, k, crosses, noughts):
    marks = dict.fromkeys(crosses.split(), "X") | dict.fromkeys(noughts.split(), "O")
    return Grid(
        size, k, "".join(marks.get(f"{r},{c}", ".") for r in range(size) for c in range(size))
    )


def referee_confirms(grid, line, winner):
    game = GridPlay(grid)
    for move in line:
        game.push(game.read_move(move))
    return game.outcome().winner == winner


@pytest.mark.parametrize(
    ("size", "k", "empty"), [(3, 3, 8), (3, 3, 6), (4, 3, 8), (4, 4, 7), (5, 4, 7)]
)
def test_agrees_with_minimax(size, k, empty):
    random, tried = Random(size + k + empty), 0
    while tried < 25:
        cells = list(("XO" * 13)[: size * size - empty].ljust(size * size, "."))
        random.shuffle(cells)
        grid = Grid(size, k, "".join(cells))
        if validity.outcome(grid).over:
            continue
        tried += 1
        proof, score = solve(grid, Limit()), minimax(grid)
        moves = {grid.name(cell): -minimax(after(grid, cell)) for cell in grid.holding(".")}
        assert proof.value == value(score), grid
        assert size > 4 or proof.move_values == {move: value(s) for move, s in moves.items()}
        if score:
            assert len(proof.line) == 100 - abs(score), grid
            assert referee_confirms(grid, proof.line, "xo"[(grid.mover == "O") != (score < 0)])
        if score > 0:
            assert proof.keys == sorted(move for move, s in moves.items() if s == score + 1)
            assert proof.shortest
            assert proof.keys_complete


@pytest.mark.parametrize(("k", "expected"), [(3, "win"), (4, "draw")])
def test_the_empty_four_by_four(k, expected):
    assert solve(Grid.empty(4, k), Limit()).value == expected


def test_continuous_fours_on_a_big_board():
    grid = board(15, 5, "7,5 7,6 7,7 5,8 6,8", "7,4 0,0 0,14 14,0 14,14")
    proof = solve(grid, steps(300))
    assert (proof.value, proof.moves) == ("win", 3)
    assert referee_confirms(grid, proof.line, "x")


def test_says_unknown_when_time_runs_out():
    proof = solve(Grid.empty(15, 5), steps(20))
    assert (proof.value, proof.line) == ("unknown", [])


@pytest.mark.parametrize("computer", "XO")
def test_level_five_never_loses_on_three_by_three(computer):
    random = Random(1)

    def walk(grid):
        if (outcome := validity.outcome(grid)).over:
            assert outcome.winner in (None, computer.lower())
        elif grid.mover == computer:
            row, column = map(int, choose(grid, 5, Limit(), random).split(","))
            walk(after(grid, row * 3 + column))
        else:
            for cell in grid.holding("."):
                walk(after(grid, cell))

    walk(Grid.empty(3, 3))


@pytest.mark.parametrize(
    ("crosses", "noughts", "answers"),
    [
        ("7,5 7,6 7,7", "0,0 2,9", {"7,4", "7,8"}),
        ("7,5 7,6 7,8", "0,0 2,9", {"7,4", "7,7", "7,9"}),
        ("7,5 7,6 7,7 7,8", "7,4 2,8 2,9", {"7,9"}),
    ],
)
def test_level_five_stops_open_threes_and_fours(crosses, noughts, answers):
    assert choose(board(15, 5, crosses, noughts), 5, steps(500), Random(0)) in answers


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
@pytest.mark.parametrize(("size", "k"), [(2, 2), (5, 4), (100, 5), (100, 100)])
def test_every_level_plays_legally_on_every_board(level, size, k):
    game, random = GridPlay(Grid.empty(size, k)), Random(level)
    for _ in range(3):
        game.push(game.read_move(choose(game.grid, level, steps(5), random)))
    assert game.position.count(".") == size * size - 3
