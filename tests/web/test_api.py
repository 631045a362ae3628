import json
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from tests.support.xiangqi import MATE_IN_THREE, played
from tools.client import Visitor
from webapp.checker import check


def test_a_new_game_has_its_defaults(alice):
    state = alice.post(
        "/api/games", {"game": "tictactoe", "size": 15, "clock": {"initial": 60}}
    ).json
    assert (state["k"], state["status"], state["result"], state["version"]) == (
        5,
        "waiting",
        "continue",
        0,
    )
    assert (state["you"], state["clocks"]) == (state["host"], {"x": 60_000, "o": 60_000})


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"game": "capture"}, "must be one of"),
        ({"size": 101}, "size"),
        ({"size": "3"}, "$.size"),
        ({"k": 4}, "in a row to win must"),
        ({"side": "red"}, "side"),
        ({"computer": 9}, "level"),
        ({"clock": {"initial": 0}}, "clock"),
        ({"position": "XXX/OO./..."}, "over"),
        ({"position": "O../.../..."}, "X moves first"),
        ({"game": "xiangqi", "position": "4k4/9/9/9/9/9/9/9/9/R3K4 w"}, "face"),
        ({"game": "xiangqi", "position": ""}, "FEN"),
    ],
)
def test_a_bad_wish_names_its_cause(alice, asked, said):
    reply = alice.post("/api/games", {"game": "tictactoe"} | asked)
    assert reply.status == 400
    assert said in reply.json["error"]["message"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("POST", "/api/games", b"\xff{", 400),
        ("POST", "/api/games", b" " * 300_000, 413),
        ("GET", "/api/games/nope", None, 404),
        ("GET", "/api/games/%00", None, 404),
        ("GET", "/api/check", None, 405),
        ("POST", "/api/check", {"text": 5}, 400),
        ("POST", "/api/check?k=x", b"X./..", 400),
        ("POST", "/api/check", {"text": "", "game": "go"}, 400),
        ("POST", "/api/check", b" " * (17 << 20), 413),
        ("POST", "/api/solve", {"text": "X./..", "seconds": 0}, 400),
        ("POST", "/api/solve", {"text": "X./..\nXO/.."}, 400),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_are_json(alice, method, path, body, status):
    reply = alice.request(method, path, body)
    assert (reply.status, set(reply.json["error"])) == (status, {"code", "message"})


def test_of_several_who_join_at_once_exactly_one_is_seated(server, alice):
    game = alice.create()
    with ThreadPoolExecutor(10) as threads:
        statuses = threads.map(lambda _: Visitor(server.port).join(game).status, range(10))
    assert sorted(statuses) == [200] + [409] * 9
    assert alice.join(game).json["you"] == "x"


def test_only_public_games_are_listed(alice, bob):
    private, public = alice.create(), alice.create(public=True)

    def listed():
        lists = bob.get("/api/games").json
        return [
            (name, g["id"]) for name in lists for g in lists[name] if g["id"] in (private, public)
        ]

    assert listed() == [("open", public)]
    bob.join(public)
    assert listed() == [("playing", public)]


def test_the_api_gives_the_librarys_report(alice):
    text = "1. 炮二平五 馬８進７\n\nXXX/OOO/..."
    expected = json.loads(msgspec.json.encode({"reports": check(text)}))
    assert alice.post("/api/check", {"text": text}).json == expected
    assert alice.post("/api/check", text.encode("utf-16")).json == expected
    assert (
        "轮到" in alice.post("/api/check", {"text": text}, Accept_Language="fr, zh-CN;q=0.5").text
    )


def test_solving(alice):
    solution = alice.post("/api/solve", {"text": MATE_IN_THREE, "seconds": 1e9}).json
    assert (solution["win_in"], solution["shortest"]) == (3, True)
    assert played(MATE_IN_THREE, " ".join(solution["line"])).outcome().winner == "red"
