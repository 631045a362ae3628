from urllib.parse import quote

import pytest

from webapp.checker import check

ROWS = "3k5/4a4/9/9/9/9/9/2N6/9/R3K4"
MOVES = ["h2e2", "h9g7", "h0g2"]
EMPTY_RANK = "├┼┼┼┼┼┼┼┤\n"


def diagram(general, advisor, horse, chariot, red_general):
    ranks = [f"┌┬┬{general}┬┬┬┬┐\n", f"├┼┼┼{advisor}┼┼┼┤\n", EMPTY_RANK * 5, f"├┼{horse}┼┼┼┼┼┤\n"]
    return "".join([*ranks, EMPTY_RANK, f"{chariot}┴┴┴{red_general}┴┴┴┘\n"])


@pytest.mark.parametrize(
    "text",
    [
        f"{ROWS} b - - 0 1",
        f"{ROWS.replace('N', 'H')}[] B 0 0",
        f"{ROWS} b ; 第一局 (1/2)",
        f"{ROWS[:14]}\n{ROWS[14:]}\nb",
        f"黑先，怎么走？{ROWS}",
        f"We reached “{ROWS} b”, and then d9e9 seemed best.",
        f'{{"fen": "{ROWS} b"}}'.replace("/", "\\/"),
        f"position fen {ROWS} b\ngo depth 9\nbestmove d9e9 ponder a0a1",
        f"[this](https://example.org/analysis/xiangqi/{ROWS}_b_-_-_0_1).",
        f"https://example.org/?x=1&fen={quote(ROWS + ' b', safe='')}&y=2",
        f"http://example.org/check?text={quote(ROWS + ' b')}",
        f"[DhtmlXQ][DhtmlXQ_fen]{ROWS} b[/DhtmlXQ_fen][/DhtmlXQ]",
        "黑方 走棋方\n" + diagram("[将]", "[士]", "(马)", "(车)", "(帅)"),
        diagram("將", "士", "傌", "俥", "帥") + "黑先",
    ],
)
def test_a_position_in_any_dress(text):
    (report,) = check(text)
    assert (report.verdict, report.position) == ("valid", f"{ROWS} b - - 0 1")


def test_a_first_row_that_looks_like_a_move():
    assert check("c4a3/4k4/9/9/9/9/9/9/9/3K5 w")[0].position.startswith("c4a3/")


@pytest.mark.parametrize(
    "text",
    [
        "1. 炮二平五 马８进７\n2. 马二进三",
        "炮二平五馬8進7傌二進三",
        "第1局 炮二平五开局\n1、炮二平五，马８进７；2、马二进三 红胜 如改走车一平二则和",
        "1.C2.5!? h8+7 $1 2.H2+3",
        "H2-E2 H9-G7 H0-G2",
        "1. h2e2 2. h9g7 3. h0g2",
        "h2e2h9g7h0g2",
        "position startpos moves h3e3 h10g8 h1g3",
        '[White "a"]\n[Variant "xiangqi"]\n1. Che2 Hg7 (1... Hc7 {or (so} (1... e5)) 2. Hg2 *',
        "FORMAT WXF\nRED a ; 1200 ;;\nRESULT 1-0\nSTART{\n1. C2.5 h8+7 2. H2+3 }END",
        "<h3>v3.1</h3>[DhtmlXQ][DhtmlXQ_movelist]774770627967[/DhtmlXQ_time][/DhtmlXQ]",
    ],
)
def test_a_game_in_any_notation(text):
    (report,) = check(text)
    assert (report.verdict, report.moves) == ("valid", MOVES)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "gb18030", "big5"])
def test_encodings_keep_comments_as_written(encoding):
    text = (
        '[Event "比賽"]\r\n{序}1. 炮二平五 {中炮，好！} 1. 馬８進７ 2. 馬二進三 (2. 兵七進一) *\r\n'
    )
    (report,) = check(text.encode(encoding))
    assert (report.title, report.moves) == ("比賽", MOVES)
    assert [(c.ply, c.text) for c in report.comments] == [(0, "序"), (1, "中炮，好！")]
    assert [each.moves for each in report.variations] == [["c3c4"]]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"\n{ROWS.replace('2N6', '2N5')} w", "Line 2: Row 8 has 8 points"),
        (f"{ROWS}/9 w", "this has 11"),
        (f"{ROWS.replace('N', 'Q')} w", "“Q”"),
        (f"{ROWS} z - - 0 1", "side to move is “z”"),
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", "Western chess"),
        ("1. 炮二平五 马８进７\n2. 马二进 车９平８", "Line 2: “马二进” is not a move"),
        ("1. 炮二平五 马8进7\n2. 马二进三\n3. 马八进七", "Line 3: Move 2 has only one"),
        ("1. 炮二平五 {note", "never closed"),
        ("[DhtmlXQ_movelist]774[/DhtmlXQ_movelist]", "four digits"),
        (diagram("[将]", "[士]", "(马)", "(车)", "(帅)").replace(EMPTY_RANK, "", 1), "9 ranks"),
    ],
)
def test_damage_is_named(text, said):
    ((fault,),) = (report.faults for report in check(text))
    assert fault.code == "malformed"
    assert said in fault.message


@pytest.mark.parametrize(
    ("text", "verdict", "count"),
    [
        (diagram("将", "士", "马", "车", "帅"), "unreadable", 2),
        ("3k5/4a4/9/9/C8/9/9/C8/9/4K4 w 炮九平八 将４平５", "unreadable", 2),
        ("3k5/4a4/9/9/R8/N8/C8/9/9/4K4 w moves a5b5", "valid", 0),
        ("3k5/4a4/9/9/R8/C8/9/9/9/4K4 w moves a5b5", "valid", 1),
        (ROWS, "valid", 1),
    ],
)
def test_doubt_is_said_and_its_readings_offered(text, verdict, count):
    (report,) = check(text)
    assert (report.verdict, len(report.readings)) == (verdict, count)
    positions = {check(reading.text)[0].position for reading in report.readings}
    assert len(positions - {None, report.position}) == count


def test_an_illegal_move_is_numbered_quoted_and_explained():
    (report,) = check("1. 炮二平五 马８进７ 2. 炮五平三 马２进４ 3. 车一进一")
    assert (report.faults[0].ply, len(report.moves)) == (4, 3)
    assert report.faults[0].message == (
        "Black's move 2 (马２进４, ply 4) is illegal. The horse's leg is blocked at c9."
    )


def test_several_games_in_one_input():
    text = '[Event "a"]\n1. C2=5 *\n[Event "b"]\n1. P7+1 P7+1\n\n1. E3+5 C8=5 2. H2+3'
    assert [(report.title, len(report.moves)) for report in check(text)] == [
        ("a", 1),
        ("b", 2),
        ("", 3),
    ]


def test_a_variation_under_a_heading_is_not_played():
    (report,) = check("1. 炮二平五 马8进7\n2. 马二进三 车9平8\n变着：\n2. 兵七进一 卒7进1")
    assert len(report.moves) == 4
    assert [(each.ply, each.moves) for each in report.variations] == [(3, ["c3c4", "g6g5"])]


def test_reds_numerals_in_blacks_turn_are_pointed_out():
    assert [note.code for note in check("1. 炮二平五\n2. 马二进三")[0].notes] == [
        "numbering",
        "numerals",
    ]


def test_a_caption_belongs_to_its_own_position():
    reports = check(f"{ROWS}\n轮到黑棋\n\n{ROWS}\n红先\n\n{ROWS} w 黑先")
    assert [(report.to_move, report.title, report.notes[0].code) for report in reports] == [
        ("black", "", "side_from_words"),
        ("red", "", "side_from_words"),
        ("red", "", "caption_differs"),
    ]
