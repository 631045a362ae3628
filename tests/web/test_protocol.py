import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.tables import seated
from tests.support.xiangqi import ENDING
from tools.client import Visitor, play


@pytest.fixture
def table(server):
    with seated(server) as made:
        yield made


def test_a_win_is_one_event_with_its_line(table):
    event = play(table.first, table.second, "0,0 1,0 0,1 1,1 0,2")
    assert (event["status"], event["winner"], event["reason"]) == ("finished", "x", "line")
    assert event["line"] == ["0,0", "0,1", "0,2"]
    assert [each["version"] for each in table.second.events] == [2, 3, 4, 5, 6]


def test_refusals_come_in_their_order(alice, bob):
    game = alice.create()
    bob.get("/")
    with alice.connect(game) as x, bob.connect(game) as watcher:
        assert watcher.ask("move", move=7)["code"] == "bad_message"
        assert watcher.ask("move", move="9,9")["code"] == "not_seated"
        assert x.ask("move", move="9,9")["code"] == "not_started"
        bob.join(game)
        o = watcher  # The same socket now speaks for the seat.
        assert x.ask("move", move="0,0", version=0)["type"] == "event"
        assert x.ask("move", move="9,9", version=1)["code"] == "stale"
        assert x.ask("move", move="9,9")["code"] == "not_your_turn"
        assert o.ask("move", move="0,0", version=2)["code"] == "illegal_move"
        o.ask("resign")
        assert x.ask("move", move="9,9", version=0)["code"] == "game_over"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "{",
        '{"type":"dance"}',
        '{"type":"resign"}',
        "[" * 4000,
        '{"type":"chat","text":" "}',
        b"\0",
    ],
)
def test_a_bad_message_is_refused_and_the_socket_lives(table, text):
    table.first.connection.send(text)
    assert table.first.wait_for("refused")["code"] == "bad_message"
    table.first.send("ping")
    assert table.first.wait_for("pong")["version"] == 1


def test_a_command_sent_again_gets_its_first_event(table):
    first = table.first.ask("move", id="same", move="0,0")
    table.second.wait_for("event")
    assert table.second.ask("move", id="same", move="1,1")["version"] == 3
    table.first.wait_for("event", version=3)
    assert table.first.ask("move", id="same", move="2,2") == first
    assert table.host.state(table.id)["moves"] == ["0,0", "1,1"]


def test_abort_only_before_both_have_moved(server, table):
    play(table.first, table.second, "0,0 1,1")
    assert table.first.ask("abort")["code"] == "not_allowed"
    assert table.first.ask("claim")["code"] == "not_allowed"
    with seated(server) as fresh:
        assert fresh.second.ask("abort")["reason"] == "aborted"


def test_offers_lapse_are_declined_and_cross(table):
    x, o = table.first, table.second
    x.ask("offer", what="draw")
    assert x.ask("accept", what="draw")["code"] == "not_allowed"
    play(x, o, "0,0")
    assert o.ask("accept", what="draw")["code"] == "not_allowed"
    x.ask("offer", what="draw")
    assert o.ask("accept", what="draw", version=3)["code"] == "stale"
    assert o.ask("decline", what="draw")["kind"] == "decline"
    x.ask("offer", what="draw")
    assert o.ask("offer", what="draw")["reason"] == "agreement"


def test_a_takeback_that_crosses_a_move(table):
    x, o = table.first, table.second
    play(x, o, "0,0 1,1")
    assert o.ask("offer", what="takeback", version=2)["code"] == "stale"
    x.ask("offer", what="takeback")
    o.wait_for("event", kind="offer")
    assert o.ask("accept", what="takeback")["position"] == ".../.../..."
    assert x.ask("move", move="2,2", version=4)["code"] == "stale"
    assert x.ask("offer", what="takeback")["code"] == "not_allowed"


def test_rematches_pressed_at_once_and_twice_make_one_game(table):
    x, o = table.first, table.second
    assert x.ask("offer", what="rematch")["code"] == "not_allowed"
    o.ask("resign")
    x.wait_for("event", kind="end")
    sent = [(side, side.send("offer", what="rematch")) for side in (x, o, x, o)]
    for side, command in sent:
        side.answer_to(command)
    (next_id,) = {event["rematch"] for event in x.events + o.events if event["kind"] == "rematch"}
    state = table.host.state(next_id)
    assert (state["status"], state["you"], state["earlier_score"]) == (
        "playing",
        "o",
        {"x": 0, "o": 1},
    )


def test_presence_counts_seats_not_tabs(server, table):
    with table.host.connect(table.id), Visitor(server.port).connect(table.id):
        assert table.second.wait_for("presence", watchers=1)["present"] == ["o", "x"]
    assert table.second.wait_for("presence", watchers=0)["present"] == ["o", "x"]
    table.first.connection.close()
    assert list(table.second.wait_for("presence", present=["o"])["gone"]) == ["x"]


def test_chat_is_for_the_players_and_survives_a_reconnect(server, table):
    with Visitor(server.port).connect(table.id) as watcher:
        table.first.send("chat", text="<b>好</b>\u202e\n!")
        assert table.second.wait_for("chat")["text"] == "<b>好</b> !"
        watcher.send("chat", text="psst")
        while (message := watcher.receive())["type"] != "refused":
            assert message["type"] != "chat"
    with table.guest.connect(table.id) as again:
        assert again.wait_for("chat")["side"] == "x"


def test_xiangqi_warns_and_then_rules_on_a_perpetual_check(server):
    with seated(server, "xiangqi", position=ENDING) as (_, red, black, *_):
        assert "a0a9" in red.first["state"]["legal_moves"]
        assert "Red's turn" in red.ask("move", move="d9d8")["message"]
        assert red.ask("move", move="车九进九", typed=True)["check"]
        black.wait_for("event")
        warned = play(black, red, "d9d8 a9a8 d8d9 a8a9")
        assert warned["warning"] == {"side": "red", "reason": "perpetual_check"}
        assert play(black, red, "d9d8 a9a8 d8d9 a8a9")["winner"] == "black"


def test_a_move_costs_the_same_on_the_wire_however_many_came_before(server):
    with seated(server, size=100, k=100) as table:
        play(
            table.first, table.second, " ".join(f"{10 + n // 80},{10 + n % 80}" for n in range(300))
        )
        sizes = [len(json.dumps(event)) for event in table.first.events]
    assert max(sizes) - min(sizes) <= 4


@pytest.mark.parametrize(
    ("game", "side", "move"), [("tictactoe", "o", "0,1"), ("xiangqi", "black", "a6a5")]
)
def test_the_computer_moves_grants_takebacks_and_plays_a_rematch(alice, game, side, move):
    game_id = alice.create(game, side=side, computer=2, size=15)
    with alice.connect(game_id) as me:
        if not me.first["state"]["moves"]:
            me.wait_for("event", kind="move")
        me.ask("move", move=move)
        me.wait_for("event", kind="move")
        me.ask("offer", what="draw")
        me.wait_for("event", kind="decline")
        me.ask("offer", what="takeback")
        assert len(me.wait_for("event", kind="takeback")["moves"]) == 1
        me.ask("resign")
        me.ask("offer", what="rematch")
        assert (
            alice.state(me.wait_for("event", kind="rematch")["rematch"])["computer"]["side"] == side
        )


def test_a_move_is_stored_small_and_its_message_is_the_same_when_it_is_sent_again(own_server):
    with seated(own_server, "xiangqi", clock={"initial": 600}) as table:
        first = table.first.ask("move", id="a" * 36, move="h2e2")
        table.second.wait_for("event", move="h2e2")
        play(table.second, table.first, "h9g7 h0g2")
        assert table.first.ask("move", id="a" * 36, move="h2e2") == first
        table.second.ask("resign")
    with closing(sqlite3.connect(own_server.folder / "qipan.db")) as db:
        assert db.execute("SELECT max(length(body)) FROM events").fetchone()[0] < 250
        assert db.execute("SELECT winner, reason FROM games").fetchone() == ("host", "resignation")
    assert len(first["legal_moves"]) == 45
