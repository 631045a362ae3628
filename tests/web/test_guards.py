from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.forking import Server
from tests.support.tables import seated
from tools.client import Visitor, play


@pytest.fixture
def guarded(tmp_path):
    with Server(tmp_path, rate_limits=True) as server:
        yield server


def test_a_post_from_another_site_is_refused(server, alice):
    assert alice.post("/api/games", {"game": "xiangqi"}, Origin="http://example.org").status == 403
    assert alice.post("/api/games", {"game": "xiangqi"}, Origin=server.url).status == 201


def test_a_proxys_mistakes_are_each_logged_once(own_server):
    visitor = Visitor(own_server.port)
    for _ in range(2):
        visitor.get("/", X_Forwarded_Proto="https")
        visitor.get("/ws/lobby")
        visitor.post("/games", Origin="https://qipan.example.org")
    log = own_server.log.read_text()
    assert [log.count(word) for word in ("--trusted-proxies", "Upgrade", "Host on")] == [1, 1, 1]


def test_open_games_and_new_games_are_limited_for_each_visitor(guarded):
    greedy = Visitor(guarded.port)
    greedy.get("/")
    replies = [greedy.post("/api/games", {"game": "tictactoe"}) for _ in range(61)]
    assert [reply.status for reply in replies] == [201] * 50 + [429] * 11
    assert [replies[n].json["error"]["code"] for n in (50, 60)] == [
        "too_many_games",
        "rate_limited",
    ]
    assert int(replies[60].headers["Retry-After"]) > 0
    assert Visitor(guarded.port).create()


def test_sockets_are_limited_for_each_visitor(guarded):
    greedy = Visitor(guarded.port)
    game = greedy.create()
    with ExitStack() as sockets:
        for _ in range(60):
            sockets.enter_context(greedy.connect(game))
        with pytest.raises(InvalidStatus, match="429"):
            greedy.connect(game)


def test_a_flood_of_messages_is_refused(guarded):
    with seated(guarded) as table:
        for _ in range(100):
            table.first.send("chat", text="spam")
        assert table.first.wait_for("refused")["code"] == "rate_limited"


def test_a_classroom_behind_one_address_meets_no_limit(guarded):
    def lesson(_):
        with seated(guarded) as table:
            checks = [pupil.post("/api/check", {"text": "X./.."}).status for pupil in table[3:] * 3]
            return play(table.first, table.second, "0,0 1,0 0,1 1,1 0,2")["winner"], set(checks)

    with ThreadPoolExecutor(20) as threads:
        assert list(threads.map(lesson, range(20))) == [("x", {200})] * 20
