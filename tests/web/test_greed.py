"""What one visitor sends, or leaves unread, costs the server little."""

import http.client
import sqlite3
from contextlib import ExitStack, closing
from functools import partial

from tests.support.forking import Server
from tests.support.tables import seated
from tools.client import Visitor, play
from webapp.checker import check
from webapp.paste.options import MAX_BYTES
from webapp.web.http.transfers import FOR_ADDRESS, FOR_VISITOR, Transfer, Transfers
from webapp.workers.scheduler import Owner

FORM = "application/x-www-form-urlencoded"


def test_stalled_uploads_block_no_large_paste(server, alice):
    with ExitStack() as held:
        for _ in range(14):
            stalled = http.client.HTTPConnection("127.0.0.1", server.port)
            held.enter_context(closing(stalled))
            stalled.request("POST", "/api/check", b" " * 300_000, {"Content-Length": MAX_BYTES})
        assert alice.post("/api/check", b"X./.." + b" " * 1_000_000).status == 200


def test_a_huge_paste_is_not_sent_back(alice):
    reply = alice.post("/check", b"k=1&text=" + b'"' * 2_000_000, Content_Type=FORM)
    assert (reply.status, "too large to show" in reply.text) == (400, True)
    assert len(reply.body) < 50_000


def test_room_is_made_by_hanging_up_on_whoever_holds_most():
    transfers, ended = Transfers(stalled_after=3600), []

    def hold(address, visitor, size):
        transfer = Transfer(Owner(address, visitor), lambda: ended.append(address + visitor))
        return transfers.hold(transfer, size)

    assert hold("a", "polite", 1000)
    assert all(hold("a", name, FOR_VISITOR) for name in "12")
    assert hold("a", "3", FOR_ADDRESS - 2 * FOR_VISITOR)
    assert ended == ["a1"]
    assert not hold("a", "2", 1)
    assert ended == ["a1"]


def test_a_stalled_transfer_makes_room_for_its_owners_next():
    transfers, ended = Transfers(stalled_after=-1), []
    for name in range(3):
        assert transfers.hold(Transfer(Owner(), partial(ended.append, name)), FOR_VISITOR // 2)
    assert ended == [0]


def test_a_takeback_stores_little_and_is_sent_whole_even_again(own_server):
    moves = [f"{n // 99},{n % 99}" for n in range(60)]
    with seated(own_server, size=100, k=100) as table:
        play(table.first, table.second, " ".join(moves))
        table.first.wait_for("event", version=table.second.ask("offer", what="takeback")["version"])
        event = table.first.ask("accept", id="back", what="takeback")
        assert (event["moves"], event["to_move"]) == (moves[:-1], "o")
        assert event["position"].count("O") == 29
        assert table.first.ask("accept", id="back", what="takeback") == event
        assert table.second.wait_for("event", version=event["version"]) == event
        play(table.second, table.first, "50,50")
        assert table.first.ask("accept", id="back", what="takeback") == event
    with closing(sqlite3.connect(own_server.folder / "qipan.db")) as db:
        assert db.execute("SELECT max(length(body)) FROM events").fetchone()[0] < 300


def test_a_long_game_is_written_by_a_worker_and_not_put_in_a_header(server):
    moves = [f"{n // 99},{n % 99}" for n in range(360)]
    with seated(server, size=100, k=100) as table:
        play(table.first, table.second, " ".join(moves))
        watcher = Visitor(server.port)
        assert check(watcher.get(f"/g/{table[0]}/download").body)[0].moves == moves
        assert watcher.get(f"/g/{table[0]}/check").status == 200


def test_downloads_of_a_game_are_rate_limited(tmp_path):
    with Server(tmp_path, rate_limits=True) as server:
        visitor = Visitor(server.port)
        path = f"/g/{visitor.create()}/download"
        assert any(visitor.get(path).status == 429 for _ in range(700))
