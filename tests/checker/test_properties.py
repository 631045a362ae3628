import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.xiangqi import random_game
from webapp.checker import check, solve
from webapp.checker.exporting import as_picture, as_text
from webapp.formats.pgn import write_game
from webapp.games.drawing import View
from webapp.games.tictactoe.grid import Grid
from webapp.games.tictactoe.play import GridPlay
from webapp.games.xiangqi.fen import START, Layout
from webapp.paste.options import Options
from webapp.paste.reading import WholeInput

SCRAPS = [
    *"XO./|,;[]{}()\"' \t\n-+0123456789JjC车炮平进前将┼─",
    *[
        "1. ",
        "h2e2 ",
        "C2=5 ",
        "炮二平五",
        "moves ",
        "startpos",
        START,
        '[FEN "',
        '[Red "a"]',
        "1-0",
    ],
    *["[DhtmlXQ_binit]", "[DhtmlXQ_movelist]", "7747", '["TicTacToe"', "[[3],[0,0,1]]", "START{"],
    *[
        '[Game "Tic-tac-toe"]',
        "https://a.b/?fen=",
        "XO.\n",
        "J.j\n",
        "├┼┼┼┼┼┼┼┤\n",
        "%2F",
        "\ue000",
        "(;GM[4];B[hh]",
        "Piskvork 15x15\n",
        "<n m=",
        "h8 ",
        "P2-5 ",
        '{"fen": "',
    ],
]


@settings(max_examples=1500)
@given(st.binary() | st.text() | st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join))
def test_nothing_makes_check_raise(data):
    reports = check(data)
    assert reports
    assert all((report.verdict == "valid") == (not report.faults) for report in reports)


@given(st.binary(min_size=1030, max_size=1100), st.integers(0, 20))
def test_no_xqf_makes_check_raise(body, version):
    assert check(b"XQ" + bytes([version, 0]) + body)[0].format == "xqf"


def read(text, k=None):
    return WholeInput(text, Options(k=k))[0]


def picture(text, k=None):
    return as_picture(read(text, k), "en", View(), as_file=True)


@given(
    st.lists(st.sampled_from([0] * 20 + [*range(1, 8), *range(9, 16)]), min_size=88, max_size=88),
    st.integers(0, 1),
)
def test_any_arrangement_round_trips_as_fen_and_as_picture(points, side):
    fen = Layout((1, *points, 9), side, 7, 9).fen
    (report,) = check(fen)
    assert report.position == fen
    assert check(picture(fen))[0].position == fen


@settings(max_examples=30)
@given(st.integers(), st.sampled_from(["\n", "\r\n", "\n\n", " ; a title\n", ",\n"]))
def test_a_list_of_fens_round_trips(seed, separator):
    fens = [game.fen for game in random_game(seed, 40)]
    assert [report.position for report in check(separator.join(fens))] == fens


@given(st.integers(2, 9), st.data())
def test_tic_tac_toe_round_trips(size, data):
    start = Grid.empty(size, data.draw(st.integers(2, size)))
    game = GridPlay(start)
    for cell in data.draw(st.lists(st.integers(0, size * size - 1), unique=True, min_size=1)):
        if not game.outcome().over:
            game.push(start.name(cell))
    record = read(game.position, start.k)
    for text in (write_game(record), picture(game.position, start.k)):
        assert [(each.position, each.k) for each in check(text)] == [(game.position, start.k)]


@given(st.integers(2, 20), st.integers(2, 20), st.randoms())
def test_the_capture_puzzle_round_trips(height, width, random):
    cells = ["J", "j", ".", *random.choices("......PCBpcb", k=height * width - 3)]
    random.shuffle(cells)
    position = "/".join("".join(cells[i : i + width]) for i in range(0, len(cells), width))
    for text in (as_text(read(position)), picture(position)):
        assert [each.position for each in check(text)] == [position]


@pytest.mark.parametrize(
    "make",
    [
        lambda: " " * (16 * 1024 * 1024 + 1),
        lambda: "XO/..\n" * 20_001,
        lambda: "h2e2 " * 10_001,
        lambda: ("X" + "." * 100 + "\n") * 101,
        lambda: "Jj" + "." * 999,
        lambda: "9/" * 5000,
        lambda: "0\n\n1,1 " * 5000,
    ],
)
def test_past_a_limit_it_is_too_large(make):
    assert [fault.code for report in check(make()) for fault in report.faults] == ["too_large"]


def test_big_inputs_inside_the_limits():
    puzzle = "\n".join(["C" + "." * 998 + "j", *["." * 1000] * 998, "J" + "." * 999])
    assert check(puzzle)[0].winning_moves == ["0,0-0,999"]
    assert len(check('[Red "a"]\n1. C2=5 H8+7 2. H2+3 *\n' * 1000)) == 1000


@pytest.mark.parametrize(
    "options", [{"game": "go"}, {"k": 1}, {"language": "tlh"}, {"encoding": "rot13"}]
)
def test_a_bad_option_is_the_callers_error(options):
    with pytest.raises(ValueError, match="must be"):
        check("XO/..", **options)


def test_solving_what_cannot_be_solved_or_is_over():
    solutions = solve("XXX/OOO/...\nXXX/OO./...\nXOX/XOO/OXX\n\nJ.\nCj", seconds=5)
    assert [each.value for each in solutions] == [None, "loss", "draw", "win"]
    assert solutions[0].faults[0].code == "both_won"


def test_the_largest_move_number_can_be_played_on_and_solved():
    (solution,) = solve("3k5/9/9/9/9/9/9/9/9/R3K4 w - - 0 999999 moves a0a1 d9d8", seconds=5)
    assert solution.value == "win"


def test_an_overlong_character_reference_in_a_picture():
    svg = picture("XO./.X./..O").replace("XO.", f"&#{'9' * 5000};XO.")
    assert check(svg)[0].verdict == "unreadable"


def test_many_titled_boards_are_no_false_starts():
    assert len(check("".join(f"{n}\n\nXO.\n\n.X.\n\n..O\n\n" for n in range(2000)))) == 2000
