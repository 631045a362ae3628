from random import Random

import pytest
from renju.check_forbid import get_foul_type

from tests.support.five import cell_of, cells, composed, crowded, played, rows, variant
from webapp.games.faults import IllegalMove
from webapp.games.judgement import Judgement

BLACK_SIX = "e8 a1 f8 a3 g8 a5 i8 a7 j8 a9 h8"
WHITE_SIX = "a1 e8 a3 f8 a5 g8 a7 i8 a9 j8 a11 h8"


@pytest.mark.parametrize(
    ("rule", "moves", "winner", "reason"),
    [
        ("freestyle", BLACK_SIX, "x", "line"),
        ("standard", BLACK_SIX, None, None),
        ("standard", WHITE_SIX, None, None),
        ("renju", BLACK_SIX, "o", "forbidden_move"),
        ("renju", WHITE_SIX, "o", "line"),
        ("renju", "e8 a1 f8 a3 g8 a5 i8 a7 h9 a9 h10 a11 g9 a13 f10 c1 h8", "x", "line"),
    ],
)
def test_how_a_game_ends(rule, moves, winner, reason):
    assert played(rule, moves).outcome()[1:] == (winner, reason)


@pytest.mark.parametrize(
    ("black", "white", "said", "stones"),
    [
        ("f8 g8 h9 h10", "", "two open threes at once (in the row, in the column)", "f8 g8 h9 h10"),
        ("e8 g8 i8 k8", "", "two fours at once (in the row)", "e8 g8 i8 k8"),
        ("e5 f6 g7 i9 j10", "", "more than five in a row (on the rising", "e5 f6 g7 i9 j10"),
    ],
)
def test_a_ban_names_its_lines(black, white, said, stones):
    with pytest.raises(IllegalMove) as refusal:
        composed("renju", black, white).require_in_play(cell_of("h8"))
    assert said in str(refusal.value)
    assert sorted(refusal.value.blockers) == sorted(cells(stones))


@pytest.mark.parametrize(
    ("black", "white"),
    [("f8 g8 h9 h10", "e8"), ("f8 g8 h9 h10", "d8 j8"), ("e8 f8 g8 h9 h10", ""), ("e8 f8 g8", "")],
    ids=["a closed three", "no room for a straight four", "a four and a three", "a straight four"],
)
def test_what_is_no_ban(black, white):
    assert cell_of("h8") not in composed("renju", black, white).forbidden()


def test_the_bans_are_those_of_the_renju_package():
    random, banned = Random(1), 0
    for _ in range(60):
        play = crowded(random, "renju")
        board = [[".XO".index(mark) for mark in row] for row in play.position.split("/")]
        empty = [(r, c) for r in range(15) for c in range(15) if not board[r][c]]
        expected = [f"{r},{c}" for r, c in empty if get_foul_type(board, r, c)]
        assert play.forbidden() == expected, play.position
        banned += len(expected)
    assert banned > 100


def test_only_black_to_move_has_forbidden_points():
    play = played("renju", "f8 a1 g8 a3 h9 a5 h10")
    assert play.forbidden() == []
    play.push(cell_of("a7"))
    assert play.forbidden() == cells("h8")
    assert cell_of("h8") not in play.judge().legal_moves


def test_a_pass_changes_the_turn_and_can_be_taken_back():
    play = played("renju", "h8")
    play.push(play.read_move("Pass"))
    assert (play.to_move, play.as_start) == ("x", f"{rows('h8')} x")
    play.pop()
    assert (play.to_move, play.as_start) == ("o", rows("h8"))


@pytest.mark.parametrize("rule", ["standard", "renju"])
def test_an_order_of_play_makes_no_five_on_the_way_to_a_six(rule):
    judged = Judgement(rows("a8 b8 c8 d8 e8 f8 o1", "h1 h3 h5 h7 h9 h11"))
    variant(rule).judge_typed_board(judged)
    play = played(rule)
    for move in judged.moves:
        play.push(play.read_move(move))
    assert (play.position, play.outcome().over) == (judged.position, False)
