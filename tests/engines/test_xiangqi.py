from itertools import islice
from random import Random

import pytest

from tests.support.xiangqi import ENDING, LOOSE, MATE_IN_THREE, played, random_game, steps
from webapp.engines.xiangqi.computer import choose
from webapp.engines.xiangqi.mate.solver import solve
from webapp.games.xiangqi.fen import START
from webapp.games.xiangqi.geometry import move_name


def winning_moves(board, n):
    """By plain search, with no table and no shortcut."""
    for move in board.legal_moves():
        taken = board.make(move)
        wins = True
        for reply in board.legal_moves():
            retaken = board.make(reply)
            wins = n > 1 and bool(list(islice(winning_moves(board, n - 1), 1)))
            board.unmake(reply, retaken)
            if not wins:
                break
        board.unmake(move, taken)
        if wins:
            yield move_name(move)


def proved(fen, budget=400):
    """Solve, and have the referee confirm the line."""
    game = played(fen)
    proof, mover = solve(game, steps(budget)), game.board.side
    if proof.value != "unknown":
        end = played(fen, " ".join(proof.line)).outcome()
        assert end.reason in ("checkmate", "stalemate")
        assert end.winner == ("red", "black")[mover if proof.value == "win" else 1 - mover]
        assert len(proof.line) == 2 * proof.moves - (proof.value == "win")
    return proof


def test_agrees_with_plain_search_on_short_wins():
    wins = 0
    for seed, start in enumerate([LOOSE, MATE_IN_THREE] * 6):
        for game in islice(random_game(seed, 24, start), 0, None, 3):
            if game.outcome().over:
                continue
            proof = proved(game.fen, 40)
            keys = sorted(winning_moves(game.board, 1)) or sorted(winning_moves(game.board, 2))
            assert bool(keys) == (proof.value == "win" and proof.moves <= 2), game.fen
            if keys:
                wins += 1
                assert (proof.keys, proof.keys_complete, proof.shortest) == (keys, True, True)
    assert wins > 5


def test_a_mate_by_checks_with_all_its_keys():
    proof = proved(MATE_IN_THREE)
    assert (proof.moves, proof.shortest, proof.keys_complete, proof.ruled_out) == (3, True, True, 2)
    assert proof.keys == sorted(winning_moves(played(MATE_IN_THREE).board, 3))


def test_a_win_that_needs_quiet_moves_and_ends_in_stalemate():
    proof = proved("3k5/9/9/2P6/9/9/9/9/9/4K4 w")
    assert (proof.value, proof.shortest) == ("win", True)
    assert not list(winning_moves(played("3k5/9/9/2P6/9/9/9/9/9/4K4 w").board, proof.moves - 1))


def test_a_loss():
    proof = proved(played(MATE_IN_THREE, "f6g8").fen)
    assert (proof.value, proof.moves) == ("loss", 2)


def test_out_of_time_it_says_only_what_it_ruled_out():
    proof = proved(START, 30)
    assert (proof.value, proof.keys, proof.line) == ("unknown", [], [])
    assert proof.ruled_out >= 2


def test_claims_no_win_that_the_move_limit_would_cut_short():
    assert proved(MATE_IN_THREE.replace("0 1", "98 80")).value == "unknown"


@pytest.mark.parametrize("level", [1, 2, 3, 4, 5])
def test_every_level_takes_a_free_chariot(level):
    game = played("3k5/4a4/9/9/r8/9/9/9/4A4/R3K4 w")
    assert move_name(choose(game, level, steps(30), Random(level))) == "a0a5"


def test_level_five_finds_a_mate_in_three():
    move = move_name(choose(played(MATE_IN_THREE), 5, steps(300), Random(0)))
    assert move in proved(MATE_IN_THREE).keys


def test_level_five_varies_its_openings():
    assert len({choose(played(START), 5, steps(25), Random(seed)) for seed in range(8)}) > 2


@pytest.mark.parametrize("level", [1, 5])
def test_it_does_not_go_on_with_a_perpetual_check(level):
    game = played(ENDING, "a0a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9")
    assert "a8a9" not in {move_name(choose(game, level, steps(5), Random(n))) for n in range(20)}
