"""A caption speaks of its own position, and of no other."""

import pytest

from webapp.checker import check

FENS = ["3k5/4a4/9/9/9/9/9/9/9/R3K4", "4k4/4a4/9/9/9/9/9/9/9/3K4R"]


@pytest.mark.parametrize(
    "text",
    [
        "第1题\n{0}\n第2题 黑先\n{1}",
        "第1题 红先\n\n{0}\n\n第2题 黑先\n\n{1}",
        "Red to move\n```\n{0}\n```\nBlack to move\n```\n{1}\n```",
        "练习\n{0}\n红先\n{1}\n黑先",
        "{0}\n\nRed to move\n\n{1}\n\nBlack to move",
        "图1\n{0}\n图1：红先胜\n图2\n{1}\n图2：黑先胜",
        "{0} w\n\n黑先\nFEN:\n{1}",
    ],
)
def test_a_caption_names_the_mover_of_its_own_position(text):
    assert [each.to_move for each in check(text.format(*FENS))] == ["red", "black"]


def test_a_caption_below_one_position_does_not_head_the_next():
    assert [each.to_move for each in check(f"{FENS[0]} b\n黑先\n\n{FENS[1]}")] == ["black", "red"]


@pytest.mark.parametrize(
    ("caption", "is_over"),
    [
        *(
            (each, False)
            for each in ("禁手：无", "不设禁手", "是否有禁手：否", "forbidden moves: off")
        ),
        *((each, True) for each in ("禁手：有", "是否有禁手：是", "有无禁手：有")),
        *((each, True) for each in ("有禁手：不能下三三", "forbidden moves: no double threes")),
    ],
)
def test_a_caption_may_switch_the_bans_off(caption, is_over):
    (report,) = check(f"五子棋 {caption}\nh8 a1 i8 a3 j9 a5 j10 a7 j8")
    assert (report.reason == "forbidden_move") == is_over


@pytest.mark.parametrize(
    "heading", ['[Game "Gomoku"]\n[Size "19"]', "五子棋 十九路", "Gomoku, 19 by 19"]
)
def test_a_stated_size_holds(heading):
    (report,) = check(f"{heading}\n1. j10 k11 2. j11 k12")
    assert report.position.count("/") == 18


def test_a_line_of_the_board_is_not_its_size():
    assert check("五子棋 黑棋在十一路做杀\nh8 i9 h9 h10 l12")[0].verdict == "valid"


def drawn(fen):
    rows = ("".join("." * int(c) if c.isdigit() else c for c in row) for row in fen.split("/"))
    return "\n".join(" ".join(row) for row in rows)


@pytest.mark.parametrize(
    "text", ["第1题\n{0}\n\n第2题 黑先\n{1}", "第1题\n{0}\n红先\n\n第2题\n{1}\n黑先"]
)
def test_a_caption_names_the_mover_of_its_own_diagram(text):
    assert [each.to_move for each in check(text.format(*map(drawn, FENS)))] == ["red", "black"]


def stones(*rows):
    return "\n".join(row.ljust(15, ".") for row in [*rows, *[""] * (15 - len(rows))])


def test_a_caption_names_the_mover_of_its_own_stones():
    board = stones("XXX", "OOO")
    assert [each.to_move for each in check(f"连珠\n{board}\n白先\n\n第2题\n{board}")] == ["o", "x"]


def test_a_heading_of_five_in_a_row_holds_for_every_large_board():
    board = stones("XXXXX", "OOOO")
    reports = check(f"五子棋习题\n第1题\n{board}\n\n第2题\n{board}\n\n第3题\nXXX\nOO.\n...")
    assert [each.winner for each in reports] == ["x"] * 3


@pytest.mark.parametrize("caption", ["4x4, three in a row wins", "k = 3", "三子连线即胜"])
def test_a_stated_run_length_holds(caption):
    assert check(f"{caption}\nXXX.\nOO..\n....\n....")[0].winner == "x"
