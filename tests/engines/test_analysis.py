import pytest

from tests.support.xiangqi import CHARIOT_FOR_NOTHING, HORSE_AGAINST_ADVISOR, MATE_IN_THREE, played
from webapp.checker import analyse, review, solve
from webapp.games.xiangqi.fen import START

FOOLS_MATE = "position fen 3k5/9/9/9/9/9/9/9/9/R3K4 w moves a0d0"


def analysed(text, **options):
    (analysis,) = analyse(text, seconds=0.2, **options)
    return analysis


def reviewed(text, **options):
    (result,) = review(text, seconds=0.1, **options)
    return result


def test_an_estimate_is_called_one_and_names_the_better_side():
    analysis = analysed(CHARIOT_FOR_NOTHING, lines=3)
    assert (analysis.value, analysis.best, analysis.to_move) == ("unknown", "h7h1", "black")
    assert analysis.summary[0].startswith("Estimate: Black is")
    assert analysis.score == analysis.lines[0].score > 600 > analysis.lines[1].score
    assert analysis.lines[0].spellings[0]["wxf"] == "C8+6"
    assert analysed(f"{CHARIOT_FOR_NOTHING} h7h1").score < -600
    assert analysed(START, language="zh-Hans").summary[0].startswith("估计：")


def test_a_proof_replaces_the_estimate():
    analysis = analysed(HORSE_AGAINST_ADVISOR)
    assert (analysis.value, len(analysis.lines[0].moves)) == ("win", 2 * analysis.win_in - 1)
    assert (
        played(HORSE_AGAINST_ADVISOR, " ".join(analysis.lines[0].moves)).outcome().winner == "red"
    )
    assert not any("Estimate" in sentence for sentence in analysis.summary)
    assert analysed(f"{HORSE_AGAINST_ADVISOR} moves {analysis.best}").lost_in == analysis.win_in - 1
    drawn = analysed("3k5/9/4b4/9/9/9/9/9/9/C3K4 w")
    assert (drawn.value, drawn.score) == ("draw", 0)


@pytest.mark.parametrize(
    ("text", "value", "best"),
    [
        (FOOLS_MATE, "loss", None),
        ("XX./OO./...", "win", "0,2"),
        ("X../.../...", "draw", "1,1"),
        ("J.C.j", "win", "0,2-0,4"),
        ("J.P.j", "unknown", None),
        ("XXX/OOO/...", None, None),
        ("hello", None, None),
    ],
)
def test_where_there_is_no_score(text, value, best):
    analysis = analysed(text)
    assert (analysis.value, analysis.best, analysis.score) == (value, best, None)


def test_a_board_too_large_for_a_score_gets_the_computers_move():
    analysis = analysed("Gomoku, 21x21\n1. h8 h9 2. i8")
    assert (analysis.value, analysis.score, analysis.best is None) == ("unknown", None, False)


@pytest.mark.parametrize("options", [{"seconds": 0}, {"lines": 0}, {"lines": 11}, {"game": "go"}])
def test_bad_arguments(options):
    with pytest.raises(ValueError, match="must be"):
        analyse(START, **options)


def test_a_review_finds_the_blunder_and_the_missed_chance():
    result = reviewed(f"{CHARIOT_FOR_NOTHING} a9a8")
    assert [move.ply for move in result.moves] == [1, 2, 3, 4]
    _, quiet, blunder, missed = result.moves
    assert (quiet.judgement == "blunder", blunder.judgement, missed.judgement) == (
        False,
        "blunder",
        "blunder",
    )
    assert (blunder.score < -600, missed.best, missed.line[0]) == (True, "h7h1", "h7h1")
    assert "at move 2" in result.summary[0]


def test_a_review_of_a_mate():
    (solution,) = solve(MATE_IN_THREE)
    result = reviewed(f"{MATE_IN_THREE} moves {' '.join(solution.line)}")
    assert [move.judgement for move in result.moves] == [None] * 5
    assert [move.score for move in result.moves] == [29996, -29997, 29998, -29999, 30000]


def test_a_review_of_tic_tac_toe_names_forced_wins():
    first, allows, misses = reviewed('[Game "Tic-tac-toe"] 1. 1,1 0,1 2. 2,1').moves
    assert (first.judgement, first.score) == (None, None)
    assert (allows.judgement, allows.remark) == ("blunder", "This allows a forced win in 3 moves.")
    assert (misses.judgement, misses.remark) == ("blunder", "There was a forced win in 3 moves.")


def test_a_review_of_five_in_a_row_finds_an_open_three_left_alone():
    last = reviewed("1. h8 h9 2. i8 i9 3. j8 o1", game="tictactoe").moves[-1]
    assert last.remark == "This allows a forced win in 2 moves."
    assert last.best in ("7,6", "7,10")


def test_a_review_stops_at_an_illegal_move_and_needs_moves():
    cut_short = reviewed("position startpos moves h2e2 h9g7 a0a5")
    assert (len(cut_short.moves), cut_short.faults[0].code) == (2, "illegal_move")
    for text in (START, "X../.O./...", "J.C.j"):
        assert reviewed(text).summary == ["There are no moves to review."]


def test_each_line_of_an_exact_ending_runs_to_its_mate():
    lines = analysed(HORSE_AGAINST_ADVISOR, lines=3).lines
    assert [len(line.moves) for line in lines] == [30_000 - line.score for line in lines]


def test_an_estimate_of_nothing_says_why():
    too_late = analysed(HORSE_AGAINST_ADVISOR.replace(" 0 1", " 95 80"))
    assert (too_late.value, "move limit" in too_late.summary[1]) == ("unknown", True)
    held = analysed("2b1ka3/4a4/4b4/9/9/9/9/4B4/4A4/R1BAK4 w")
    assert (held.value, "usually holds" in held.summary[1]) == ("unknown", True)


def test_a_mate_in_one_that_was_passed_over_gets_a_remark():
    first, *_ = reviewed("3k5/9/9/9/9/9/9/9/9/R3K4 w moves a0a1 d9d8").moves
    assert (first.judgement, first.remark) == (None, "There was a forced win in 1 move.")
