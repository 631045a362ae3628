from pathlib import Path

import pytest

from tests.support.warming import cold_server
from tests.support.xiangqi import CHARIOT_FOR_NOTHING, MATE_IN_THREE
from tools.client import Visitor

ASKED = {"text": CHARIOT_FOR_NOTHING, "seconds": 0.05}
DEAD_ENDING = "2b1ka3/4a4/4b4/9/1r7/9/9/4B4/4A4/R1BAK4 w"


def test_analyse_and_review_load_no_numba_in_the_server(alice, server):
    analysis = alice.post("/api/analyse", ASKED | {"lines": 2}).json
    assert (analysis["best"], len(analysis["lines"])) == ("h7h1", 2)
    review = alice.post("/api/review?seconds=0.05", CHARIOT_FOR_NOTHING.encode()).json
    assert review["moves"][-1]["judgement"] == "blunder"
    if (maps := Path(f"/proc/{server.process.pid}/maps")).exists():
        assert "llvmlite" not in maps.read_text()


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("analyse", ASKED | {"lines": 0}, "from 1 to 10"),
        ("analyse", ASKED | {"seconds": -1}, "above 0"),
        ("review", {"text": "X./..\nXO/.."}, "one at a time"),
        (
            "review",
            {"text": "position startpos moves " + "a0a1 a9a8 a1a0 a8a9 " * 151},
            "600 plies",
        ),
    ],
)
def test_refusals_name_their_cause(alice, path, body, said):
    reply = alice.post(f"/api/{path}", body)
    assert (reply.status, said in reply.json["error"]["message"]) == (400, True)


def test_while_it_warms_up_proofs_go_on_and_the_computer_loses_no_time(tmp_path, monkeypatch):
    with cold_server(tmp_path, monkeypatch) as (server, finish):
        visitor = Visitor(server.port)
        reply = visitor.post("/api/analyse", ASKED)
        assert (reply.status, reply.json["error"]["code"]) == (503, "warming_up")
        assert visitor.post("/api/solve", {"text": MATE_IN_THREE}).json["win_in"] == 3
        # Black's first move is forced, so its clock is running when it first needs the engine.
        position = "3k5/9/9/9/p8/9/9/9/9/1R2K3R w"
        game = visitor.create("xiangqi", position=position, computer=3, clock={"initial": 600})
        with visitor.connect(game) as me:
            me.ask("move", move="b0b9")
            me.wait_for("event", kind="move")
            me.ask("move", move="i0i1")
            me.wait_for("warming_up")
            refunds = [me.wait_for("event", kind="resume")["clocks"]["black"] for _ in range(3)]
            assert refunds == pytest.approx([600_000] * 3, abs=100)
            finish()
            assert me.wait_for("event", kind="move")["side"] == "black"
        assert visitor.post("/api/analyse", ASKED).json["best"] == "h7h1"


def test_a_hint_is_for_the_player_whose_turn_it_is_against_the_computer(alice, bob):
    game = alice.create("xiangqi", position="3k5/4a4/9/8p/r8/9/9/9/4A4/RN2K4 w", computer=1)
    hint = alice.post(f"/api/games/{game}/hint").json
    assert (hint["move"], hint["spelling"]["wxf"], alice.state(game)["moves"]) == (
        "a0a5",
        "R9+5",
        [],
    )
    assert bob.post(f"/api/games/{game}/hint").status == 403
    between_people = alice.create()
    bob.join(between_people)
    assert alice.post(f"/api/games/{between_people}/hint").json["error"]["code"] == "not_allowed"


@pytest.mark.parametrize(("position", "answer"), [(DEAD_ENDING, "end"), (None, "decline")])
def test_the_computer_weighs_a_draw(alice, position, answer):
    with alice.connect(alice.create("xiangqi", position=position, computer=4)) as me:
        me.ask("offer", what="draw")
        assert me.wait_for("event")["kind"] == answer
