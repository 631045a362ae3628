"""Moves among bullets, quoting, clocks and labels give the same game as clean ones."""

import pytest

from webapp.checker import check

ROWS = [("炮二平五", "马8进7"), ("马二进三", "车9平8"), ("车一平二", "马2进3")]
MOVES = ["h2e2", "h9g7", "h0g2", "i9h9", "i0h0", "b9c7"]


def rows(form):
    return "\n".join(
        form.format(red=red, black=black, n=n, 数="一二三"[n - 1])
        for n, (red, black) in enumerate(ROWS, 1)
    )


def played(text):
    (report,) = check(text)
    assert report.verdict == "valid", report.faults
    return report.moves


@pytest.mark.parametrize(
    "label",
    [
        *("第{数}回合：", "第 {n} 回合：", "回合{n}：", "Move {n}: ", "{数}、"),
        *("{n}\\. ", "{n}。", "【{n}】", "[{n}] ", "{n} - ", "• ", "* ", "* {n}. "),
    ],
)
def test_a_label_before_each_row(label):
    assert played(rows(label + "{red} {black}")) == MOVES


@pytest.mark.parametrize(
    "form",
    [
        "第{数}回合：{red}，{black}。",
        "<tr><td>{n}</td><td>{red}</td><td>{black}</td></tr>",
        "{n},{red},0:05,{black},0:12",
        "{n}. {red} 5秒 {black} 12秒",
        "{n}. {red} +0.25/18 {black} -0.10/17",
        "[b]{n}. {red}[/b] [color=red]{black}[/color]",
        "{n}. {red}[1] {black}",
        "> {red} {{好}} {black}",
        " > {n}. {red}\n > {black}",
    ],
)
def test_other_forms_of_a_row(form):
    assert played(rows(form)) == MOVES


def test_radicals_from_a_pdf_are_their_characters():
    assert (
        played(rows("{n}. {red} {black}").translate(str.maketrans("马车二一", "⻢⻋⼆⼀"))) == MOVES
    )


def test_a_clock_is_kept_as_a_comment():
    (report,) = check("1. 炮二平五 0:05 马8进7 0:12")
    assert [each.text for each in report.comments] == ["0:05", "0:12"]


def test_a_reply_among_unknown_cells_is_never_skipped():
    (report,) = check(rows("{n},{red},很快,{black},很慢"))
    assert [fault.code for fault in report.faults] == ["malformed"]


def test_whole_games_after_bullets_stay_apart():
    assert len(check("* h2e2 h9g7 h0g2 i9h9\n* c3c4 g6g5 b0c2 h9g7")) == 2


def test_a_quotation_within_a_comment_is_kept():
    (report,) = check("1. h2e2 {He wrote:\n> good} h9g7")
    assert report.comments[0].text == "He wrote:\n> good"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("五子棋\n黑 h8 h9 h10 h11 h12\n白 i8 i9 i10 i11", "malformed"),
        ("Gomoku\nBlack: h8, h9, h10, h11, h12; White: i8, i9, i10, i11", "malformed"),
        ("五子棋\n1.黑h8 2.白i9 3.白h10 4.黑i8", "illegal_move"),
    ],
)
def test_stones_do_not_change_the_colour_that_they_are_given(text, code):
    assert [fault.code for fault in check(text)[0].faults] == [code]


@pytest.mark.parametrize(
    "moves",
    [
        "h8\ni9\nh9\nh10",
        "h8\ti9\th9\th10",
        "回合\t黑方\t白方\n1\th8\ti9\n2\th9\th10",
        "| 黑 | 白 |\n|---|---|\n| h8 | i9 |\n| h9 | h10 |",
        "黑：H8\n白：I9\n黑：H9\n白：H10",
        "Black: h8\nWhite: i9\nBlack: h9\nWhite: h10",
    ],
)
def test_stones_in_a_column_or_a_table(moves):
    assert played(f"五子棋\n{moves}") == played("五子棋\nh8 i9 h9 h10")


def test_a_quotation_within_an_sgf_comment_is_kept():
    (report,) = check("(;GM[4]SZ[15];B[hh]C[He wrote:\n> good])")
    assert report.comments[0].text == "He wrote:\n> good"
