"""The referee alone: commands and instants in, events and refusals out."""

from itertools import count

import pytest

from webapp.games.variant import Setup
from webapp.match import events
from webapp.match.commands import Abort, Accept, Claim, Decline, Move, Offer, Resign
from webapp.match.referee import CLAIM_AFTER, Referee
from webapp.match.state import Match
from webapp.match.terms import BOTH, Terms, TimeControl
from webapp.text import Refusal


class Game:
    def __init__(self, moves="", game="tictactoe", full=True, **terms):
        setup, host = (Setup(None, 3, 3), "x") if game == "tictactoe" else (Setup(), "red")
        self.match = Match(Terms("id", game, setup, 0, host, full=full, **terms))
        self.now, self.ids = 0, map(str, count())
        for move in moves.split():
            self.move(move)

    def decide(self, side, kind, *fields, gone=0):
        command = kind(next(self.ids), *fields)
        return Referee(self.match, self.now).decide(
            self.match.seat_of(side) if side != BOTH else side, command, gone, lambda: "next"
        )

    def do(self, side, kind, *fields, gone=0):
        decision = self.decide(side, kind, *fields, gone=gone)
        self.match.apply(events.decode(events.encode(decision.event)))
        return decision

    def move(self, move):
        return self.do(self.match.play.to_move, Move, self.match.version, move).event

    def refusal(self, side, kind, *fields, gone=0):
        with pytest.raises(Refusal) as refused:
            self.decide(side, kind, *fields, gone=gone)
        return refused.value


@pytest.mark.parametrize("terms", [{"public": True}, {"clock": TimeControl(600_000, 0)}])
@pytest.mark.parametrize("moves", ["", "0,0"])
def test_before_both_have_moved_a_game_is_aborted_and_never_claimed(terms, moves):
    game = Game(moves, **terms)
    assert game.refusal("o", Claim, gone=10 * CLAIM_AFTER).code == "not_allowed"
    assert game.do("o", Abort).event.reason == "aborted"
    assert game.match.score == {"host": 0, "guest": 0}


def test_a_claim_needs_a_minute_and_a_public_or_timed_game():
    assert Game("0,0 1,1").refusal("x", Claim, gone=CLAIM_AFTER).code == "not_allowed"
    game = Game("0,0 1,1", public=True)
    assert game.refusal("x", Claim, gone=CLAIM_AFTER - 1).code == "not_allowed"
    assert game.do("x", Claim, gone=CLAIM_AFTER).event.winner == "x"


def test_deciding_changes_nothing():
    game = Game("0,0 1,1")
    game.do("o", Offer, "takeback")
    before = game.match.state("host", 0)
    game.decide("x", Move, game.match.version, "2,2")
    game.decide("x", Accept, "takeback")
    assert game.match.state("host", 0) == before


@pytest.mark.parametrize(
    ("game", "side", "version", "move", "code"),
    [
        (Game(full=False), "x", 0, "0,0", "not_started"),
        (Game("0,0 1,0 0,1 1,1 0,2"), "x", 0, "9,9", "game_over"),
        (Game("0,0"), "x", 0, "9,9", "stale"),
        (Game("0,0"), "x", 1, "9,9", "not_your_turn"),
        (Game("0,0"), "o", 1, "0,0", "illegal_move"),
    ],
)
def test_refusals_come_in_the_documented_order(game, side, version, move, code):
    assert game.refusal(side, Move, version, move).code == code


def test_a_refused_move_names_the_piece_in_its_way():
    assert Game(game="xiangqi").refusal("red", Move, 0, "b0d1").blockers == ["c0"]


@pytest.mark.parametrize(("asker", "left"), [("x", ["0,0", "1,1"]), ("o", ["0,0"])])
def test_a_takeback_undoes_the_askers_last_move_and_any_reply(asker, left):
    game = Game("0,0 1,1 2,2")
    game.do(asker, Offer, "takeback")
    game.do(game.match.variant.other(asker), Accept, "takeback")
    assert (game.match.moves, game.match.play.to_move) == (left, asker)
    assert game.refusal(asker, Abort).code == "not_allowed"


def test_an_offer_ends_with_a_move_or_a_no_and_crossing_offers_agree():
    game = Game()
    game.do("x", Offer, "draw")
    assert game.refusal("x", Accept, "draw").code == "not_allowed"
    game.move("0,0")
    assert game.refusal("o", Accept, "draw").code == "not_allowed"
    game.do("x", Offer, "draw")
    game.do("o", Decline, "draw")
    assert game.match.offer is None
    game.do("x", Offer, "draw")
    assert game.do("o", Offer, "draw").event.reason == "agreement"


def test_a_rematch_swaps_the_sides_and_carries_the_score():
    game = Game(names={"x": "Mei"}, score={"x": 0.5, "o": 0.5})
    game.do("o", Resign)
    game.do("o", Offer, "rematch")
    terms = game.do("x", Accept, "rematch").next_game
    assert (terms.id, terms.names, terms.score) == ("next", {"o": "Mei"}, {"o": 1.5, "x": 0.5})
    assert game.refusal("o", Offer, "rematch").code == "not_allowed"


def test_a_flag_falls_at_the_deadline_less_any_outage():
    game = Game("0,0 1,1", clock=TimeControl(10_000, 2000))
    game.now = 3000
    assert game.move("2,2").clocks == {"x": 9000, "o": 10_000}
    assert Referee(game.match, 12_999).flag() is None
    assert Referee(game.match, 13_000).flag().event.winner == "x"
    assert Referee(game.match, 13_000).resume(4000).event.clocks["o"] == 4000


def test_only_a_move_that_asks_for_it_keeps_an_offer_of_a_draw_open():
    game = Game("0,0 1,1")
    game.do("o", Offer, "draw")
    game.do("x", Move, game.match.version, "0,1", False, "iccs", True)
    assert game.match.offer.what == "draw"
    game.move("0,2")
    assert game.match.offer is None


def test_a_resignation_names_its_side_and_only_that_sides_player_may_send_it():
    assert Game("0,0 1,1").refusal("x", Resign, "o").code == "not_allowed"
    assert Game("0,0 1,1", local=True).do("both", Resign, "o").event.winner == "x"
