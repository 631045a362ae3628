import pytest

from webapp.checker import check

MOVES = ["7,7", "6,6", "8,6", "6,8"]


@pytest.mark.parametrize(
    ("format_", "text"),
    [
        ("gomoku", "h8g9g7i9"),
        ("gomoku", "黑h8 白g9\n黑g7 白i9"),
        ("gomoku", "h8 → g9 → g7 → i9"),
        ("gomoku", "1. H8 G9 2. G7 I9"),
        ("gomoku", '[Site "PlayOK"]\n[GameType "61,15"]\n\n1. h8 g9 2. g7 white 3. -- i9 *'),
        ("sgf", "(;GM[4]SZ[15];B[hh];W[gg];B[gi];W[ig])"),
        ("psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n7,7,12\n7,9,0\n9,7,5\na.exe\nb.exe\n-1\n"),
    ],
)
def test_one_game_in_every_format(format_, text):
    (report,) = check(text)
    assert (report.format, report.verdict, report.k, report.moves) == (format_, "valid", 5, MOVES)


@pytest.mark.parametrize(
    "text",
    ["(;GM[4];B[hh](;W[gg];B[gi])(;W[hg]C[direct]))", "1. h8 g9 (1... h9 {direct}) 2. g7"],
)
def test_variations(text):
    (report,) = check(text)
    (variation,) = report.variations
    assert (report.moves, variation.ply, variation.moves) == (MOVES[:3], 2, ["6,7"])
    assert variation.comments[0].text == "direct"


def test_a_game_that_opens_off_centre_stays_in_its_list():
    reports = check("h8 g9 g7 i9\nc3 d4 d3 e3\nh8 h9 i9 j10")
    assert [report.moves[0] for report in reports] == ["7,7", "12,2", "7,7"]


def test_a_caption_gives_the_size():
    (report,) = check("Gomoku, 20x20\nj10 k11 t20")
    assert (report.position.count("/"), report.moves[-1]) == (19, "0,19")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("(;GM[1]SZ[19]KM[6.5];B[pd];W[dp])", "of Go"),
        ("(;GM[1]SZ[19];B[pd];W[dp])", "of Go"),
        ("(;GM[4];B[hh];B[gg])", "turn"),
        ("(;GM[4];B[hh", "damaged"),
        ("Piskvorky 15x20, 11:11, 0\n8,8,0", "square"),
    ],
)
def test_what_is_not_such_a_game_is_refused(text, said):
    (report,) = check(text)
    assert said in report.faults[0].message
