from collections import Counter
from random import Random

import pytest

from webapp.checker import solve
from webapp.engines.evaluation import Value
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.engines.resources import Resources
from webapp.problems.catalogue import PATH, THEME_NAMES, problems, problems_of, themes
from webapp.problems.judging import by_its_line, by_search
from webapp.problems.problem import RatedProblem
from webapp.problems.ratings import PROBLEM_DEVIATION, Rating, after_try
from webapp.problems.tries import WAITS, Try, choose, waiting

TWO_WAYS = RatedProblem.parse(
    "xiangqi\t700\twin\tmate_3\t2bak4/4a4/9/5N3/9/9/6RC1/9/3p2r2/4K4 w\t\tf6g8 e9f9 g3f3 e8f7 f3f7"
)


def test_there_are_enough_problems_in_enough_themes():
    assert len(problems_of("xiangqi")) >= 2000
    assert len(problems_of("tictactoe")) >= 500
    counts = Counter(each.game for each in themes())
    assert (counts["xiangqi"] >= 15, counts["tictactoe"] >= 4) == (True, True)
    assert min(each.size for each in themes()) >= 20
    assert {theme for each in problems().values() for theme in each.themes} <= THEME_NAMES.keys()
    assert len(problems()) == len(PATH.read_text().splitlines())
    assert PATH.stat().st_size < 2_000_000


def test_every_line_is_legal_and_a_win_ends_in_one():
    for problem in problems().values():
        play = problem.play([])
        solver = play.to_move
        for step in problem.steps:
            for move in step:
                play.require_in_play(play.read_move(move))
            play.push(step[0])
        assert (play.outcome().winner == solver) == (problem.goal == "win"), problem.row
        assert by_its_line(problem, problem.line).is_done


def test_a_sample_of_the_wins_is_proved_again():
    wins = [each for each in problems().values() if each.goal == "win"]
    for problem in Random(0).sample(wins, 30):
        searches, position = searches_for(problem.variant, problem.play([]))
        proof = searches.prove(position, Limit.work(0.2), Resources(largest_table=0))
        assert proof.value == Value.WIN, problem.row


def test_another_move_that_wins_is_right_and_one_that_loses_has_its_reason():
    (other,) = {*solve(TWO_WAYS.start)[0].keys} - {"f6g8"}
    assert by_its_line(TWO_WAYS, [other]) is None
    assert by_search(TWO_WAYS, [other], Resources()).verdict == "right"
    wrong = by_search(TWO_WAYS, ["g3a3"], Resources())
    assert (wrong.verdict, wrong.reason.code) == ("wrong", "allows_win")


def test_a_missed_problem_comes_back_ever_less_often():
    tried, now, waits = Try(next(iter(problems()))).settled(0, is_solved=False), 0, []
    while tried.due:
        assert (waiting([tried], tried.due - 1), waiting([tried], tried.due)) == ([], [tried])
        waits.append(tried.due - now)
        tried = tried.settled(now := tried.due, is_solved=True)
    assert (waits, tried.is_solved) == (WAITS, 0)
    assert Try("").settled(0, is_solved=True).due is None


@pytest.mark.parametrize("game", ["xiangqi", "tictactoe"])
@pytest.mark.parametrize("strength", [600, 1400])
def test_a_solver_reaches_their_own_level_within_20_tries(game, strength):
    misses = []
    for seed in range(5):
        random, own = Random(seed), Rating()
        left = {key: each.rating for key, each in problems_of(game).items()}
        for _ in range(20):
            hardness = left.pop(choose(left, own.rating, random))
            is_solved = random.random() < 1 / (1 + 10 ** ((hardness - strength) / 400))
            own, _ = after_try(own, Rating(hardness, PROBLEM_DEVIATION), is_solved=is_solved)
        misses.append(abs(hardness - strength))
    assert sum(misses) / len(misses) < 200
