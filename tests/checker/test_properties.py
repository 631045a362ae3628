import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.xiangqi import LOOSE, MANY_PAWNS, random_game
from webapp.checker import check, solve, study
from webapp.formats.pictures import draw
from webapp.formats.tictactoe.record import write_record
from webapp.formats.xiangqi.writer import write_pgn
from webapp.games.tictactoe.game import Game
from webapp.games.tictactoe.grid import Grid
from webapp.games.xiangqi.fen import START, Layout
from webapp.games.xiangqi.geometry import move_name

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
    ],
]
WORDS = st.text('ab 1.,;"\\[](){<&>炮二平五，“/', min_size=1, max_size=20).map(
    lambda s: " ".join(s.split())
)


@settings(max_examples=1500)
@given(st.binary() | st.text() | st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join))
def test_nothing_makes_check_raise(data):
    reports = check(data)
    assert reports
    assert all((report.verdict == "valid") == (not report.faults) for report in reports)


@given(st.binary(min_size=1030, max_size=1100), st.integers(0, 20))
def test_no_xqf_makes_check_raise(body, version):
    assert check(b"XQ" + bytes([version, 0]) + body)[0].format == "xqf"


@given(
    st.integers(),
    st.sampled_from([START, LOOSE, MANY_PAWNS]),
    st.sampled_from(["iccs", "wxf", "zh-Hans", "zh-Hant"]),
    st.data(),
)
def test_pgn_round_trips(seed, start, notation, data):
    *_, game = random_game(seed, data.draw(st.integers(0, 40)), start)
    comments = data.draw(
        st.dictionaries(st.integers(0, len(game.moves)), WORDS.filter(bool), max_size=3)
    )
    name = data.draw(WORDS)
    (report,) = check(write_pgn(game.layout, game.moves, {"Red": name}, comments, notation))
    assert (report.position, report.moves) == (game.fen, [move_name(move) for move in game.moves])
    assert ({c.ply: c.text for c in report.comments}, report.tags["Red"]) == (comments, name)


@given(
    st.lists(st.sampled_from([0] * 20 + [*range(1, 8), *range(9, 16)]), min_size=88, max_size=88),
    st.integers(0, 1),
)
def test_any_arrangement_round_trips_as_fen_and_as_picture(points, side):
    fen = Layout((1, *points, 9), side, 7, 9).fen
    (report,) = check(fen)
    assert report.position == fen
    assert check(draw(report, "en", standalone=True))[0].position == fen


@settings(max_examples=30)
@given(st.integers(), st.sampled_from(["\n", "\r\n", "\n\n", " ; a title\n", ",\n"]))
def test_a_list_of_fens_round_trips(seed, separator):
    fens = [game.fen for game in random_game(seed, 40)]
    assert [report.position for report in check(separator.join(fens))] == fens


@given(st.integers(2, 9), st.data())
def test_tic_tac_toe_round_trips(size, data):
    start = Grid.empty(size, data.draw(st.integers(2, size)))
    game, moves, name = Game(start), [], data.draw(WORDS)
    for cell in data.draw(st.lists(st.integers(0, size * size - 1), unique=True, min_size=1)):
        if not game.outcome().over:
            moves.append(start.name(cell))
            game.push(moves[-1])
    (report,) = check(write_record(start, moves, {"X": name}))
    assert (report.moves, report.k, report.tags["X"]) == (moves, start.k, name)
    (board,) = check(game.position, k=start.k)
    for text in (study.write(board, as_file=True), draw(board, "en", standalone=True)):
        assert [(each.position, each.k) for each in check(text)] == [(game.position, start.k)]


@given(st.integers(2, 20), st.integers(2, 20), st.randoms())
def test_the_capture_puzzle_round_trips(height, width, random):
    cells = ["J", "j", ".", *random.choices("......PCBpcb", k=height * width - 3)]
    random.shuffle(cells)
    position = "/".join("".join(cells[i : i + width]) for i in range(0, len(cells), width))
    (report,) = check(position)
    for text in (study.write(report), draw(report, "en", standalone=True)):
        assert [each.position for each in check(text)] == [position]


@pytest.mark.parametrize(
    "make",
    [
        lambda: " " * (16 * 1024 * 1024 + 1),
        lambda: "XO/..\n" * 20_001,
        lambda: "h2e2 " * 10_001,
        lambda: ("X" + "." * 100 + "\n") * 101,
        lambda: "Jj" + "." * 999,
    ],
)
def test_past_a_limit_it_is_too_large(make):
    assert [fault.code for report in check(make()) for fault in report.faults] == ["too_large"]


def test_big_inputs_inside_the_limits():
    puzzle = "\n".join(["C" + "." * 998 + "j", *["." * 1000] * 998, "J" + "." * 999])
    assert check(puzzle)[0].winning_moves == ["0,0-0,999"]
    assert len(check('[Red "a"]\n1. C2=5 H8+7 2. H2+3 *\n' * 1000)) == 1000


@pytest.mark.parametrize("options", [{"game": "go"}, {"k": 1}, {"language": "tlh"}])
def test_a_bad_option_is_the_callers_error(options):
    with pytest.raises(ValueError, match="must be"):
        check("XO/..", **options)


def test_solving_what_cannot_be_solved_or_is_over():
    solutions = solve("XXX/OOO/...\nXXX/OO./...\nXOX/XOO/OXX\n\nJ.\nCj", seconds=5)
    assert [each.value for each in solutions] == [None, "loss", "draw", "win"]
    assert solutions[0].faults[0].code == "both_won"
