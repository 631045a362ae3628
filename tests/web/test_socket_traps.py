"""The traps of docs/architecture.md, each over a real socket."""

import json
import signal
import socket
import threading
from contextlib import closing, suppress

import pytest

from tests.support import raw
from tests.support.forking import Server
from tests.support.tables import seated
from tools.client import PATIENCE, Visitor, play


@pytest.fixture
def path(alice):
    return f"/ws/games/{alice.create()}"


def test_open_sockets_do_not_hold_up_pages(server, alice, path):
    connections = [raw.upgrade(server.port, path)[0] for _ in range(200)]
    assert alice.get("/healthz").status == 200
    for connection in connections:
        connection.close()


def test_messages_stay_whole_and_in_order_through_a_full_buffer(server):
    with (
        seated(server, size=100) as table,
        closing(raw.upgrade(server.port, f"/ws/games/{table.id}")[0]) as slow,
    ):
        slow.sendall((raw.frame({"type": "sync"}) + raw.frame(b"hi", opcode=9)) * 40)
        play(table.first, table.second, " ".join(f"0,{n}" for n in range(20)))
        slow.sendall(raw.frame({"type": "ping"}))
        messages = []
        while not messages or messages[-1]["type"] != "pong":
            opcode, body = raw.read_frame(slow)
            messages += [json.loads(body)] if opcode == 1 else []
    assert sum(message["type"] == "snapshot" for message in messages) == 41
    assert [message["version"] for message in messages if message["type"] == "event"] == [
        *range(2, 22)
    ]


def test_a_client_that_never_reads_is_dropped_and_blocks_nobody(server):
    with (
        seated(server, size=100) as table,
        closing(raw.upgrade(server.port, f"/ws/games/{table.id}")[0]) as deaf,
    ):
        table.first.wait_for("presence", watchers=1)
        with suppress(OSError):
            deaf.sendall(raw.frame({"type": "sync"}) * 1500)
        table.first.wait_for("presence", watchers=0)
        assert play(table.first, table.second, "0,0")["version"] == 2


def test_a_flood_is_held_back_by_tcp_while_others_play(tmp_path):
    with Server(tmp_path, rate_limits=True) as server, seated(server) as table:
        flooder, _ = raw.upgrade(server.port, f"/ws/games/{table.id}")
        flooder.setblocking(False)
        with closing(flooder):
            chunk, sent = raw.frame({"type": "ping", "pad": "x" * 3000}) * 20, 0
            with suppress(BlockingIOError):
                while sent < 200_000_000:
                    sent += flooder.send(chunk[sent % len(chunk) :])
            assert sent < 200_000_000
            assert play(table.first, table.second, "0,0 1,1")["version"] == 3


def test_compression_is_not_accepted(server, path):
    connection, head = raw.upgrade(server.port, path, Sec_WebSocket_Extensions="permessage-deflate")
    connection.close()
    assert " 101 " in head
    assert "deflate" not in head


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (raw.frame((1000).to_bytes(2), 8), 1000),
        (raw.frame(b"x" * 5000), 1009),
        (raw.frame(b"\xff"), 1007),
    ],
    ids=["goodbye", "oversized", "not-utf8"],
)
def test_nothing_follows_the_close_frame(server, path, frame, code):
    with closing(raw.upgrade(server.port, path)[0]) as connection:
        connection.sendall(frame)
        assert raw.close_code(connection) == code
        assert connection.recv(100) == b""


def test_an_error_closes_with_1011(tmp_path):
    code = "import webapp.web.play.sockets as s; s.answer = lambda *_: 1 / 0"
    with Server(tmp_path, code=code) as server:
        connection, _ = raw.upgrade(server.port, f"/ws/games/{Visitor(server.port).create()}")
        with closing(connection):
            connection.sendall(raw.frame({}))
            assert raw.close_code(connection) == 1011
            assert connection.recv(100) == b""


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://example.org"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_WebSocket_Key": None}, 400),
        ({"Sec_WebSocket_Version": "8"}, 400),
        ({"Upgrade": None}, 400),
        ({"Sec_WebSocket_Protocol": "é"}, 400),
    ],
)
def test_a_bad_handshake_is_refused_before_the_upgrade(server, path, headers, status):
    connection, head = raw.upgrade(server.port, path, **headers)
    connection.close()
    assert head.startswith(f"HTTP/1.1 {status}")


def test_the_server_pings_and_drops_who_does_not_answer(tmp_path):
    code = "from webapp.web.server import websocket; websocket.OPTIONS['ping_interval'] = 0.2"
    with (
        Server(tmp_path, code=code) as server,
        closing(raw.upgrade(server.port, "/ws/lobby")[0]) as mute,
    ):
        while raw.read_frame(mute)[0] != 9:
            pass
        assert raw.close_code(mute) == 1008


def test_small_writes_are_not_delayed(tmp_path):
    code = (
        "import socket, webapp.web.site.pages as s\n"
        "from flask import request\n"
        "option = socket.IPPROTO_TCP, socket.TCP_NODELAY\n"
        "view = lambda: str(request.environ['qipan.socket'].getsockopt(*option))\n"
        "s.blueprint.add_url_rule('/nodelay', 'nodelay', view)"
    )
    with Server(tmp_path, code=code) as server:
        assert int(Visitor(server.port).get("/nodelay").text)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_says_goodbye(own_server, how):
    with closing(raw.upgrade(own_server.port, "/ws/lobby")[0]) as connection:
        raw.read_frame(connection)
        own_server.stop(how)
        assert raw.close_code(connection) == 1012
    assert own_server.process.returncode == 0
    assert "Traceback" not in own_server.log.read_text()


@pytest.mark.parametrize(
    "start",
    [
        b"GET /",
        b"GET / HTTP/1.1\r\nX: ",
        b"POST /api/check HTTP/1.1\r\nContent-Length: 9999\r\n\r\n",
    ],
)
def test_a_request_sent_a_byte_at_a_time_is_cut_off(tmp_path, start):
    code = "from webapp.web.server import handler as h; h.HEADER_SECONDS = h.REQUEST_SECONDS = 0.5"
    with (
        Server(tmp_path, code=code) as server,
        socket.create_connection(("127.0.0.1", server.port), PATIENCE) as slow,
    ):
        slow.sendall(start)
        cut_off = threading.Event()

        def trickle():
            with suppress(OSError):
                while not cut_off.wait(0.05):
                    slow.send(b"x")

        threading.Thread(target=trickle).start()
        try:
            with suppress(ConnectionResetError):
                assert slow.recv(100) == b""
        finally:
            cut_off.set()
    assert "Traceback" not in server.log.read_text()
