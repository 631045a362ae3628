"""One device, odds, days a move and five in a row, as a program sees them."""

import pytest

from tests.support.tables import seated


def test_on_one_device_the_caller_is_whichever_side_is_to_move(alice, bob):
    game = alice.create(local=True)
    assert (alice.state(game)["status"], bob.join(game).status) == ("playing", 409)
    with alice.connect(game) as socket, bob.connect(game) as watcher:
        first = socket.ask("move", id="once", move="0,0")
        assert [who.state(game)["you"] for who in (alice, bob)] == ["o", None]
        assert socket.ask("move", id="once", move="0,0") == first
        assert watcher.ask("move", move="1,1")["code"] == "not_seated"
        assert socket.ask("offer", what="takeback")["moves"] == []
        assert socket.ask("offer", what="takeback")["code"] == "not_allowed"
        assert socket.ask("resign")["winner"] == "o"
        rematch = socket.ask("offer", what="rematch")["rematch"]
    assert (alice.state(rematch)["local"], alice.state(rematch)["you"]) == (True, "x")


@pytest.mark.parametrize(
    ("odds", "rank"),
    [("horse", "R1BAKABNR"), ("two_horses", "R1BAKAB1R"), ("chariot", "1NBAKABNR")],
)
def test_the_computer_gives_odds_and_the_record_reads_back(alice, odds, rank):
    game = alice.create("xiangqi", odds=odds, side="black", computer=1)
    with alice.connect(game) as socket:
        state = socket.first["state"]
        assert (state["odds"], f"/{rank} w" in state["start"]) == (odds, True)
        if not state["moves"]:
            socket.wait_for("event", kind="move")
    (report,) = alice.post("/api/check", alice.get(f"/g/{game}/download").body).json["reports"]
    assert (report["verdict"], report["start"]) == ("valid", state["start"])


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ({"odds": "queen"}, "horse, two_horses"),
        ({"odds": "horse", "game": "tictactoe"}, "only in xiangqi"),
        ({"clock": {"days": 15}}, "1 to 14 days"),
        ({"clock": {"days": 0}}, "1 to 14 days"),
        ({"clock": {"days": 1, "initial": 60}}, "not both"),
        ({"clock": {}}, "starts with 1 second"),
        ({"local": True, "computer": 1}, "one device"),
    ],
)
def test_terms_that_make_no_sense_are_refused_with_the_cause(alice, asked, cause):
    reply = alice.post("/api/games", {"game": "xiangqi"} | asked)
    assert (reply.status, cause in reply.json["error"]["message"]) == (400, True)


def test_the_next_game_is_the_slow_one_that_needs_a_move_soonest(alice, bob):
    later, sooner, fast = (alice.create(clock=c) for c in ({"days": 9}, {"days": 2}, None))
    for game in (later, sooner, fast):
        bob.join(game)
    assert {game["id"] for game in alice.get("/turns").json["turns"]} == {later, sooner}
    asked = [(alice, ""), (alice, sooner), (bob, "")]
    onward = [who.get(f"/next?after={game}").headers["Location"] for who, game in asked]
    assert onward == [f"/g/{sooner}", f"/g/{later}", "/?next=none"]
    told = [who.get(onward[-1]).text.count('"status">No other game') for who in (alice, bob)]
    assert told == [0, 1]


def test_five_in_a_row_keeps_its_names_and_adds_spellings(server):
    with seated(server, size=15, k=5) as table:
        event = table.first.ask("move", move="H8", typed=True)
        assert (event["side"], event["move"], event["spelling"]) == ("x", "7,7", {"any": "h8"})
        table.second.wait_for("event")
        refusals = [table.second.ask("move", move=m, typed=True)["message"] for m in ("h8", "p1")]
        assert ("h8" in refusals[0], "p1 is off the board" in refusals[1]) == (True, True)
