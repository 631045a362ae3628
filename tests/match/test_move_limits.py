import pytest

from webapp.games.variant import Setup
from webapp.match.commands import Move, Offer
from webapp.match.referee import Referee
from webapp.match.state import Match
from webapp.match.terms import TIME_TO_ARRIVE, Fixture, Terms, TimeControl


def after(commands, **terms):
    match = Match(Terms("id", "tictactoe", Setup(size=3, k=3), 0, "x", full=True, **terms))
    for at, seat, command in commands:
        match.apply(Referee(match, at).decide(seat, command, 0, str).event)
    return match


def moves(*instants):
    return [
        (
            at,
            ("host", "guest")[ply % 2],
            Move(id=str(ply), move=f"{ply // 3},{ply % 3}", version=ply),
        )
        for ply, at in enumerate(instants)
    ]


def test_one_move_is_limited_whatever_the_clock_has_and_an_offer_buys_no_time():
    clock = TimeControl(600_000, 0, per_move=30_000)
    assert after(moves(1000), clock=clock).deadline is None
    match = after([*moves(1000, 2000), (20_000, "host", Offer(id="o", what="draw"))], clock=clock)
    assert (match.deadline, Referee(match, 31_999).flag()) == (32_000, None)
    flagged = Referee(match, 32_000).flag().event
    assert (flagged.winner, flagged.reason, flagged.deadline) == ("o", "timeout", None)
    assert Referee(match, 50_000).resume(25_000).event.deadline == 57_000


@pytest.mark.parametrize(
    ("instants", "has_arrived", "clock", "ending"),
    [
        ((), True, None, ("o", "forfeit")),
        ((1000,), False, None, ("x", "forfeit")),
        ((), False, None, (None, "aborted")),
        ((), False, TimeControl(TIME_TO_ARRIVE, 0, days=1), ("o", "forfeit")),
    ],
)
def test_who_never_comes_to_a_tournament_game_forfeits(instants, has_arrived, clock, ending):
    match = after(moves(*instants), fixture=Fixture("club", "event"), clock=clock)
    if has_arrived:
        match.apply(Referee(match, 9000).arrive("guest").event)
    assert Referee(match, TIME_TO_ARRIVE - 1).flag() is None
    flagged = Referee(match, TIME_TO_ARRIVE + sum(instants)).flag().event
    assert (flagged.winner, flagged.reason) == ending
    assert after(moves(1, 2), fixture=Fixture("club", "event")).deadline is None
