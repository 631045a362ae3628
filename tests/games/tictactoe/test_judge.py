from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.games.tictactoe import TicTacToe
from webapp.games.tictactoe.grid import Grid
from webapp.games.tictactoe.play import GridPlay


def has_run(marks, k):
    ways = ((0, 1), (1, 0), (1, 1), (1, -1))
    return any(
        all((r + i * down, c + i * right) in marks for i in range(k))
        for r, c in marks
        for down, right in ways
    )


@given(st.data())
def test_agrees_with_a_plain_scan(data):
    n = data.draw(st.integers(2, 6))
    k = data.draw(st.integers(2, n))
    judge, marks = TicTacToe(n, k), {1: set(), 2: set()}
    cells = data.draw(st.permutations([(r, c) for r in range(n) for c in range(n)]))
    for count, cell in enumerate(cells, 1):
        player = data.draw(st.sampled_from([1, 2]))
        marks[player].add(cell)
        expected = player if has_run(marks[player], k) else 0 if count == n * n else -1
        assert judge.move(*cell, player) == expected
        if expected != -1:
            break


def test_counts_every_game_of_three_by_three():
    game, endings = GridPlay(Grid.empty(3, 3)), Counter()

    def walk(free):
        for move in free:
            game.push(move)
            if game.outcome().over:
                endings[game.outcome().winner] += 1
            else:
                walk(free - {move})
            game.pop()

    walk({f"{r},{c}" for r in range(3) for c in range(3)})
    assert endings == {"x": 131_184, "o": 77_904, None: 46_080}
    assert endings.total() == 255_168


def test_a_diagonal_of_a_hundred():
    judge = TicTacToe(100)
    assert [judge.move(i, 99 - i, 2) for i in range(100)] == [-1] * 99 + [2]


@pytest.mark.parametrize("move", [(0, 0, 2), (-1, 0, 1), (0, 2, 1), (1, 1, 3), (1.0, 1, 1)])
def test_a_bad_move_changes_nothing(move):
    judge = TicTacToe(2)
    judge.move(0, 0, 1)
    with pytest.raises(ValueError, match=r"taken|off the board|player"):
        judge.move(*move)
    assert judge.move(1, 1, 1) == 1
    with pytest.raises(ValueError, match="over"):
        judge.move(0, 1, 2)


@pytest.mark.parametrize(("n", "k"), [(1, None), (101, None), (3, 4), (3, 1), ("3", None)])
def test_refuses_a_shape_out_of_range(n, k):
    with pytest.raises(ValueError, match="must be from 2"):
        TicTacToe(n, k)
