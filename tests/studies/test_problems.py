from datetime import date, timedelta
from itertools import count
from types import SimpleNamespace

import pytest

from tests.support.xiangqi import CHARIOT_FOR_NOTHING, MATE_IN_ONE, MATE_IN_THREE
from webapp.analysis.searching import deepen
from webapp.checker import check
from webapp.engines import limits
from webapp.engines.resources import Resources
from webapp.games.xiangqi.fen import START
from webapp.records.flat import Place
from webapp.studies.answers import FULL_SEARCH, Answer, Flaw, answer_to
from webapp.studies.ladder import daily, ladder
from webapp.studies.practice import Problem, judge_improvement

LONE_PAWN = "4k4/9/9/4P4/9/9/9/9/9/3K5 w - - 0 1"
FIVE = check("h8 a1 i8 a3 j8 g8 k9 a5 k10 a7")[0].position

CHARIOT_AHEAD = "rnbakabr1/9/1c4nc1/p1p1p3p/6p2/9/P1P1P1P1P/1C2C1N2/9/RNBAKABR1 w - - 0 4"


@pytest.fixture
def short_searches(monkeypatch):
    """For a move that no search proves, and that would use up the whole of one."""
    monkeypatch.setitem(vars(FULL_SEARCH), "nodes", 200_000)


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
@pytest.mark.usefixtures("short_searches")
def test_any_move_that_meets_the_goal_is_right_and_is_answered(place, goal, verdict, is_done):
    if goal == "improve":
        ruling = judge_improvement(place, Resources())
    else:
        problem = Problem(place.up_to(0).record(), Answer(goal))
        ruling = problem.judge([*place.moves], Resources())
    assert (ruling.verdict, ruling.is_done) == (verdict, is_done)
    if verdict == "right" and not is_done:
        assert place.after(ruling.reply).record().verdict == "valid"


@pytest.mark.parametrize(
    ("problem", "flaw", "first"),
    [
        (xiangqi(MATE_IN_THREE, "g3a3"), Flaw("loses", 1), {"f6g8", "f6d7"}),
        (xiangqi(MATE_IN_THREE, "h3i3"), Flaw("unproved", 1), {"f6g8", "f6d7"}),
        (xiangqi(MATE_IN_THREE, "f6g8 e9f9 g3a3"), Flaw("loses", 3), {"f6g8", "f6d7"}),
        (xiangqi(MATE_IN_THREE, "f6d7"), None, {"f6d7"}),
        (xiangqi(MATE_IN_THREE, "f6g8"), None, {"f6g8"}),
        (xiangqi(MATE_IN_ONE, "a1a2"), Flaw("slower", 1), set(check(MATE_IN_ONE)[0].winning_moves)),
        (xiangqi(CHARIOT_AHEAD, "h0h7"), Flaw("doubtful", 1), {"h0h7"}),
        (tictactoe("X../.../..O", "1,1"), Flaw("draws", 1), {"0,2", "2,0"}),
        (tictactoe("X../.../...", "0,1"), Flaw("loses", 1), {"1,1"}),
    ],
)
@pytest.mark.usefixtures("short_searches")
def test_the_proof_decides_whether_the_authors_line_is_the_answer(problem, flaw, first):
    answer = answer_to(problem, Resources())
    assert (answer.flaw and Flaw(answer.flaw.kind, answer.flaw.ply), answer.line[0] in first) == (
        flaw,
        True,
    )
    if answer.value == "win":
        assert len(answer.line) == 2 * answer.moves - 1


def test_a_busy_machine_gives_the_same_answer(monkeypatch):
    problem = xiangqi(ladder()["mate-3"][0].position)
    calm, ticks = answer_to(problem, Resources()), count(0, 1000)
    racing = SimpleNamespace(monotonic=ticks.__next__, process_time=ticks.__next__)
    monkeypatch.setattr(limits, "time", racing)
    assert answer_to(problem, Resources()) == calm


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
    answer = answer_to(xiangqi(position), Resources())
    assert (answer.value, answer.moves, answer.shortest) == ("win", win_in, True)
    assert xiangqi(position, " ".join(answer.line)).record().judgement.outcome.result == "win"


def test_a_search_only_deepens_and_a_proved_line_comes_first():
    def assessments(place):
        return [*deepen(place.record(), (0.05, 0.1), Resources())]

    first, *_, last = assessments(xiangqi(START, CHARIOT_FOR_NOTHING.partition("moves ")[2]))
    assert (first.depth <= last.depth, len(last.lines), last.value) == (True, 3, "unknown")
    proved = assessments(xiangqi(MATE_IN_ONE))[-1]
    assert (proved.value, len(proved.keys)) == ("win", 3)
    assert proved.best in proved.keys
