from random import Random

import pytest

from tests.support.xiangqi import ENDING, HORSE_AGAINST_ADVISOR, MATE_IN_THREE
from webapp.engines.levels import LEVEL_NAMES
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.engines.resources import Resources
from webapp.games.registry import GAMES, variant_of
from webapp.games.variant import Setup
from webapp.games.xiangqi.fen import START

BRIEFLY, FIVE = Limit(nodes=30_000, depth=6), Setup(size=15, k=5)


def played(game, setup, moves=()):
    variant = variant_of(game, setup)
    return variant.play(setup.position or variant.usual_start, moves)


def chosen(game, setup, moves, level, seed=0):
    player, position = searches_for(variant_of(game, setup), played(game, setup, moves.split()))
    return player.choose(position, level, BRIEFLY, Resources(), Random(seed))


def winner(game, setup, levels, seed):
    play, moves = played(game, setup), []
    while not play.outcome().over:
        move = chosen(
            game, setup, " ".join(moves), levels[len(moves) % 2], 1000 * seed + len(moves)
        )
        moves.append(play.read_move(move))
        play.push(move)
    return play.outcome().winner


@pytest.mark.parametrize("level", LEVEL_NAMES)
def test_every_level_usually_takes_a_free_chariot(level):
    moves = [chosen("xiangqi", Setup(), "i0i1 b9c7 i1h1", level, seed) for seed in range(10)]
    assert moves.count("h7h1") >= (5 if level == 1 else 9)


def test_the_top_level_finds_a_mate_in_three():
    assert chosen("xiangqi", Setup(MATE_IN_THREE), "", 8) in ("f6g8", "g3g9", "h3h9")


def test_the_top_level_varies_its_openings():
    assert len({chosen("xiangqi", Setup(), "", 8, seed) for seed in range(12)}) > 2


@pytest.mark.parametrize("level", [1, 5, 8])
def test_it_does_not_go_on_with_a_perpetual_check(level):
    moves = "a0a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9"
    assert "a8a9" not in {chosen("xiangqi", Setup(ENDING), moves, level, n) for n in range(20)}


def test_the_top_level_converts_an_ending_by_its_table():
    assert winner("xiangqi", Setup(HORSE_AGAINST_ADVISOR), (8, 8), 0) == "red"


@pytest.mark.parametrize(("game", "setup"), [("xiangqi", Setup()), ("tictactoe", FIVE)])
def test_a_high_level_beats_a_low_one_as_the_second_player(game, setup):
    assert winner(game, setup, (2, 6), 0) == GAMES[game].sides[1]


@pytest.mark.parametrize("setup", [FIVE, Setup(size=21, k=5)])
@pytest.mark.parametrize("level", [6, 7, 8])
def test_five_in_a_row_wins_blocks_and_stops_an_open_three(setup, level):
    assert chosen("tictactoe", setup, "7,7 0,0 7,8 7,6 7,9 0,2 7,10", level) == "7,11"
    assert chosen("tictactoe", setup, "7,7 0,0 7,8 7,6 7,9 0,2 7,10 0,1", level) == "7,11"
    assert chosen("tictactoe", setup, "7,7 0,0 7,8 0,14 7,9", level) in ("7,6", "7,10")


@pytest.mark.parametrize("level", [4, 5, 8])
def test_it_makes_an_open_four_rather_than_a_slower_win(level):
    moves = "7,7 6,8 9,10 6,7 8,6 6,6 8,9"
    assert {chosen("tictactoe", FIVE, moves, level, seed) for seed in range(5)} <= {"6,5", "6,9"}


@pytest.mark.parametrize("level", LEVEL_NAMES)
def test_no_level_makes_a_forbidden_move(level):
    renju, moves = Setup(size=15, k=5, rule="renju"), "7,5 0,0 7,6 2,0 6,7 4,0 5,7 6,0"
    assert "7,7" not in {chosen("tictactoe", renju, moves, level, seed) for seed in range(6)}


def test_level_one_often_overlooks_a_four():
    moves = [chosen("tictactoe", FIVE, "7,7 0,0 7,8 7,6 7,9 0,2 7,10", 1, n) for n in range(30)]
    assert 5 < moves.count("7,11") < 25


@pytest.mark.parametrize(("size", "k"), [(3, 3), (5, 2), (5, 4), (6, 6), (40, 12)])
def test_the_top_level_plays_on_any_board(size, k):
    play, moves = played("tictactoe", Setup(size=size, k=k)), []
    while not play.outcome().over and len(moves) < (36 if size < 10 else 3):
        moves.append(play.read_move(chosen("tictactoe", Setup(size=size, k=k), " ".join(moves), 8)))
        play.push(moves[-1])
    assert play.outcome().winner == ("x" if k == 2 else None)


@pytest.mark.parametrize(
    ("game", "setup", "is_to_move", "accepts"),
    [
        ("xiangqi", Setup(START), True, False),
        ("xiangqi", Setup("2b1ka3/4a4/4b4/9/1r7/9/9/4B4/4A4/R1BAK4 w"), True, True),
        ("xiangqi", Setup("2b1ka3/4a4/4b4/9/9/9/9/4B4/4A4/R1BAK4 w"), True, True),
        ("xiangqi", Setup(ENDING), True, False),
        ("xiangqi", Setup(ENDING), False, True),
        ("tictactoe", Setup(size=3, k=3), True, False),
        ("tictactoe", Setup("XOX/.O./.X.", 3, 3), True, True),
        ("tictactoe", Setup("X.O/.O./X.X", 3, 3), False, False),
    ],
)
def test_it_accepts_a_draw_only_in_an_ending_that_it_cannot_win(game, setup, is_to_move, accepts):
    player, position = searches_for(GAMES[game], played(game, setup))
    assert player.accepts_draw(position, is_to_move, BRIEFLY, Resources()) == accepts
