"""Tic-tac-toe that is not one drawn board: tables of boards, stacks of them, and lists of moves."""

import pytest

from webapp.checker import check

FIVE = "h8 h9 i8 i9 j8 j9 k8 k9 l8"


@pytest.mark.parametrize(
    "header",
    [
        "class,BR,BM,BL,MR,MM,ML,TR,TM,TL",
        "Class;V9;V8;V7;V6;V5;V4;V3;V2;V1",
        "\t".join(
            ["id"]
            + [
                f"{row}-{column}-square"
                for row in ("bottom", "middle", "top")
                for column in ("right", "middle", "left")
            ]
        ),
    ],
)
def test_a_header_says_which_column_is_which_cell(header):
    rows = "positive,b,b,b,b,o,o,x,x,x\n\n7,b,b,b,b,b,b,b,b,x\nnegative,b,b,b,b,b,b,b,q,x"
    delimiter = next(each for each in ",;\t" if each in header)
    first, second, broken = check(f"{header}\n{rows.replace(',', delimiter)}")
    assert (first.position, second.position) == ("XXX/OO./...", "X../.../...")
    assert broken.faults[0].message.startswith("Line 5: Row 1 has “q”")


def test_a_table_refuses_a_short_row_and_ends_before_other_boards():
    table = "BR,BM,BL,MR,MM,ML,TR,TM,TL\nb,b,b,b,b,b,b,b,x\nb,b,x\n\nx,o\n.,."
    assert [(each.verdict, each.position) for each in check(table)] == [
        ("valid", "X../.../..."),
        ("unreadable", None),
        ("valid", "XO/.."),
    ]


@pytest.mark.parametrize("remark", ['"23, or 69"', '"two\nlines"', '"a ""b"", c"', 'a 5" board'])
@pytest.mark.parametrize(
    ("names", "position"),
    [("TL,TM,TR,ML,MM,MR,BL,BM,BR", "X../.../..."), ("BR,BM,BL,MR,MM,ML,TR,TM,TL", ".../.../..X")],
)
def test_a_remark_does_not_shift_or_lose_a_tables_cells(names, position, remark):
    text = f"note,{names}\n" + f"{remark},x{',b' * 8}\n" * 2
    assert [each.position for each in check(text)] == [position] * 2


def test_numbered_columns_may_hold_a_larger_board():
    header = ",".join(f"V{n}" for n in range(1, 17))
    assert check(f"{header}\nx,o{',b' * 14}")[0].position == "XO../..../..../...."


def test_boards_with_no_line_between_are_offered_as_several():
    (report,) = check("XO.\n...\n...\nXOX\n.O.\n...")
    assert report.verdict == "unreadable"
    assert [each.position for each in check(report.readings[0].text)] == [
        "XO./.../...",
        "XOX/.O./...",
    ]


@pytest.mark.parametrize(
    "text",
    [
        FIVE,
        FIVE.replace(" ", ""),
        FIVE.upper().replace(" ", ", "),
        "We played:\n1. h8 h9\n2. i8 i9\n3. j8 j9\n4. k8 k9\n5. l8\nand I won.",
        "1. h8 h9! 2. i8 {too slow} i9?\nNow a three.\n\n3. j8 j9 (or g8) 4. k8 k9 5. l8",
    ],
)
def test_a_game_of_five_in_a_row_is_read_from_its_points(text):
    (report,) = check(text)
    assert (report.winner, report.moves[:3]) == ("x", ["7,7", "6,7", "7,8"])


def test_games_are_told_apart_and_may_stand_beside_xiangqi():
    reports = check("h8 i9 h9 h10\nh8 g7 i9\n\nposition startpos moves h2e2")
    assert [len(report.moves) for report in reports] == [4, 3, 1]


def test_a_mistyped_point_does_not_silently_end_the_game():
    (report,) = check("h8 i9 h9 hh10 g9 g10")
    assert report.faults[0].message == "Line 1: “hh10” is not a move."


def test_zeros_for_noughts_are_not_points():
    assert check("gomoku\nX0X0X0X0X", game="tictactoe")[0].position == "XOX/OXO/XOX"


def test_an_unusual_opening_needs_the_games_name():
    assert check("a1 b2 h7")[0].verdict == "unreadable"
    assert check("五子棋：a1 b2 h7")[0].moves == ["14,0", "13,1", "8,7"]


@pytest.mark.parametrize("last", ["h8", "p3", "a16", "a0", "h100"])
def test_a_point_taken_or_off_the_board_is_an_illegal_move(last):
    (fault,) = check(f"h8 h9 {last}")[0].faults
    assert (fault.code, fault.ply) == ("illegal_move", 3)


@pytest.mark.parametrize(
    "text",
    [
        "h8e8 h3e3",
        "h2e2h9g7",
        "4k4/9/9/9/9/9/9/9/9/3K5 w h8 h9 i9",
        "象棋五子棋联赛\n1. h2e2 h9g7 2. h0g2",
    ],
)
def test_xiangqis_points_stay_xiangqi(text):
    assert check(text)[0].game == "xiangqi"
