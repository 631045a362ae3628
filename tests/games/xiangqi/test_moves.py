import re

import pytest

from tests.support.xiangqi import LOOSE, MANY_PAWNS, MATE_IN_THREE, played, random_game
from webapp.games.xiangqi import tactics
from webapp.games.xiangqi.fen import START, parse_fen
from webapp.games.xiangqi.geometry import move_name
from webapp.games.xiangqi.legality import find_faults, last_move_fault

STARTS = [START, LOOSE, MATE_IN_THREE, MANY_PAWNS]


def perft(board, depth):
    if depth == 0:
        return 1
    total = 0
    for move in board.legal_moves():
        taken = board.make(move)
        total += perft(board, depth - 1)
        board.unmake(move, taken)
    return total


def test_counts_the_openings():
    assert [perft(played(START).board, depth) for depth in (1, 2, 3)] == [44, 1920, 79666]


@pytest.mark.parametrize("start", STARTS)
def test_agrees_with_pyffish_over_random_games(start):
    pyffish = pytest.importorskip("pyffish", reason="pyffish has no wheel for this processor")
    for seed in range(2):
        for game in random_game(seed, 120, start):
            theirs = pyffish.legal_moves("xiangqi", game.fen, [])
            from_zero = [re.sub(r"\d+", lambda rank: str(int(rank[0]) - 1), m) for m in theirs]
            assert sorted(map(move_name, game.board.legal_moves())) == sorted(from_zero), game.fen


@pytest.mark.parametrize("start", STARTS)
def test_the_shortcuts_agree_with_trying_every_move(start):
    for seed in range(12):
        for game in random_game(seed, 150, start):
            board, checks, wins = game.board, [], []
            legal = sorted(board.legal_moves())
            for move in legal:
                taken = board.make(move)
                checks += [move] * board.in_check(board.side)
                wins += [move] * (not board.can_move())
                board.unmake(move, taken)
            assert sorted(tactics.checking_moves(board)) == checks, game.fen
            assert sorted(tactics.winning_moves(board)) == wins, game.fen
            assert not game.in_check or sorted(tactics.evasions(board)) == legal, game.fen
            assert board.key == board.copy().key


@pytest.mark.parametrize("start", STARTS)
def test_every_position_reached_by_play_is_possible(start):
    for seed in range(6):
        for game in random_game(seed, 200, start):
            assert not find_faults(parse_fen(game.fen)), game.fen
            assert not last_move_fault(game.board), game.fen
