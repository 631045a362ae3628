"""Ordinary records that are easy to read wrongly. None may lose or gain a move in silence."""

import json
import unicodedata
import zipfile
from io import BytesIO
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.xiangqi import ENDING, random_game
from webapp.checker import check
from webapp.formats.pgn import write_game
from webapp.games.registry import GAMES
from webapp.games.xiangqi.fen import START
from webapp.games.xiangqi.geometry import move_name
from webapp.paste.options import Options
from webapp.paste.reading import read_records
from webapp.records.record import Record

MOVES = ["h2e2", "h9g7", "h0g2", "i9h9"]


@pytest.mark.parametrize(
    "remark",
    [
        "如改走马八进七，则卒3进1，黑方满意。",
        "马八进七也是常见的走法。",
        "双方此前曾弈成和棋，上一局是红胜。",
        "另有 2. 兵七进一 卒7进1 3. 马八进七，另具变化。",
        "1982年全国赛首次出现（见第3局）。",
        "Instead P7+1 is slower, and 1-0 was the result last time.",
    ],
)
@pytest.mark.parametrize(
    "layout",
    [
        "1. 炮二平五 马8进7\n{}\n2. 马二进三 车9平8",
        "1. 炮二平五\n{}\n1. …… 马8进7\n2. 马二进三 车9平8",
        "1. 炮二平五 马8进7\n2. 马二进三 车9平8\n{}",
        "1. 炮二平五 马8进7\n2. 马二进三\n{}\n车9平8",
        "1. 炮二平五 马8进7\n{}\n2. 马二进三 ……\n2. …… 车9平8",
    ],
)
def test_a_remark_is_kept_and_never_played(layout, remark):
    (report,) = check(layout.format(remark))
    assert (report.verdict, report.moves) == ("valid", MOVES)
    assert [comment.text for comment in report.comments] == [remark]


@pytest.mark.parametrize(
    ("text", "token", "played"),
    [
        ("1. V2=5 H8+7 2. H2+3 R9=8", "V2=5", 0),
        ("1. C2=5 H8+7 2. H2+3 R9=", "R9=", 3),
        ("1. C2=5 H8*7 2. H2+3 R9=8", "H8", 1),
        ("泡二平五 马8进7 马二进三 车9平8", "泡二平五", 0),
        ("炮二平五 马8进7\n马二近三 车9苹8\n兵七进一 卒7进1", "马二近三", 2),
        ('[Red "a"]\n1. foo bar 2. baz qux', "foo", 0),
        ("h2e2 h9g7 h0z2 i9h9", "h0z2", 2),
        ("1. 炮二平五 马8进7 2. 吗二进三 车9平8", "吗二进三", 2),
    ],
)
def test_a_typo_is_named_and_the_game_shown_up_to_it(text, token, played):
    (report,) = check(text)
    assert (report.verdict, report.moves) == ("unreadable", MOVES[:played])
    assert token in report.faults[0].message


@settings(max_examples=400)
@given(st.integers(0, 30), st.sampled_from(["iccs", "wxf", "zh-Hans"]), st.booleans(), st.data())
def test_one_corrupt_token_never_loses_or_shifts_other_moves(seed, notation, has_tags, data):
    *_, game = random_game(seed, 12)
    moves = [move_name(move) for move in game.moves]
    head, body = write_game(Record.of_moves(GAMES["xiangqi"], START, moves), notation).split("\n\n")
    tokens = body.split()[:-1]
    index = data.draw(st.integers(0, len(tokens) - 1))
    at = data.draw(st.integers(0, len(tokens[index]) - 1))
    signs = st.sampled_from(["", *"Vxq07=+-._#吗平十"])
    after = at + data.draw(st.booleans())
    tokens[index] = tokens[index][:at] + data.draw(signs) + tokens[index][after:]
    reports = check(f"{head}\n" * has_tags + data.draw(st.sampled_from(" \n")).join(tokens))
    if all(report.verdict == "valid" for report in reports):
        (report,) = reports
        corrupted = index - index // 3 - 1 if index % 3 else len(moves)
        is_said = any(note.code == "mentioned_move" for note in report.notes)
        assert len(report.moves) == len(moves) or (is_said and len(report.moves) == corrupted)
        # A typo may be another legal move, and so change what later ones mean.
        assert report.moves[:corrupted] == moves[:corrupted]


def test_a_bracket_before_the_first_move_is_not_played():
    (report,) = check("(1. P7+1) 1. C2=5")
    assert (report.moves, report.variations[0].moves) == (["h2e2"], ["c3c4"])


def test_a_piece_letter_with_a_rank_is_not_a_file():
    text = '[Variant "Xiangqi"]\n1. Ade2 Afe9 2. Af3 Ad8 3. A1e2 A10e9 *'
    assert check(text)[0].moves == ["d0e1", "f9e8", "e1f2", "e8d7", "f0e1", "d9e8"]


def test_later_moves_settle_which_piece_moved():
    start = "3k5/4a4/9/9/C8/9/9/C8/9/4K4 w "
    assert check(start + "炮九平八 将4进1 炮八进四")[0].verdict == "unreadable"
    assert check(start + "炮九平八 将4进1 炮八进六")[0].moves[0] == "a2b2"
    assert check(start + "炮九平八 将4进1 炮八退四")[0].moves[0] == "a5b5"


@pytest.mark.parametrize(
    "text",
    [
        "1. P2-5 M8.7 2. M2.3 X9-8",
        unicodedata.normalize("NFD", "1. Pháo 2 bình 5 M8.7 2. Mã 2 tiến 3 X9-8"),
        "1. P2b5 M8t7 2. M2t3 X9b8",
        "1. Pháo 2 bình 5 Mã 8 tấn 7\n2. Mã 2 tiến 3 Xe 9 bình 8",
    ],
)
def test_vietnamese(text):
    (report,) = check(text)
    assert (report.verdict, report.moves) == ("valid", MOVES)


@pytest.mark.parametrize(
    "moves", [MOVES, " ".join(MOVES), [{"from": move[:2], "to": move[2:]} for move in MOVES]]
)
def test_json_gives_its_moves_and_not_those_in_its_comment(moves):
    (report,) = check(json.dumps({"comment": "c3c4 g6g5", "fen": START, "moves": moves}))
    assert (report.verdict, report.moves) == ("valid", MOVES)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"fen": ENDING, "moves": [[0, 0, 0, 1]]}),
        json.dumps({"fen": ENDING, "played": [{"from": 81, "to": 72}]}),
        json.dumps({"fen": START, "moves": "h2e2 h9g7 1-0 h0g2"}),
        f'<game><fen>{ENDING}</fen><move from="81" to="72"/></game>',
    ],
)
def test_moves_in_an_unknown_form_are_refused_and_not_dropped(text):
    (report,) = check(text)
    assert report.verdict == "unreadable"
    assert "does not read" in report.faults[0].message


@pytest.mark.parametrize(
    "text",
    ["1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", '[White "a"]\n[Black "b"]\n\n1. d4 Nf6 2. c4 e6 3. Nc3 *'],
)
def test_western_chess_is_called_that(text):
    (report,) = check(text)
    assert (report.verdict, "Western chess" in report.faults[0].message) == ("unreadable", True)


def test_an_archive_is_not_read_as_text():
    archive = BytesIO()
    with zipfile.ZipFile(archive, "w") as stored:
        stored.writestr("game.fen", START)
    assert "archive" in check(archive.getvalue())[0].faults[0].message
    assert "neither text" in check(Random(1).randbytes(5000))[0].faults[0].message


def test_a_named_encoding_outranks_the_guess():
    data = '[Event "棋"]\n1. h2e2'.encode("big5")
    titles = [check(data, encoding=name)[0].title for name in ("Big5", "GBK")]
    assert titles == ["棋", "棋".encode("big5").decode("gbk")]


@pytest.mark.parametrize(
    "text", ["1. C2=5 H8+7 2. -- H2+3", "1. C2=5 -- 2. H2+3 H8+7 3. R1=2", "1. C2=5 H8+7 3. H2+3"]
)
def test_a_missing_move_does_not_swap_the_sides(text):
    assert check(text)[0].verdict == "unreadable"


@pytest.mark.parametrize(
    "comment", ["as in Piskvork 15x15", "a <step> x", "see (;B[hh])", '"moves": ["c3c4"]']
)
def test_another_formats_sign_in_a_comment_is_only_a_comment(comment):
    (report,) = check(f'[FEN "{START}"]\n1. h2e2 {{{comment}}} h9g7 2. h0g2 i9h9')
    assert (report.verdict, report.moves, report.comments[0].text) == ("valid", MOVES, comment)


def test_no_reader_takes_its_neighbours():
    line = json.dumps({"title": "\ud800", "comment": "try c3c4 g6g5", "fen": START, "pv": "h2e2"})
    sgf, psq = "(;GM[4];B[hh])", "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1"
    parts = [sgf, "XO./.X./..O", sgf, f"```json\n{line}\n{line}\n```", psq, "1. C2=5 (1. P7+1)"]
    reports = check("\n\n".join([*parts, "1. P7+1"]))
    assert " ".join(report.format for report in reports) == "sgf rows sgf fen fen psq moves moves"
    assert (reports[3].moves, reports[3].title) == (["h2e2"], "?")


def test_comments_in_brackets_and_after_the_result_are_kept():
    (report,) = check("1. h2e2 ({a} (1. b2e2)) h9g7 1-0 {resigns}")
    assert [comment.text for comment in report.comments] == ["a", "resigns"]
    assert [(each.ply, each.moves) for each in report.variations] == [(1, ["b2e2"])]


@pytest.mark.parametrize(
    "text",
    [
        "1. 炮二平五 马8进7\n2. 兵三进一也很常见。\n2. 马二进三 车9平8",
        "1. 炮二平五 中炮，最常见的开局 马8进7 2. 马二进三 车9平8",
        "| 回合 | 红 | 黑 |\n|---|---|---|\n| 1 | 炮二平五 | 马8进7 |\n| 2 | 马二进三 | 车9平8 |",
        "1,C2=5,H8+7\n2,H2+3,R9=8",
        '"1","C2=5","H8+7","usual"\n"2","H2+3","R9=8",""',
        "1.0, C2=5, H8+7\n2.0, H2+3, R9=8",
        "(1) 炮二平五 马8进7\n(2) 马二进三 车9平8",
    ],
)
def test_other_layouts(text):
    (report,) = check(text)
    assert (report.verdict, report.moves) == ("valid", MOVES)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1. C2=5 H8+7    3. R1=2 H2+3\n2. H2+3 R9=8", "in columns"),
        (f'{{"fen": "{START}", "moves": ["h2e2", "h9g7",]}}', "JSON is damaged"),
        ("红：炮二平五 马二进三\n黑：马8进7 车9平8", "row of their own"),
        ("Black: h8 h9 g8\nWhite: i9 h10 i8", "row of their own"),
    ],
)
def test_a_layout_that_is_not_read_is_named(text, said):
    (report,) = check(text)
    assert said in report.faults[0].message


@pytest.mark.parametrize(
    ("text", "lengths"),
    [
        ("第一局\n炮二平五 马8进7\n第二局\n兵七进一 卒7进1", [2, 2]),
        ("第一局：炮二平五 马8进7 红胜\n第二局：兵七进一 卒7进1 和", [2, 2]),
        ("C2=5 H8+7 H2+3 R9=8\n\nR1=2 H2+3 P7+1 P7+1", [8]),
        ("C2=5 H8+7 H2+3 R9=8\n\nP7+1 P7+1", [4, 2]),
    ],
)
def test_where_lists_without_numbers_part(text, lengths):
    assert [len(report.moves) for report in check(text)] == lengths


def test_a_result_in_words_is_exported():
    (record,) = read_records("1. 炮二平五 马8进7\n红先负", Options())
    assert record.tags["Result"] == "0-1"


@pytest.mark.parametrize(
    "quoted",
    [
        "[DhtmlXQ][DhtmlXQ_movelist]7747[/DhtmlXQ_movelist][/DhtmlXQ]",
        "<ChineseChessRecord>",
        "x" * 3000 + " (;GM[4]SZ[15];B[hh])",
        "see\nPiskvorky 20x20, 11:11, 0\n10,10,0",
    ],
    ids=["dhtmlxq", "cbf", "sgf", "psq"],
)
def test_a_comment_may_quote_another_format(quoted):
    game = f'[Game "Chinese Chess"]\n1. h2e2 {{{quoted}}} h9g7 *'
    first, second = check(f"{game}\n\n[DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]")
    assert (first.moves, first.comments[0].text, second.moves) == (MOVES[:2], quoted, MOVES[:1])


DHTMLXQ = (
    "[DhtmlXQ_comment0]\n1. aim {high[/DhtmlXQ_comment0][DhtmlXQ_movelist]7747[/DhtmlXQ_movelist]"
)


@pytest.mark.parametrize(
    ("text", "formats"),
    [
        (
            "1. h2e2\n\nPiskvorky 15x15, 11:11, 0\n8,8,0\n-1\n\n1. h2e2 {x}",
            ["moves", "psq", "moves"],
        ),
        (DHTMLXQ, ["dhtmlxq"]),
        (f"function show() {{ ubb = '[DhtmlXQ]{DHTMLXQ}[/DhtmlXQ]' }}", ["dhtmlxq"]),
        ("Game: h2e2 {(;GM[4]SZ[15];B[hh])} h9g7", ["moves"]),
        ("{(;GM[4]SZ[15];B[hh])} 1. h2e2", ["moves"]),
    ],
)
def test_only_a_games_own_comments_hide_another_format(text, formats):
    assert [report.format for report in check(text) if report.moves] == formats


def test_a_move_is_not_played_for_the_side_that_its_label_does_not_name():
    (report,) = check("Black: H8+7\nRed: C2=5\nBlack: P7+1")
    assert (report.verdict, report.faults[0].ply) == ("impossible", 2)


@pytest.mark.parametrize(
    ("caption", "title"),
    [
        ("第三课\n红方：王小明　黑方：李老师", "第三课"),
        ("Red: 王小明\nBlack: 李老师\n", "王小明 – 李老师"),
        ("标题: 第三课\n红方: 王小明, 黑方: 李老师\n着法:", "第三课"),
    ],
)
def test_a_title_and_the_players_above_a_game_are_kept(caption, title):
    (report,) = check(f"{caption}\n1. 炮二平五 马8进7")
    assert (report.title, report.tags["Red"], report.tags["Black"]) == (title, "王小明", "李老师")


@pytest.mark.parametrize("words", ["Who wins?\n", "Please look:\n", "What is wrong with "])
def test_a_sentence_is_no_title_for_a_lone_game(words):
    assert check(f"{words}1. h2e2 h9g7")[0].title == ""


def test_numbers_that_go_back_without_end_are_refused():
    (report,) = check("\n2. C2=5 " * 3000)
    assert [fault.code for fault in report.faults] == ["too_large"]
