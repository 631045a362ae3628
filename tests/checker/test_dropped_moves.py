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
        ("h2e2 h9g7 h0g2 is bad, so I play i0i1.", 2, "h0g2 is bad"),
        (
            "A: 1. h2e2\nB: 1... h9g7\nA: 2. h0g2\nB: 2... i9h9 is bad so I play b9c7\nA: 3. i0h0",
            3,
            "is bad",
        ),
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


@pytest.mark.parametrize("typo", ["马二迸三", "H2+33"])
def test_a_typo_leaves_the_reply_and_its_comment_in_their_places(typo):
    (report,) = check(f"1. C2=5 H8+7 2. {typo} {{note}} R9=8 3. R1=2 P7+1")
    assert report.unplayed == f"2. {typo} {{note}} R9=8 3. R1=2 P7+1"


def test_a_numbered_move_whose_remark_names_another_is_played_with_a_note():
    (report,) = check("1. h2e2 h9g7\n2. h0g2 i9h9 is bad so I play b9c7\n3. i0h0")
    assert (report.moves[3], "b9c7" in report.notes[0].message) == ("i9h9", True)


@pytest.mark.parametrize("result", ["1-0", "A: 1-0"])
def test_a_chat_ends_at_a_result(result):
    games = check(f"A: h2e2\nB: h9g7\nA: h0g2\nB: i9h9\n{result}\nA: c3c4\nB: g6g5\nA: b0c2")
    assert [len(game.moves) for game in games] == [4, 3]


def test_a_repeated_tag_loses_nothing():
    (report,) = check('[Event "A"]\n[Annotator "Li"]\n[Annotator "Wu"]\n1. C2=5 H8+7')
    assert report.tags == {"Event": "A", "Annotator": "Li; Wu"}


def test_a_position_with_no_moves_does_not_take_the_next_games_tags():
    position, game = check(f'[FEN "{CANNONS}"]\n*\n\n[Red "Li"]\n1. C2=5')
    assert (position.tags, game.tags, game.moves) == ({}, {"Red": "Li"}, ["h2e2"])


@pytest.mark.parametrize("second", ["炮 马二进三 车９平８", "马二进三 车９ 车９平８"])
def test_a_stray_word_moves_no_later_move_to_the_other_side(second):
    (report,) = check(f"1. 炮二平五 马８进７\n2. {second}\n3. 车一平二 卒７进１")
    assert report.unplayed.endswith("3. 车一平二 卒７进１")
    assert "mentioned_move" not in [note.code for note in report.notes]


def test_a_number_in_brackets_is_no_footnote():
    assert check("(1) 炮二平五 马8进7 (2) 马二进三")[0].comments == []
