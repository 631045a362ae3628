from collections import Counter
from random import Random

import pytest
from gacrux.pairingchecker import pairingchecker
from gacrux.pairingdutch import pairing_dutch

from webapp.clubs.pairing import as_gacrux, next_pairs, standings
from webapp.clubs.tournament import Tournament, length_of
from webapp.games.variant import Setup
from webapp.match.terms import Terms
from webapp.text import ExplainedError, Refusal

TERMS = Terms("", "xiangqi", Setup(), 0, "red")
POINTS = {"first": (2, 0), "second": (0, 2), "draw": (1, 1), "neither": (0, 0)}


def begun(system, count, rounds=None):
    players = [f"p{number}" for number in range(count)]
    return Tournament("", system, TERMS, True, players, length_of(system, players, rounds))


def paired(tournament):
    tournament.require_next_round()
    pairs = next_pairs(tournament)
    return tournament.with_round(pairs, [""] * len(pairs))


def played(tournament, random, forfeits=0.0):
    tournament = paired(tournament)
    for number, board in enumerate(tournament.rounds[-1], 1):
        if not board.result:
            result, is_forfeit = random.choice([*POINTS][:3]), random.random() < forfeits
            tournament = tournament.with_result(
                len(tournament.rounds), number, result, is_forfeit=is_forfeit
            )
    if tournament.system == "swiss":
        assert_checker_agrees(tournament)
    return tournament


def assert_checker_agrees(tournament):
    """With the last round."""
    checker, settings = pairingchecker(), {"experimental": [], "verbose": 0}
    checker.doanalysis, checker.dopairing, checker.docheck, checker.chessfile = 0, 0, True, None
    whole = as_gacrux(tournament, forfeits_are_games=True)
    engine = pairing_dutch(whole, len(tournament.rounds), settings)
    assert checker.compute_pairing(None, engine, settings)["check"]


def assert_fair(tournament):
    boards = [board for boards in tournament.rounds for board in boards]
    meetings = Counter(frozenset([board.first, board.second]) for board in boards)
    assert max(meetings.values()) == 1  # A bye is a meeting with None.
    colours, points = Counter(), Counter()
    for board in boards:
        points.update(dict(zip([board.first, board.second], POINTS[board.result], strict=True)))
        colours.update({board.first: 1, board.second: -1} if board.second else {})
    assert max(map(abs, colours.values())) <= 2
    table = standings(tournament)
    assert [each.points for each in table] == sorted((each.points for each in table), reverse=True)
    assert {each.member: each.points for each in table} == {
        member: points[member] for member in tournament.players
    }


@pytest.mark.parametrize("seed", range(8))
def test_a_swiss_with_forfeits_a_late_entry_and_a_withdrawal_is_fair(seed):
    random = Random(seed)
    tournament = played(begun("swiss", random.randint(11, 24), 5), random, 0.2)
    tournament = played(tournament.with_player("late"), random, 0.2).without("p3")
    while not tournament.is_over:
        tournament = played(tournament, random, 0.2)
        tournament.require_sound([(each.first, each.second) for each in tournament.rounds[-1]])
    assert_fair(tournament)


@pytest.mark.parametrize("count", range(2, 10))
def test_in_a_round_robin_everyone_meets_everyone(count):
    tournament = begun("round_robin", count)
    while not tournament.is_over:
        tournament = played(tournament, Random(count))
    assert_fair(tournament)
    games = sum(bool(board.second) for boards in tournament.rounds for board in boards)
    assert games == count * (count - 1) // 2


def test_who_leaves_a_round_robin_forfeits_and_nobody_enters_late():
    tournament = paired(played(begun("round_robin", 4), Random(0)).without("p0"))
    (board,) = (each for each in tournament.rounds[1] if "p0" in (each.first, each.second))
    assert (board.is_forfeit, board.result) == (True, "second" if board.first == "p0" else "first")
    with pytest.raises(Refusal):
        tournament.with_player("late")


def test_a_swiss_that_has_run_out_of_opponents_can_be_ended():
    tournament = played(begun("swiss", 2, 3), Random(0))
    assert next_pairs(tournament) is None
    assert tournament.ended().is_over
    with pytest.raises(ExplainedError, match="exactly one board"):
        tournament.require_sound([("p0", "p0")])


def test_a_tie_is_broken_by_the_opponents_points_and_a_correction_shows():
    tournament = begun("swiss", 4, 2)
    for number, pairs in enumerate([[("p0", "p1"), ("p2", "p3")], [("p0", "p2"), ("p1", "p3")]], 1):
        tournament = tournament.with_round(pairs, ["", ""])
        for board in (1, 2):
            tournament = tournament.with_result(number, board, "first", is_forfeit=False)
    assert [each[1:] for each in standings(tournament)] == [
        (1, 4, 4),
        (2, 2, 4),
        (2, 2, 4),
        (4, 0, 4),
    ]
    assert not tournament.rounds[1][1].is_corrected
    tournament = tournament.with_result(2, 2, "draw", is_forfeit=False)
    assert tournament.rounds[1][1].is_corrected
    assert [(each.member, each.tie_break) for each in standings(tournament)[2:]] == [
        ("p1", 5),
        ("p3", 3),
    ]


def test_a_round_robin_repeats_nothing_after_a_round_paired_by_hand():
    tournament = begun("round_robin", 3).with_round([("p0", "p1"), ("p2", None)], ["", ""])
    tournament = tournament.with_result(1, 1, "draw", is_forfeit=False)
    assert_fair(played(played(tournament, Random(0)), Random(0)))
