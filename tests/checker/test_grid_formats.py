import json
import textwrap
from random import Random

import pytest

from webapp.checker import check

BOARD = "OX./.XX/O.O"
CALLS = '["TicTacToe","move","move","move"]\n[[2],[0,0,1],[1,0,2],[0,1,1]]'


@pytest.mark.parametrize(
    "text",
    [
        "OX.\n.XX\nO.O",
        "ox_\n_xx\no_o",
        "0X-\n-XX\n0-0",
        "OX\n XX\nO O",
        "O X\n  X X\nO   O",
        "⭕❌⬜\n⬜❌❌\n⭕⬜⭕",
        "ＯＸ．／．ＸＸ／Ｏ．Ｏ",
        "Can X win OX./.XX/O.O.",
        "第三局\n```text\nO X .\n. X X\nO . O\n```\n谁赢？",
        "> OX.\n> .XX\n> O.O",
        "OX.\n\n.XX\n\nO.O",
        " O | X |\n---+---+---\n   | X | X\n---+---+---\n O |   | O",
        " O | X | 3\n-----------\n 4 | X | X\n-----------\n O | 8 | O",
        "_O_|_X_|___\n___|_X_|_X_\n O |   | O ",
        "| O | **X** | |\n|-|:-:|--|\n| | X | X |\n| O | | O |",
        "  a b c\n3 O X .\n2 . X X\n1 O . O",
        "O\tX\n\tX\tX\nO\t\tO",
        "O,X,,first try\n,X,X,\n\nO,,O,",
        "o,x,b,b,x,x,o,b,o,false",
        "o,x,b,b,x,x,o,b,o,false,",
        'board = ["OX ", " XX", "O O"]',
        "{{'O','X',' '},{' ','X','X'},{'O',' ','O'}}",
        "[[2,1,0],[0,1,1],[2,0,2]]",
        '// saved 2026-01-02\n{"board": [["O","X",null],[null,"X","X"],["O",null,"O"]]}',
    ],
)
def test_tic_tac_toe_as_people_type_it(text):
    (report,) = check(text)
    assert (report.position, report.winning_moves, report.returns) == (
        BOARD,
        ["1,0", "2,1"],
        "true",
    )


@pytest.mark.parametrize(
    "text",
    [
        "J..\nPbj\n...",
        "J../Pbj/...",
        "3 3\nJ . .\nP b j\n. . .",
        "J,.,.\nP,b,j\n\n.,.,.\n,,",
        "J\t\t\nP\tb\tj\n\t\t",
        '["J..", " Pbj", "..."]',
        "Is J../Pbj/... happy?",
    ],
)
def test_the_capture_puzzle(text):
    (report,) = check(text)
    assert (report.position, report.answer, report.winning_moves) == (
        "J../Pbj/...",
        "Happy",
        ["1,0-1,2"],
    )


@pytest.mark.parametrize(
    "text", [CALLS, "t = TicTacToe(2)\nt.move(0,0,1); t.move(1,0,2); t.move(0,1,1)"]
)
def test_calls_are_answered_in_their_own_form(text):
    (report,) = check(text)
    assert (report.returns, report.winner, report.moves) == (
        "[null,-1,-1,1]",
        "x",
        ["0,0", "1,0", "0,1"],
    )


def test_a_call_out_of_turn_is_illegal_but_still_answered():
    (report,) = check(CALLS.replace("[1,0,2]", "[1,0,1]"))
    assert (report.faults[0].ply, report.returns) == (2, "[null,-1,1]")


@pytest.mark.parametrize(
    ("text", "code", "said"),
    [
        ("Title\nOX.\n.XXO\nO.O", "malformed", "Line 3: Row 2 has 4 cells"),
        ("OX.\n.Q.\nO.O", "malformed", "Line 2: Row 2 has “Q”"),
        ("OX../.XX./O.O.", "malformed", "must be square"),
        ('["OX ", " XX", "O', "malformed", "cut short"),
        ("J..\nC.\n..j", "malformed", "Line 2: Row 2 has 2 cells"),
        (CALLS.replace(',"move"]', "]"), "malformed", "2 calls of move, but 3"),
        ("OX\n X", "ambiguous", "blank row"),
        ("O O\nX X", "ambiguous", "blank row"),
        ("```\n```", "empty", "nothing"),
        ("\nxoxo, see you", "unrecognised", "Line 2"),
    ],
)
def test_the_unreadable_names_its_line_and_cause(text, code, said):
    ((fault,),) = (report.faults for report in check(text))
    assert fault.code == code
    assert said in fault.message


def test_each_reading_offered_is_plain():
    readings = check("OX\n X")[0].readings
    assert [check(each.text)[0].position for each in readings] == [
        "OX/.X",
        "OX./.X./...",
        ".../OX./.X.",
    ]


def test_the_run_length_is_assumed_aloud_on_a_big_board():
    text = "XXXXX./OOOO../" + "/".join(["." * 6] * 4)
    assert [note.code for note in check(text)[0].notes] == ["k_assumed"]
    assert (check(text, k=5)[0].winner, check(text, k=5)[0].notes) == ("x", [])
    assert check(text, k=7)[0].verdict == "unreadable"


def test_many_boards_of_several_games_keep_their_order_and_titles():
    text = "One\nXO.\n...\n...\n\nTwo: 3k5/9/9/9/9/9/9/9/9/R3K4 b\n\nThree\nJ.\n.j\n\nXX/OO"
    assert [(report.title, report.game) for report in check(text)] == [
        ("One", "tictactoe"),
        ("Two", "xiangqi"),
        ("Three", "capture"),
        ("", "tictactoe"),
    ]


def test_a_gomoku_diagram_with_its_caption():
    (report,) = check("五子棋\n┌┬┬┬┬┐\n●●●●●┤\n○○○○┼┤\n├┼┼┼┼┤\n├┼┼┼┼┤\n└┴┴┴┴┘")
    assert (report.k, report.winner) == (5, "x")


STYLES = {
    "spaces": lambda rows: "\n".join(rows).replace(".", " "),
    "hyphens": lambda rows: "\n".join(map(" ".join, rows)).replace(".", "-"),
    "zeros": lambda rows: "/".join(rows).replace("O", "0"),
    "sheet": lambda rows: "\r\n".join(map("\t".join, rows)).replace(".", ""),
    "bars": lambda rows: "\n".join(map("|".join, rows)).replace(".", " "),
    "markdown": lambda rows: "\n".join(
        f"|{'|'.join(row)}|" for row in ["." * len(rows), "-" * len(rows), *rows]
    ).replace(".", " "),
    "quoted array": lambda rows: textwrap.indent(json.dumps(rows, indent=1), "> ").replace(
        ".", " "
    ),
}


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_any_board_in_a_style_reads_back_even_twice_over(style):
    random = Random(0)
    for size in [3] * 150 + [4, 5, 9] * 10:
        cells = list(("XO" * 41)[: random.randint(1, size * size)].ljust(size * size, "."))
        random.shuffle(cells)
        rows = textwrap.wrap("".join(cells), size)
        reports = check(f"{style(rows)}\n\nAgain\n{style(rows)}")
        assert [report.position for report in reports] == ["/".join(rows)] * 2, style(rows)


@pytest.mark.parametrize("black", "#*B")
def test_a_sign_that_is_often_a_blank_may_be_the_other_player(black):
    (report,) = check("XX...\nOO...\n.....\n.....\n.....".replace("X", black))
    assert report.position.startswith("XX.../OO...")


def test_an_empty_markdown_header_is_no_row_of_a_puzzle():
    (report,) = check("| | | |\n|---|---|---|\n|J| | |\n| | | |\n|C| |j|")
    assert report.position == "J../.../C.j"
