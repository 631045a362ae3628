from datetime import date, timedelta

import pytest

from tests.support.xiangqi import CHARIOT_FOR_NOTHING, MATE_IN_ONE, MATE_IN_THREE
from webapp.checker import check
from webapp.checker.deepening import assess, deepen
from webapp.checker.ladder import daily, ladder
from webapp.checker.places import Place
from webapp.checker.practice import answer_to, judge
from webapp.engines.resources import Resources
from webapp.games.xiangqi.fen import START

LONE_PAWN = "4k4/9/9/4P4/9/9/9/9/9/3K5 w - - 0 1"
FIVE = check("h8 a1 i8 a3 j8 g8 k9 a5 k10 a7")[0].position


def xiangqi(start, moves=""):
    return Place("xiangqi", start, moves=tuple(moves.split()))


def tictactoe(start, moves, k=None):
    return Place("tictactoe", start, k, tuple(moves.split()))


@pytest.mark.parametrize(
    ("place", "goal", "verdict", "is_done"),
    [
        (xiangqi(MATE_IN_THREE, "f6g8"), "win", "right", False),
        (xiangqi(MATE_IN_THREE, "f6d7"), "win", "right", False),
        (xiangqi(MATE_IN_THREE, "h3i3"), "win", "unproved", False),
        (xiangqi(MATE_IN_THREE, "g3a3"), "win", "wrong", False),
        (xiangqi(MATE_IN_ONE, "a1a9"), "win", "right", True),
        (xiangqi(MATE_IN_ONE, "a1a2"), "win", "right", False),
        (xiangqi(LONE_PAWN, "e6e7"), "win", "right", False),
        (tictactoe("X../.../..O", "0,2"), "win", "right", False),
        (tictactoe("X../.../..O", "1,1"), "win", "wrong", False),
        (tictactoe("X../.../...", "1,1"), "draw", "right", False),
        (tictactoe("X../.../...", "0,1"), "draw", "wrong", False),
        (tictactoe("XOX/XOO/OX.", "2,2"), "draw", "right", True),
        (tictactoe(FIVE, "7,10", 5), "win", "right", False),
        (xiangqi(START, "i0i1 b9c7 i1h1 a6a5"), "improve", "wrong", False),
        (xiangqi(START, "i0i1 b9c7 i1h1 h7h1"), "improve", "right", True),
    ],
)
def test_any_move_that_meets_the_goal_is_right_and_is_answered(place, goal, verdict, is_done):
    ruling = judge(place, goal, Resources())
    assert (ruling.verdict, ruling.is_done) == (verdict, is_done)
    if verdict == "right" and not is_done:
        assert place.after(ruling.reply).check().verdict == "valid"


def test_a_search_that_was_cut_short_calls_no_move_wrong():
    hurried = Resources(should_stop=lambda: True)
    assert judge(xiangqi(START, "h2e2"), "win", hurried).verdict == "undecided"


def test_the_ladder_is_valid_and_has_no_problem_twice():
    positions = [problem.position for rung in ladder().values() for problem in rung]
    assert {report.verdict for report in check("\n".join(positions))} == {"valid"}
    assert len(set(positions)) == len(positions) >= 300
    days = [daily(date(2027, 1, 1) + timedelta(n)) for n in range(100)]
    assert len(set(days)) == 100


@pytest.mark.parametrize(
    "rung", ["mate-1", "mate-2", "mate-3", "mate-4", "mate-5", "first-endgames"]
)
def test_a_rungs_first_problem_is_won_in_its_stated_moves(rung):
    win_in, position = ladder()[rung][0]
    answer = answer_to(xiangqi(position), 60, Resources())
    assert (answer.value, answer.moves, answer.shortest) == ("win", win_in, True)
    assert xiangqi(position, " ".join(answer.line)).check().judgement.outcome.result == "win"


def test_an_assessment_only_deepens_and_a_proof_replaces_the_estimate():
    def assessments(place):
        checked = place.check()
        return [assess(checked, each, "en") for each in deepen(checked, (0.05, 0.1), Resources())]

    first, *_, last = assessments(xiangqi(START, CHARIOT_FOR_NOTHING.partition("moves ")[2]))
    assert (first.depth <= last.depth, len(last.lines), last.value) == (True, 3, "unknown")
    proved = assessments(xiangqi(MATE_IN_ONE))[-1]
    assert (proved.value, proved.score, len(proved.keys)) == ("win", None, 3)
    assert [line.moves for line in proved.lines] in [[[key]] for key in proved.keys]
