"""The compiled board against the plain rules."""

import subprocess
import sys
from random import Random

import pytest

from tests.support.five import RULES, crowded, played
from webapp.engines.five.core import network
from webapp.engines.five.core.board import pop, push
from webapp.engines.five.core.loading import name_of
from webapp.engines.five.engine import shared
from webapp.engines.limits import Limit


def on_board(play, work):
    return shared().run(play.for_search(), Limit(), work)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("size", [7, 15, 20])
def test_its_moves_and_its_fives_are_those_of_the_rules(rule, size):
    random, engine = Random(size), shared()
    for _ in range(60):
        judged = (play := crowded(random, rule, size)).judge()
        moves, fives = on_board(play, lambda: (engine.guesses(heeds_threats=False), engine.fives()))
        assert sorted(map(name_of, moves)) == sorted(judged.legal_moves), play.position
        assert [*map(name_of, fives)] == judged.winning_moves, play.position


@pytest.mark.parametrize("rule", RULES)
def test_a_score_does_not_depend_on_the_way_to_the_position(rule):
    engine, random, play = shared(), Random(3), played(rule, "h8 i9 j7")

    def score():
        return network.score(engine.state.network, engine.state.board)

    def wander():
        for _ in range(20):
            push(engine.state.board, random.choice([*engine.guesses()][:5]))
            score()
            pop(engine.state.board)
            push(engine.state.board, move := random.choice([*engine.guesses()][:30]))
            play.push(name_of(move))
        return score()

    assert on_board(play, wander) == on_board(play, score)


def test_without_numba_the_same_code_finds_the_same():
    code = """
import sys, warnings
sys.modules["numba"] = None
warnings.simplefilter("error")
from tests.support.five import played
from webapp.checker import solve
from webapp.engines.five.engine import StoneEngine
from webapp.engines.limits import Limit
print(StoneEngine().search(played("renju", "h8 i9 j7 i7 g7").for_search(), Limit(depth=2)).best)
print(solve("h8 a1 i8 a3 j8 a5", rule="renju", seconds=60)[0].win_in)
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    position = played("renju", "h8 i9 j7 i7 g7").for_search()
    assert printed == [type(shared())().search(position, Limit(depth=2)).best, "2"]
