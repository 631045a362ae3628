from itertools import islice

import pytest

from tests.support.xiangqi import (
    LOOSE,
    MANY_PAWNS,
    MATE_IN_THREE,
    played,
    random_game,
    steps,
)
from webapp.engines.limits import Limit, StepBudget
from webapp.engines.xiangqi.mate.compiled_search import CompiledMateSearch
from webapp.engines.xiangqi.mate.search import ALL_MOVES, CHECKS_ONLY, MateSearch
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


@pytest.fixture(params=[MateSearch, CompiledMateSearch])
def proved(request):
    def proved(fen, budget=400):
        """Solve, and have the referee confirm the line."""
        game = played(fen)
        proof, mover = solve(game, steps(budget), request.param), game.board.side
        if proof.value != "unknown":
            end = played(fen, " ".join(proof.line)).outcome()
            assert end.reason in ("checkmate", "stalemate")
            assert end.winner == ("red", "black")[mover if proof.value == "win" else 1 - mover]
            assert len(proof.line) == 2 * proof.moves - (proof.value == "win")
        return proof

    return proved


@pytest.mark.parametrize("proved", [MateSearch], indirect=True)
def test_agrees_with_plain_search_on_short_wins(proved):
    wins = 0
    for seed, start in enumerate([LOOSE, MATE_IN_THREE] * 6):
        for game in islice(random_game(seed, 24, start), 0, None, 3):
            if game.outcome().over:
                continue
            proof = proved(game.fen, 15)
            keys = sorted(winning_moves(game.board, 1)) or sorted(winning_moves(game.board, 2))
            assert bool(keys) == (proof.value == "win" and proof.moves <= 2), game.fen
            if keys:
                wins += 1
                assert (proof.keys, proof.keys_complete, proof.shortest) == (keys, True, True)
    assert wins > 5


def test_a_mate_by_checks_with_all_its_keys(proved):
    proof = proved(MATE_IN_THREE)
    assert (proof.moves, proof.shortest, proof.keys_complete, proof.ruled_out) == (3, True, True, 2)
    assert proof.keys == sorted(winning_moves(played(MATE_IN_THREE).board, 3))


def test_a_win_that_needs_quiet_moves_and_ends_in_stalemate(proved):
    proof = proved("3k5/9/9/2P6/9/9/9/9/9/4K4 w")
    assert (proof.value, proof.shortest) == ("win", True)
    assert not list(winning_moves(played("3k5/9/9/2P6/9/9/9/9/9/4K4 w").board, proof.moves - 1))


def test_a_loss(proved):
    proof = proved(played(MATE_IN_THREE, "f6g8").fen)
    assert (proof.value, proof.moves) == ("loss", 2)


def test_out_of_time_it_says_only_what_it_ruled_out(proved):
    proof = proved(START, 30)
    assert (proof.value, proof.keys, proof.line) == ("unknown", [], [])
    assert proof.ruled_out >= 2


def test_claims_no_win_that_the_move_limit_would_cut_short(proved):
    assert proved(MATE_IN_THREE.replace("0 1", "98 80")).value == "unknown"


def test_the_compiled_search_rules_out_exactly_what_the_plain_one_does():
    found = 0
    for seed, start in enumerate(
        [LOOSE, MATE_IN_THREE, MANY_PAWNS, "3k5/9/2P1b4/9/9/9/9/9/9/4K1N2 w"] * 3
    ):
        for game in islice(random_game(seed, 30, start), 0, None, 3):
            plain, compiled = (
                search(game.board.copy(), StepBudget(Limit(), 1000, 1))
                for search in (MateSearch, CompiledMateSearch)
            )
            for n, breadth in ((1, ALL_MOVES), (2, ALL_MOVES), (4, CHECKS_ONLY)):
                wins = plain.attack(n, breadth) <= n
                assert (compiled.attack(n, breadth) <= n) == wins, game.fen
                found += wins
    assert found > 10
