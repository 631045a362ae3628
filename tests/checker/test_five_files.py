import pytest

from tests.support.five import cells, rows, variant
from tools.pictures.stones import HELD_OUT, screenshot
from webapp.checker import check
from webapp.formats.five.sgf_writing import write_sgf
from webapp.paste.options import Options
from webapp.paste.reading import read_records
from webapp.records.record import Record

HEADER = b"\xffRenLib\xff\x03\x00" + b"\xff" * 10
RIF = """<?xml version="1.0"?><database>
<rules><rule id="1" name="RIF" category="1"/><rule id="7" name="Swap2" category="2"/></rules>
<players><player id="1" name="A" surname="B"/><player id="2" name="C" surname="D"/></players>
<games><game id="1" rule="1" black="1" white="2" bresult="0" alt="j8 j9 k9">
<move>h8 g9 g7</move><info>5th: i8 i7 j8</info></game>
<game id="2" rule="7" black="2" white="1" bresult="1"><move>h8</move></game></games></database>"""


@pytest.mark.parametrize(
    ("format_", "text"),
    [
        ("c5", "{[C5][甲][乙][先手胜][2024.07.29][校赛];B(H,8);W(G,9);B(G,7)MARK[1]}"),
        ("gomocup", "START 15\r\nBOARD\r\n7,7,2\r\n6,6,1\r\n6,8,2\r\nDONE\r\n"),
        ("gomocup", "  BOARD\n  7,7,2\n\n  6,6,1\n  6,8,2\n  DONE"),
        ("rif", "<game><info>j8</info><move>h8 g9 g7</move></game>"),
        ("gomoku", "see https://www.gomocalc.com/#/h8g9g7"),
        ("renlib", HEADER + bytes.fromhex("7800 6700 8740")),
    ],
)
def test_one_game_in_more_formats(format_, text):
    (report,) = check(text)
    assert (report.format, report.verdict, report.moves) == (format_, "valid", cells("h8 g9 g7"))


def test_rif_names_players_and_rules_by_id_and_plays_only_the_moves():
    first, second = check(RIF)
    assert (first.moves, first.rule, first.title) == (cells("h8 g9 g7"), "renju", "A B – C D")
    assert (first.tags["Result"], first.comments[0].text) == ("0-1", "5th: i8 i7 j8")
    assert (second.moves, second.rule) == (cells("h8"), "standard")


def test_a_board_command_in_no_order_is_a_position_with_the_engine_to_move():
    (report,) = check("BOARD\n7,7,2\n8,7,2\n6,6,1\nDONE")
    assert (report.position, report.to_move) == (rows("h8 i8", "g9"), "o")


def test_renlib_with_variations_and_comments():
    comment = "花月是必胜的开局".encode("gbk") + b"\0\0"
    body = b"\x00\x00\x78\x08" + comment + b"\x68\xc0\x69\x41\x00\x01A\0"
    (report,) = check(HEADER + body)
    assert (report.moves, report.comments[0].text) == (cells("h8 h9"), "花月是必胜的开局")
    (variation,) = report.variations
    assert (variation.moves, variation.comments[0].text) == (cells("i9"), "i9: A")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (HEADER[:12], "malformed"),
        (HEADER + bytes.fromhex("7800 6800 58"), "malformed"),
        (HEADER + bytes.fromhex("7840 1234"), "malformed"),
        ("h8 i9 h9 -- h10", "malformed"),
        ("BOARD\n7,7,1\n8,x,2\nDONE", "malformed"),
        ("{[C5][][][][][];B(H,8);W(H9)}", "malformed"),
        ('<game id="1"><move>h8 h9', "malformed"),
    ],
    ids=range(7),
)
def test_damage_is_named(data, code):
    assert [fault.code for report in check(data) for fault in report.faults] == [code]


def test_a_library_past_the_limit_is_too_large(monkeypatch):
    monkeypatch.setattr("webapp.records.written_tree.MAX_MOVES", 100)
    (report,) = check(HEADER + bytes.fromhex("78c0") * 101)
    assert [fault.code for fault in report.faults] == ["too_large"]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ('["h8i9h9h10", "h8h9h10i9"]', ["h8 i9 h9 h10", "h8 h9 h10 i9"]),
        ('["h8", "i9", "h9", "h10"]', ["h8 i9 h9 h10"]),
        ("h8 h9 h10\nh8 i9", ["h8 h9 h10", "h8 i9"]),
        ("a1 o15 h8 i9 g7", ["a1 o15 h8 i9 g7"]),
        ("b2 n14 h8", ["b2 n14 h8"]),
        ("c4d5h8i9g7", ["c4 d5 h8 i9 g7"]),
        ("h8i9h9, g7g8g9", ["h8 i9 h9", "g7 g8 g9"]),
        ('["h8 i9 h9", "h8 h9 h10"]', ["h8 i9 h9", "h8 h9 h10"]),
        ('[["h8","i9","h9"],["h8","h9","h10"]]', ["h8 i9 h9", "h8 h9 h10"]),
    ],
)
def test_lists_and_far_openings(text, games):
    assert [report.moves for report in check(text)] == [*map(cells, games)]


@pytest.mark.parametrize("codec", ["shift_jis", "euc-kr", "utf-8"])
def test_an_sgf_names_its_encoding(codec):
    name = "代表" if codec == "shift_jis" else "대표"
    declared = "shift_jis" if codec == "utf-8" else codec
    assert check(f"(;GM[4]CA[{declared}]PB[{name}];B[hh])".encode(codec))[0].tags["X"] == name


@pytest.mark.parametrize(
    "text",
    [
        "(;GM[4]RU[4]PB[甲]RE[W+]C[a \\] b];B[hh]TE[2](;W[ig]C[main];B[])(;W[hg]BM[1];B[aa]))",
        "(;GM[4]SZ[20]RU[1]AB[aa][bb][cc]PL[W];W[tt])",
        "(;GM[4];B[hh];W[hh];B[ig]C[kept])",
    ],
)
def test_an_sgf_that_is_written_reads_back(text):
    fields = [
        "start",
        "moves",
        "rule",
        "tags",
        "comments",
        "move_marks",
        "variations",
        "unplayed",
        "verdict",
    ]
    (record,) = read_records(text, Options())
    first, again = (check(each)[0] for each in (text, write_sgf(record)))
    first.tags |= {"Title": first.title} if first.title else {}
    assert [getattr(again, name) for name in fields] == [getattr(first, name) for name in fields]


@pytest.mark.parametrize("style", HELD_OUT)
def test_a_screenshot_of_stones(style):
    data, position = screenshot(HELD_OUT[style], style)
    (report,) = check(data, rule="renju")
    assert (report.format, report.position, report.rule) == ("picture", position, "renju")


def test_games_beside_a_rif_game_are_read_too():
    game = '<game id="1"><move>h8 h9 i9</move></game>'
    text = f"{game}\n(;GM[4];B[hh]C[{game}])\n{game}\n\nh8 i9 j9 k10 g7\n\nbest -> thanks"
    assert [report.format for report in check(text)] == ["rif", "sgf", "rif", "gomoku"]


def test_the_setups_of_two_branches_are_not_merged():
    (report,) = check("(;GM[4]SZ[15](;AB[hh]AW[ii])(;AB[aa]AW[bb]))")
    assert (report.position, report.notes[-1].code) == (rows("h8", "i7"), "variation_cut")


def test_an_emoji_of_several_parts_stays_whole_in_a_comment():
    words = "👩\u200d🏫 🤷\u200d♂\ufe0f"
    (report,) = check(f"(;GM[4]SZ[15];B[h\u200dh]C[{words}])")
    assert (report.moves, report.comments[0].text) == (["7,7"], words)


def test_the_tags_that_sgf_has_no_place_for_read_back_as_tags():
    tags = {"Termination": "line", "OpeningCode": "I6"}
    record = Record(variant("renju"), rows(""), tags=tags)
    (report,) = check(written := write_sgf(record))
    assert (report.tags, report.comments) == (tags, [])
    assert check(written.replace("Qipan", "Other"))[0].comments
