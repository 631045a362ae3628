"""No move of a text is lost, guessed at or wrongly called illegal."""

import pytest

from webapp.checker import check

CANNONS = "3k5/9/9/9/4C4/9/9/4C4/9/4K4 w"
OPENING = "h2e2 h9g7 h0g2 i9h9"


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("1. p2-5 m8.7 2. m2.3 x9-8", OPENING),
        ("1. C3.1 P2-3 2. P2-5 T3.5", "g3g4 b7c7 h2e2 c9e7"),
        ("1. S4.5 S4.5 2. Tg-4 Tướng bình 4", "f0e1 d9e8 e0f0 e9d9"),
        ("1. Xa 9 tấn 1 Xe 9 tấn 1", "a0a1 i9i8"),
        ("1. P2-5 M8.7\n2. M2.3 (2) ... X9-8 (3)\n\n(2) Nếu 2. B7.1 thì hòa", OPENING),
        ("(1) h2e2 h9g7 (2) h0g2 i9h9", OPENING),
        (f"{CANNONS}\n前炮(五)平一", "e5i5"),
        ("Input: moves = [[0,0], [1,1], [0,1]]\nOutput: Pending", "0,0 1,1 0,1"),
    ],
)
def test_every_move_is_read(text, moves):
    (report,) = check(text)
    assert (report.verdict, report.moves) == ("valid", moves.split())


@pytest.mark.parametrize(
    ("text", "played", "named"),
    [
        ("2e2 h9g7 h0g2", 0, "2e2"),
        ("C2= H8+7 H2+3", 0, "C2="),
        ("炮二平 马8进7 马二进三", 0, "炮二平"),
        ("h2e\nh9g7\nh0g2", 0, "h2e"),
        (f"{CANNONS}\ne2i d9d8", 0, "e2i"),
        (f"{CANNONS}\ne2i", 0, "e2i"),
        ("1. h2e2 h9g7\n2. knight to g2", 2, "knight"),
        ("h2e2 h9g7\nthen I played h0g2\ni9h9", 2, "then I played h0g2"),
        ("h2e2, h9g7, oops, i9h9", 2, "oops"),
        ("h2e2 h9g7 h0g2 is bad, so I play i0i1.", 3, "is bad"),
        ("I played h2e2 and he answered h9g7, but b9c7 was better", 0, "I played"),
    ],
)
def test_what_cannot_be_read_is_named_and_is_no_illegal_move(text, played, named):
    (report,) = check(text)
    assert (report.verdict, len(report.moves)) == ("unreadable", played)
    assert named in report.faults[0].message


@pytest.mark.parametrize("game", ["\nh8 i9 j10 h9", "\n\n五子棋\n1. g8 i9 2. j10 h9"])
def test_five_in_a_row_below_a_position_is_a_game_of_its_own(game):
    position, five = check(CANNONS + game)
    assert (position.verdict, five.k, len(five.moves)) == ("valid", 5, 4)
