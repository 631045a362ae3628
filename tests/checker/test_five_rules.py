"""How a text, a file or the caller chooses the rule, and the mover."""

import pytest

from tests.support.five import cell_of, cells, rows
from webapp.checker import check, solve
from webapp.checker.exporting import as_file
from webapp.paste.options import Options
from webapp.paste.reading import read_records

DOUBLE_THREE = "f8 a1 g8 a3 h9 a5 h10 a7"
PROBLEM = rows("f8 g8 h8 a1 a3 a5", "f12 g12 h12").replace("/", "\n")


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("h8 g9 g7", "freestyle"),
        ("连珠：h8 g9 g7", "renju"),
        ("рэндзю\nh8 g9 g7", "renju"),
        ("有禁手 h8 g9 g7", "renju"),
        ("h8 g9 g7 (renju)", "renju"),
        ("无禁手：h8 g9 g7", "freestyle"),
        ("五子连珠 h8 g9 g7", "freestyle"),
        ("This is not renju: h8 g9 g7", "freestyle"),
        ("1. h8 g9 {in renju this would differ} 2. g7", "freestyle"),
        ("连珠：这一手不是禁手吗？\nh8 g9 g7", "renju"),
        ("Renju (no overlines for Black). It has no forbidden points yet.\nh8 g9 g7", "renju"),
        ("五子棋，没有禁手\nh8 g9 g7", "freestyle"),
        ("Exactly five\nh8 g9 g7", "standard"),
        ("(;GM[4]RU[Renju];B[hh])", "renju"),
        ("(;GM[4]RU[1];B[hh])", "standard"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\na.exe\nb.exe\n-1\n2,Renju", "renju"),
    ],
)
def test_the_text_chooses_the_rule_and_a_note_says_which(text, rule):
    (report,) = check(text)
    (note,) = (note for note in report.notes if note.code == "rule")
    assert (report.rule, rule.title() in note.message) == (rule, True)


def test_a_rule_holds_down_a_list_until_another_is_named():
    text = "h8 g9 g7\n\nRenju\nh8 h9 i9\nh8 i9 i7\n\nFreestyle\nh8 g7 g9"
    assert [each.rule for each in check(text)] == ["freestyle", "renju", "renju", "freestyle"]


def test_the_callers_rule_outranks_the_texts_and_implies_five_in_a_row():
    assert check("Renju: h8 g9 g7", rule="standard")[0].rule == "standard"
    assert check("a1 o15", rule="renju")[0].moves == cells("a1 o15")
    assert check(rows("h8"), rule="renju")[0].k == 5
    for options in (
        {"rule": "caro"},
        {"rule": "renju", "k": 4},
        {"rule": "renju", "game": "xiangqi"},
    ):
        with pytest.raises(ValueError, match="five in a row"):
            check("h8 g9 g7", **options)


@pytest.mark.parametrize("text", ["Caro\nh8 g9 g7", "(;GM[4]RU[8];B[hh])"])
def test_a_rule_that_is_not_applied_is_noted(text):
    assert "rule_not_applied" in [note.code for note in check(text)[0].notes]


def test_a_record_ends_on_a_forbidden_move_or_goes_on_past_it():
    before, on, past = (
        check(f"{DOUBLE_THREE} {more}", rule="renju")[0] for more in ("", "h8", "h8 a9")
    )
    assert before.forbidden == cells("h8")
    assert (on.verdict, on.winner, on.reason) == ("valid", "o", "forbidden_move")
    assert "two open threes" in on.summary[1]
    assert (past.result, past.notes[-1].code) == ("continue", "unclaimed")


@pytest.mark.parametrize(
    "text", ["h8 i9 h9 pass h10", "h8 i9 h9 (停一手) h10", "(;GM[4];B[hh];W[ig];B[hg];W[];B[hf])"]
)
@pytest.mark.parametrize("rule", ["freestyle", "renju"])
def test_a_pass_keeps_the_colours_and_is_written_back(text, rule):
    (record,) = read_records(text, Options(rule=rule, k=5))
    for (report,) in (check(text, rule=rule), check(as_file([record]))):
        assert (report.position, report.to_move) == (rows("h8 h9 h10", "i9"), "o")
        assert (report.moves[3], report.rule) == ("pass", rule)


@pytest.mark.parametrize(
    ("caption", "mover", "row"), [("五子棋 黑先", "x", 8), ("Gomoku, White to play", "o", 12)]
)
def test_a_composed_problem_is_unreachable_and_solved_for_the_side_named(caption, mover, row):
    (solution,) = solve(f"{caption}\n{PROBLEM}")
    assert [fault.code for fault in solution.faults] == ["no_last_move"]
    assert (solution.to_move, solution.win_in) == (mover, 2)
    assert cell_of(f"i{row}") in solution.keys


def test_with_no_side_named_both_are_offered():
    (report,) = check(PROBLEM, rule="renju")
    assert (report.verdict, solve(PROBLEM, k=5)[0].value) == ("impossible", None)
    offered = [solve(reading.text)[0] for reading in report.readings]
    assert [(each.to_move, each.rule, each.value) for each in offered] == [
        ("x", "renju", "win"),
        ("o", "renju", "win"),
    ]


@pytest.mark.parametrize(
    "caption", ["Gomoku: Black moves first. And White?", "五子棋，黑棋下了 i7"]
)
def test_words_about_earlier_moves_name_no_mover(caption):
    (report,) = check(f"{caption}\n" + rows("h8 i7", "h9").replace("/", "\n"))
    assert (report.verdict, report.to_move) == ("valid", "o")


@pytest.mark.parametrize("size", [15, 21])
def test_the_named_mover_is_solved_for_on_any_board(size):
    problem = f"(;GM[4]SZ[{size}]AB[hh][hi][hj][hk]AW[hg][aa][ac][ae]PL[%s])"
    assert [solve(problem % side, seconds=0.05)[0].win_in for side in "BW"] == [1, None]
