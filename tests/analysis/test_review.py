from itertools import pairwise

from tests.support.xiangqi import CHARIOT_FOR_NOTHING, MATE_IN_THREE
from webapp.analysis.chart import chart_of
from webapp.analysis.game_review import review_game
from webapp.checker import analyse, check, review, solve
from webapp.engines.resources import Resources
from webapp.paste.options import Options
from webapp.paste.reading import read_records

CASUAL = (
    "position startpos moves h2e2 h9g7 e2e6 g7e6 b2e2 b7e7 h0g2 b9c7 a0a1 a9b9 a1d1 i9i8 d1d7 "
    "h7d7 e3e4 e6c5 e4e5 c5d3"
)


def test_a_game_gets_the_same_review_whatever_was_searched_before():
    for text in (CASUAL, "Gomoku\n1. h8 h9 2. i8 g7 3. i9 k10 4. j8 a1"):
        first = review(text, seconds=0.02)
        analyse(text, seconds=0.05)
        assert review(text, seconds=0.02) == first


def test_the_graph_swings_only_at_marked_moves():
    (record,) = read_records(CASUAL, Options())
    # So shallow a search often disagrees with itself.
    chart = chart_of(record, review_game(record, 0.001, Resources(), lambda: None))
    swings = {ply for ply, (a, b) in enumerate(pairwise(chart.points), 1) if abs(a - b) > 0.061}
    assert swings
    assert swings <= {slip.ply for slip in chart.slips if slip.judgement}


def test_a_review_gives_reasons_accuracy_and_the_deciding_moment():
    (result,) = review(f"{CHARIOT_FOR_NOTHING} h7h1", seconds=0.1)
    blunder = result.moves[2]
    assert (blunder.reasons[0].code, blunder.refutation[0]) == ("loses_material", "h7h1")
    assert all(bool(each.reasons) == bool(each.judgement) for each in result.moves)
    assert (3 in result.moments, result.accuracy["red"] < result.accuracy["black"]) == (True, True)


def test_a_solution_and_the_finished_game_name_the_mate():
    (solution,) = solve("3aka3/9/9/4C4/C8/9/9/9/9/3K5 w", language="zh")
    assert [(each.code, each.name) for each in solution.patterns] == [("double_cannon", "重炮")]
    (report,) = check(f"{solution.position} moves {solution.line[0]}")
    assert report.summary[-1] == "This mate is known as: Double cannons."
    assert check(MATE_IN_THREE)[0].patterns == []
