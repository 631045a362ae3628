"""The compiled board against the Python rules, which are the referee."""

from collections import Counter
from random import Random

import pytest

from tests.support.xiangqi import LOOSE, MANY_PAWNS, played, random_game, turned
from webapp.engines.compiling import new
from webapp.engines.xiangqi.core import network, repetition
from webapp.engines.xiangqi.core.history import KEY_BITS, History, now, pop, push, push_pass
from webapp.engines.xiangqi.core.loading import new_search, set_game
from webapp.engines.xiangqi.core.moves import MoveList, gains_at_least, generate
from webapp.games.xiangqi.fen import START
from webapp.games.xiangqi.geometry import move_between, named_move, origin_of, target_of


def history_of(game):
    history = new(History)
    set_game(history, game)
    return history


def each_move(history):
    """Yields with the move made."""
    found = new(MoveList)
    generate(history.board, found)
    for move in found.moves[: found.count].tolist():
        if push(history, move):
            yield move
            pop(history)


def perft(history, depth):
    return sum(perft(history, depth - 1) if depth > 1 else 1 for _ in each_move(history))


def test_perft_from_the_start():
    assert [perft(history_of(played(START)), depth) for depth in (1, 2, 3)] == [44, 1920, 79666]


@pytest.mark.parametrize("start", [START, LOOSE, MANY_PAWNS])
def test_random_games_agree_move_by_move(start):
    for seed in range(4):
        history = history_of(played(start))
        for game in random_game(seed, 150, start):
            assert not game.moves or push(history, game.moves[-1])
            assert sorted(each_move(history)) == sorted(game.board.legal_moves()), game.fen
            ply = now(history)
            expected = game.board.key & KEY_BITS, game.in_check, game.counted_plies()
            assert (ply.key, ply.in_check, ply.clock) == expected, game.fen


def test_checks_past_the_tenth_stop_the_move_limit():
    game = played("3k5/4a4/9/9/9/9/9/9/9/R3K4 w - - 30 1", "a0a9 " + "d9d8 a9a8 d8d9 a8a9 " * 7)
    assert now(history_of(game)).clock == game.counted_plies() == 50


def test_cycles_are_ruled_on_as_the_referee_rules():
    reasons, scratch = Counter(), new(repetition.Scratch)
    for seed in range(32):
        random = Random(seed)
        for game in random_game(seed, 70, (START, LOOSE)[seed % 2]):
            for _ in range(3 if len(game.moves) > 20 else 0):
                cycling = played(game.fen)
                if not repeat_two_moves(cycling, random):
                    continue
                reason, loser, _ = cycling.repetition().ruling
                history = history_of(cycling)
                since = repetition.cycle_start(history, history.ply)
                expected = 0 if loser is None else -1 if loser == cycling.board.side else 1
                assert repetition.ruling(history, since, scratch) == expected, game.fen
                reasons[reason] += 1
    assert reasons["perpetual_chase"] >= 5
    assert reasons["perpetual_check"] >= 1


def repeat_two_moves(game, random):
    """The second side often moves a piece that the first has just attacked."""
    moves, targets = [], set()
    for _ in range(2):
        board = game.board
        quiet = [m for m in sorted(board.legal_moves()) if not board.points[target_of(m)]]
        if not quiet:
            return False
        moves.append(random.choice([m for m in quiet if origin_of(m) in targets] or quiet))
        game.push(moves[-1])
        targets = set(map(target_of, board.moves_from([target_of(moves[-1])])))
    back = [move_between(target_of(move), origin_of(move)) for move in moves]
    for move in [*back, *moves, *back]:
        if not game.board.is_legal(move):
            return False
        game.push(move)
    return True


@pytest.mark.parametrize(
    ("fen", "gain"),
    [
        ("3k5/9/9/9/n8/9/9/9/9/R3K4 w", 430),
        ("r2k5/9/9/9/n8/9/9/9/9/R3K4 w", -570),
        ("r2k5/9/9/9/n8/9/9/R8/9/R3K4 w", 430),
    ],
)
def test_an_exchange_is_followed_to_its_end(fen, gain):
    game = played(fen)
    (capture,) = (move for move in game.board.legal_moves() if target_of(move) == 45)
    board = history_of(game).board
    assert (gains_at_least(board, capture, gain), gains_at_least(board, capture, gain + 1)) == (
        True,
        False,
    )


def test_the_network_scores_alike_move_by_move_afresh_and_for_either_colour():
    running, fresh = new_search(), new_search()

    def score_of(fen):
        set_game(fresh.history, played(fen))
        return network.score(fresh.network, fresh.history)

    set_game(running.history, played(START))
    for game in random_game(1, 120):
        assert not game.moves or push(running.history, game.moves[-1])
        if len(game.moves) % 3 == 0:
            score = network.score(running.network, running.history)
            assert score == pytest.approx(score_of(game.fen), abs=1)
            assert score == pytest.approx(score_of(turned(game.fen)), abs=1)
    set_game(running.history, played(START, "h2e2"))
    network.score(running.network, running.history)
    push_pass(running.history)
    push(running.history, named_move("b0c2"))
    after = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1CN1C4/9/R1BAKABNR b"
    assert network.score(running.network, running.history) == pytest.approx(score_of(after), abs=1)
