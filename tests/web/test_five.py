"""Renju and swap2 over real sockets."""

import pytest

from tests.support.five import cell_of, cells
from tools.client import Visitor, play

OPENING = cells("h8 i9 k5")


def place(socket, other, moves):
    for move in moves:
        event = socket.ask("move", move=move)
        assert other.wait_for("event", version=event["version"]) == event
    return event


def choose(socket, other, what):
    event = socket.ask("choose", what=what)
    other.wait_for("event", kind="choose", version=event["version"])
    return event


def test_a_forbidden_move_is_announced_and_refused(alice, bob):
    bob.join(game := alice.create(rule="renju"))
    with alice.connect(game) as x, bob.connect(game) as o:
        event = play(x, o, " ".join(cells("f8 a1 g8 a3 h9 a5 h10 a7")))
        assert event["forbidden"] == alice.state(game)["forbidden"] == cells("h8")
        refusal = x.ask("move", move=cell_of("h8"))
        assert (refusal["code"], len(refusal["blockers"])) == ("illegal_move", 4)
        assert x.ask("move", move="pass", typed=True)["code"] == "illegal_move"
    assert (
        alice.post("/api/check", alice.get(f"/g/{game}/download").body).json["reports"][0]["rule"]
        == "renju"
    )


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        ({"rule": "freestyle"}, ("freestyle", 15, 5)),
        ({"size": 15, "k": 5}, ("freestyle", 15, 5)),
        ({"rule": "standard", "size": 20}, ("standard", 20, 5)),
        ({"swap2": True}, ("freestyle", 15, 5)),
        ({"rule": "caro"}, None),
        ({"rule": "renju", "k": 4}, None),
        ({"rule": "renju", "size": 30}, None),
        ({"rule": "renju", "size": 22, "computer": 1}, None),
        ({"swap2": True, "game": "xiangqi"}, None),
    ],
)
def test_a_rule_or_swap2_implies_five_in_a_row(alice, options, fields):
    reply = alice.post("/api/games", {"game": "tictactoe"} | options)
    assert reply.status == (201 if fields else 400)
    assert not fields or tuple(reply.json[name] for name in ("rule", "size", "k")) == fields


@pytest.mark.parametrize(
    ("choices", "alices"),
    [(["o"], "x"), (["x"], "o"), (["two_more", "x"], "x"), (["two_more", "o"], "o")],
)
def test_each_way_through_swap2(alice, bob, choices, alices):
    bob.join(game := alice.create(swap2=True, clock={"initial": 600}))
    with alice.connect(game) as a, bob.connect(game) as b:
        assert b.ask("move", move="0,0")["code"] == "not_your_turn"
        assert a.ask("choose", what="x")["code"] == "not_allowed"
        assert (
            place(a, b, OPENING)["choices"] == bob.state(game)["choices"] == ["x", "o", "two_more"]
        )
        assert (a.ask("choose", what="x")["code"], b.ask("move", move="0,0")["code"]) == (
            "not_your_turn",
            "not_allowed",
        )
        event = choose(b, a, choices[0])
        if choices[1:]:
            assert (place(b, a, cells("c3 d4"))["choices"], event["running"]) == (["x", "o"], False)
            assert a.ask("choose", what="two_more")["code"] == "not_allowed"
            event = choose(a, b, choices[1])
        state = alice.state(game)
        assert (state["you"], state["choices"], state["to_move"], event["running"]) == (
            alices,
            [],
            "o",
            True,
        )
        white, black = (a, b) if alices == "o" else (b, a)
        assert black.ask("offer", what="takeback")["code"] == "not_allowed"
        assert black.ask("move", move="0,0")["code"] == "not_your_turn"
        assert play(white, black, "0,0 0,1")["to_move"] == "o"


def test_a_player_keeps_name_words_and_result_through_a_swap_and_a_restart(own_server):
    alice, bob = Visitor(own_server.port), Visitor(own_server.port)
    game = alice.create(swap2=True, name="Alice")
    bob.post(f"/api/games/{game}/join", {"name": "Bob"})
    with alice.connect(game) as a, bob.connect(game) as b:
        a.ask("chat", text="before")
        place(a, b, OPENING)
        sent = b.send("choose", what="x")
        original = b.answer_to(sent)
    own_server.stop()
    own_server.start()
    with alice.connect(game) as a, bob.connect(game) as b:
        assert a.first["state"]["names"] == {"o": "Alice", "x": "Bob"}
        assert a.wait_for("chat")["side"] == "o"
        assert b.ask("choose", id=sent, version=0, what="x") == original
        assert a.ask("resign")["winner"] == "x"
        assert ("Lost" in alice.get("/games").text, "Won" in bob.get("/games").text) == (True, True)
        for path in (f"/g/{game}/download", "/games/download"):
            assert '[X "Bob"]\n[O "Alice"]\n[Result "1-0"]' in alice.get(path).text
            assert '[Swap2 "3"]' in alice.get(path).text
        assert "PB[Bob]" in alice.get(f"/g/{game}/download?kind=sgf").text
        a.ask("offer", what="rematch")
        b.wait_for("event", kind="offer")
        rematch = bob.state(b.ask("accept", what="rematch")["rematch"])
    assert (rematch["you"], rematch["actor"], rematch["earlier_score"]) == (
        "x",
        "x",
        {"x": 1, "o": 0},
    )


def test_the_computer_opens_and_plays_on_with_the_colour_left_to_it(alice):
    with alice.connect(game := alice.create(swap2=True, side="o", computer=1)) as socket:
        if not socket.first["state"]["choices"]:
            socket.wait_for("event", choices=["x", "o", "two_more"])
        socket.ask("choose", what="x")
        assert socket.wait_for("event", kind="move")["side"] == "o"
    assert alice.state(game)["computer"]["side"] == "o"


def test_the_computer_takes_the_better_side(alice):
    with alice.connect(
        game := alice.create(swap2=True, computer=1, clock={"initial": 12})
    ) as socket:
        for move in cells("h8 a1 i9"):
            socket.ask("move", move=move)
        assert socket.wait_for("event", kind="choose")["what"] == "x"
    assert (alice.state(game)["you"], alice.state(game)["to_move"]) == ("o", "o")
