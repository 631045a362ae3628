import subprocess
import sys
import time

import pytest

from tests.support.xiangqi import ENDING, HORSE_AGAINST_ADVISOR, LOOSE, MATE_IN_THREE, played
from webapp.engines.limits import Limit
from webapp.engines.scores import DECIDED, MATE
from webapp.engines.xiangqi.engine import Engine
from webapp.games.xiangqi.fen import START

BRIEFLY = Limit(nodes=50_000)


def searched(fen, moves="", limit=BRIEFLY, lines=1):
    info = Engine().search(played(fen, moves), limit, lines)
    for line in info.lines:
        played(fen, f"{moves} {' '.join(line.moves)}")
    return info


def score(fen, moves=""):
    return searched(fen, moves).lines[0].score


def test_a_mate_is_scored_by_its_distance():
    assert score(MATE_IN_THREE) == MATE - 5
    assert score(MATE_IN_THREE, "f6g8") == 4 - MATE


def test_a_chariot_is_about_a_thousand():
    assert abs(score(START)) < 100
    assert 750 < score("1" + START[1:]) < 1300
    assert -1300 < score(START.replace("/RNB", "/1NB")) < -650


def test_several_lines_come_best_first():
    lines = searched(LOOSE, lines=4).lines
    assert len({line.moves[0] for line in lines}) == 4
    assert [line.score for line in lines] == sorted((line.score for line in lines), reverse=True)
    assert len(searched("3k5/9/9/9/9/9/9/9/9/R3K4 b", lines=5).lines) == 1


@pytest.mark.parametrize(
    ("fen", "cycle"),
    [
        ("3k5/4a4/9/9/9/9/9/1rr6/9/R3K4 w", "a0a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8 d8d9 a8a9"),
        ("3k5/9/7c1/9/9/9/9/9/9/4K3R w", "i0h0 h7i7 h0i0 i7h7 i0h0 h7i7 h0i0 i7h7"),
    ],
)
def test_it_knows_that_perpetual_check_and_chase_lose(fen, cycle):
    *before, last = cycle.split()
    game = played(fen, " ".join(before))
    scores = {moves[0]: score for moves, score in Engine().search(game, Limit(depth=2), 99).lines}
    assert abs(scores[last]) == MATE - 1
    assert (scores[last] > 0) == (
        played(fen, cycle).outcome().winner == ("red", "black")[game.board.side]
    )


def test_it_knows_the_move_limit():
    two_chariots = "2bakab2/9/9/9/9/9/9/9/9/RR1K5 w - - {} 90"
    assert score(two_chariots.format(0)) > 1000
    assert score("2bakab2/9/9/9/9/9/9/9/9/RR1K5 b - - 99 90") == 0
    assert score(ENDING) >= DECIDED


@pytest.mark.parametrize(
    "fen",
    [
        "2b1ka3/4a4/4b4/9/9/9/9/4B4/4A4/R1BAK4 w",
        "3aka3/9/9/9/9/9/9/4B4/9/2BK2C2 w",
        "2b1ka3/4a4/4b4/9/1r7/9/9/4B4/4A4/R1BAK4 w",
    ],
)
def test_it_knows_the_well_known_draws(fen):
    assert abs(score(fen)) < 60


def test_it_finds_the_textbook_win_of_a_horse_against_an_advisor_with_no_table():
    assert searched(HORSE_AGAINST_ADVISOR, limit=Limit(nodes=3_000_000)).lines[0].score >= DECIDED


def test_it_stops_when_told_to_and_after_its_caller_is_interrupted():
    engine = Engine()
    assert engine.search(played(START), Limit(should_stop=lambda: True)).depth >= 1
    with pytest.raises(ZeroDivisionError):
        engine.search(played(START), Limit(should_stop=lambda: 1 / 0))
    assert engine.search(played(MATE_IN_THREE), BRIEFLY).lines[0].score == MATE - 5


def test_time_spent_waiting_for_a_processor_does_not_use_up_a_short_search():
    began, should_stop = time.process_time(), Limit(0.05).start()
    time.sleep(0.05)
    while not should_stop():
        pass
    assert time.process_time() - began >= 0.05


def test_without_numba_the_same_code_finds_the_same():
    code = f"""
import sys, warnings
sys.modules["numba"] = None
warnings.simplefilter("error")
from tests.support.xiangqi import played
from webapp.checker import analyse
from webapp.engines.limits import Limit
from webapp.engines.xiangqi.engine import Engine
print(Engine().search(played({MATE_IN_THREE!r}), Limit(depth=3)).best)
print(analyse("position startpos", seconds=0.01)[0].engine)
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert printed == [searched(MATE_IN_THREE, limit=Limit(depth=3)).best, "Qipan"]
