"""The lines are given, so these tests need no engine."""

import pytest

from tests.support.five import cells, variant
from webapp.analysis.reasons.explaining import Explainer
from webapp.engines.evaluation import Continuation, Evaluation, Value
from webapp.games.registry import VARIANTS
from webapp.games.xiangqi.fen import START

XIANGQI, NOUGHTS = VARIANTS["xiangqi"], VARIANTS["tictactoe"]


def estimate(line, score):
    return Evaluation(lines=[Continuation(line, score)])


def proof(line):
    return Evaluation(value=Value.WIN, line=line, lines=[Continuation(line, 29_990)])


def in_xiangqi(start, played, best, *, found=None, before=None):
    move, *line = played.split()
    after = found(line) if found else estimate(line, 400)
    explainer = Explainer(XIANGQI, XIANGQI.begin(start))
    return explainer.mistake(move, before or estimate(best.split(), 0), after)[0]


@pytest.mark.parametrize(
    ("start", "played", "best", "theme", "said"),
    [
        (
            "3k5/9/9/r8/9/9/9/9/9/1N2K4 w",
            "b0a2 a6a2 e0e1",
            "b0c2 a6a5",
            "hanging",
            "This leaves the red horse on a2 unprotected. The black chariot takes it with a6a2.",
        ),
        (
            START,
            "h2h9 i9h9 h0g2",
            "h2e2 h9g7",
            "positional",
            "No quick loss was found, but the engine likes the position after h2e2 better.",
        ),
        (
            "2bk5/9/n8/9/9/9/9/9/9/R3K4 w",
            "a0a7 c9a7 e0e1",
            "e0e1 d9d8",
            "bad_exchange",
            "The piece that this takes was protected. "
            "Black takes back with c9a7, and wins a red chariot for a black horse.",
        ),
        (
            "5k3/9/9/9/9/9/1n7/9/9/3RK4 w",
            "d0a0 b3c1 e0e1 c1a0 e1e2",
            "d0d3 b3c5",
            "fork",
            "This lets Black play b3c1, which forks the red general and the red chariot on a0, "
            "and wins a red chariot.",
        ),
        (
            "3k5/9/9/r8/9/9/9/3N5/9/4K4 w",
            "d2e4 a6e6 e0f0 e6e4 f0f1",
            "e0f0 a6a5",
            "pin",
            "This lets Black play a6e6, which attacks the red horse on e4 while it is pinned "
            "to the red general, and wins a red horse.",
        ),
        (
            "3k5/9/9/1r7/9/9/9/9/2N6/4K4 w",
            "c1a0 b6b2 e0e1 b2b0 e1e2 b0a0 e2f2",
            "c1d3 b6b2",
            "combination",
            "This lets Black play b6b2, which wins a red horse within 3 moves.",
        ),
    ],
)
def test_a_loss_of_material_is_told_as_it_happens(start, played, best, theme, said):
    reason = in_xiangqi(start, played, best)
    assert (reason.theme, str(reason.message)) == (theme, said)
    assert reason.code == ("positional" if theme == "positional" else "loses_material")
    assert reason.line == played.split()[: len(reason.line)]


def test_material_that_comes_back_is_not_lost():
    start = "3k5/9/9/r8/9/9/9/9/9/1NR1K4 w"
    assert in_xiangqi(start, "b0a2 a6a2 c0c2 a2a0 e0e1 a0a2 c2a2 d9d8", "b0c2").code == "positional"


def test_a_chariot_is_won_though_a_cannon_goes_for_it_much_later():
    play = XIANGQI.begin(START)
    for move in ("i0i1", "b9c7", "i1h1", "a9a8"):
        play.push(move)
    line = "h7h1 b2b4 h1i1 h2e2 c6c5 h0g2 i1i0 b0a2 h9g7 a0a1 a8d8 a1i1 d8d4 b4b2 i0f0 g2f0 i9h9"
    threat = Explainer(XIANGQI, play.passed()).threat(estimate(line.split(), 740))
    assert (threat.code, threat.line) == ("threatens_material", ["h7h1"])


def test_a_chariot_for_two_cannons_is_an_even_trade():
    start = "r2k5/9/9/c8/9/c8/9/9/9/R3K4 w"
    line = "a0a4 d9d8 a4a6 a9a6 e0e1"
    assert in_xiangqi(start, line, "e0e1 d9d8").code == "positional"


def test_material_that_was_lost_anyway_is_no_reason():
    start = "3k5/9/9/r8/9/9/9/N8/9/4K4 w"
    assert in_xiangqi(start, "e0e1 a6a2 e1e0", "e0f0 a6a2 f0f1").code == "positional"


def test_a_missed_capture_is_shown_by_the_better_line():
    start = "3k5/9/9/n8/9/9/9/9/9/R3K4 w"
    reason = in_xiangqi(start, "e0e1 a6b4 a0a1", "a0a6 d9d8 e0e1")
    assert (reason.code, reason.line, reason.cells) == ("misses_material", ["a0a6"], ["a6"])
    assert str(reason.message) == "This misses a0a6, which takes the black horse on a6 for nothing."


def test_a_reason_is_in_the_readers_language_and_notation():
    said = in_xiangqi("3k5/9/9/r8/9/9/9/9/9/1N2K4 w", "b0a2 a6a2 e0e1", "b0c2").message
    assert "the red horse on file 9 unprotected" in said.render("en", "wxf")
    assert (
        said.render("zh-Hans", "zh-Hans")
        == "这步棋之后，九路红马没有保护，会被黑车吃掉（车１进４）。"
    )


def test_a_mate_is_named_only_if_it_is_proved():
    start, played = "5k3/9/9/9/9/r8/9/9/1r7/3K5 w", "d0e0 a4a0"
    reason = in_xiangqi(start, played, "d0e0", found=proof)
    assert (reason.code, reason.line) == ("allows_win", played.split())
    assert (
        str(reason.message) == "This lets Black play a4a0, which mates at once (Double chariots)."
    )
    longer = "d0e0 a4a3 e0d0 a3a0"
    guess = in_xiangqi(start, longer, "d0e0", found=lambda line: estimate(line, 29_990))
    assert (guess.code, "not proved" in str(guess.message)) == ("allows_attack", True)


def test_a_drawn_ending_that_is_thrown_away():
    drawn = Evaluation(value=Value.DRAW, from_table=True, lines=[Continuation(["d0e0"], 0)])
    reason = in_xiangqi("5k3/9/9/9/9/r8/9/9/1r7/3K5 w", "d0e0 a4a0", "", found=proof, before=drawn)
    assert str(reason.message).startswith("This throws away a drawn ending.")


@pytest.mark.parametrize(
    ("rule", "before", "played", "theme"),
    [
        ("freestyle", "h8 a1 i8 a3 j8 g8 k8", "a5 l8", "four"),
        ("freestyle", "h8 a1 i8 a3 j8", "a5 k8 l8 g8", "open_three"),
        ("freestyle", "h8 a1 i8 a3 j9 a5 j10", "a7 j8 k8 j11 j12 j7", "double_three"),
        ("renju", "h8 g8 i8 a1 j8 a3 k9 a5 k10", "a7 k8 l8 k11 k12 k7", "four_three"),
        ("freestyle", "h8 g8 i8 k12 j8 a3 k9 a5 k10 a7 k11", "o1 k8 l8 k7", "double_four"),
    ],
)
def test_the_threats_of_five_in_a_row(rule, before, played, theme):
    rules = variant(rule)
    move, *line = cells(played)
    explainer = Explainer(rules, rules.play(rules.usual_start, cells(before)))
    (reason,) = explainer.mistake(move, estimate(cells("o15"), 0), proof(line))
    assert (reason.code, reason.theme, reason.line) == ("allows_win", theme, cells(played))


def test_black_is_driven_onto_a_forbidden_point():
    renju = variant("renju")
    play = renju.play(renju.usual_start, cells("h8 k9 i8 l10 j9 m11 j10 a1 o13 a3"))
    (reason,) = Explainer(renju, play).mistake(
        cells("a15")[0], estimate(cells("o15"), 0), proof(cells("n12 o1 j8"))
    )
    assert reason.theme == "forbidden_point"
    assert "only on the forbidden point j8" in str(reason.message)


@pytest.mark.parametrize(
    ("start", "played", "best", "said"),
    [
        ("XX./O../...", "2,2 0,2", "0,2", "This does not block X's line. X completes it with 0,2."),
        ("XX./OO./X..", "0,2 1,2", "1,2", "This misses 1,2, which completes a line, and wins."),
        (
            "X../.O./..X",
            "0,2 2,0 1,0 2,1",
            "0,1",
            "This lets X play 2,0, which makes a fork (two threats at once), and wins in 2 moves.",
        ),
    ],
)
def test_tic_tac_toe(start, played, best, said):
    move, *line = played.split()
    after = proof(line) if "misses" not in said else estimate(line, None)
    reasons = Explainer(NOUGHTS, NOUGHTS.begin(start)).mistake(move, estimate([best], None), after)
    assert str(reasons[0].message) == said


def test_a_perpetual_check_is_not_called_stalemate():
    play = XIANGQI.play(
        "4k4/R8/9/9/7r1/9/9/9/4A4/3K1A3 w", ["a8a9", "e9e8", "a9a8", "e8e9", "a8a9", "e9e8"]
    )
    reason, *_ = Explainer(XIANGQI, play).mistake(
        "a9a8", estimate(["a9a5"], 0), estimate(["e8e9"], 29_999)
    )
    assert "the rule against perpetual check" in str(reason.message)


def test_a_three_that_leads_only_to_a_forbidden_point_is_no_threat():
    moves = ["4,7", "3,7", "5,7", "0,0", "6,7", "0,14", "7,6", "14,0", "7,8", "14,14"]
    plays = [each.play(each.usual_start, moves) for each in map(variant, ("freestyle", "renju"))]
    found = [Explainer(variant("renju"), play).threat(estimate(["7,5"], 500)) for play in plays]
    assert [each and each.theme for each in found] == ["initiative", None]


def test_a_win_that_is_only_claimed_is_still_a_threat():
    five = variant("freestyle")
    explainer = Explainer(five, five.play(five.usual_start, cells("h8 a1")))
    assert explainer.threat(estimate(cells("i9"), 29_969)).theme == "unproved_win"


def test_a_win_in_one_that_was_missed_comes_before_the_loss_that_followed():
    explainer = Explainer(NOUGHTS, NOUGHTS.begin("XX./OO./..."))
    reasons = explainer.mistake("2,2", proof(["0,2"]), proof(["1,2"]))
    assert [each.code for each in reasons] == ["misses_win", "allows_win"]
