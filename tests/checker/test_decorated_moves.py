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


FENS = ["3k5/4a4/9/9/9/9/9/9/9/R3K4", "4k4/4a4/9/9/9/9/9/9/9/3K4R"]


@pytest.mark.parametrize(
    "text",
    [
        "第1题\n{0}\n第2题 黑先\n{1}",
        "第1题 红先\n\n{0}\n\n第2题 黑先\n\n{1}",
        "Red to move\n```\n{0}\n```\nBlack to move\n```\n{1}\n```",
        "练习\n{0}\n红先\n{1}\n黑先",
        "{0} w\n\n黑先\nFEN:\n{1}",
    ],
)
def test_a_caption_names_the_mover_of_its_own_position(text):
    assert [each.to_move for each in check(text.format(*FENS))] == ["red", "black"]


def test_a_caption_below_one_position_does_not_head_the_next():
    assert [each.to_move for each in check(f"{FENS[0]} b\n黑先\n\n{FENS[1]}")] == ["black", "red"]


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
    ("caption", "is_over"),
    [
        *(
            (each, False)
            for each in ("禁手：无", "不设禁手", "是否有禁手：否", "forbidden moves: off")
        ),
        *((each, True) for each in ("禁手：有", "是否有禁手：是", "有无禁手：有")),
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
