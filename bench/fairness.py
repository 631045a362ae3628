"""What a polite visitor waits, and what the server holds, beside a greedy one at its address."""

import json
import socket
import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

import psutil

from bench.measuring import random_fens, report, timed
from tools.client import Visitor
from tools.server import Server
from webapp.paste.options import MAX_BYTES

ROUNDS = 8
MATE_IN_THREE = "2bak4/4a4/9/5N3/9/9/6RC1/9/3p2r2/4K4 w"


def _ask(visitor: Visitor, path: str, text: str = MATE_IN_THREE) -> None:
    reply = visitor.post(path, {"text": text})
    assert reply.status == 200, reply.text


def _computer_move(visitor: Visitor) -> None:
    with visitor.connect(visitor.create(computer=1)) as seat:
        seat.ask("move", move="1,1")
        seat.wait_for("event")


def _unread(port: int, path: str, body: bytes, kind: str, missing: int) -> socket.socket:
    """A request with no cookie, whose reply is never read."""
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/{kind}\r\n"
    connection = socket.create_connection(("127.0.0.1", port), timeout=10)
    with suppress(OSError):  # The server may hang up on it.
        connection.sendall(f"{head}Content-Length: {len(body) + missing}\r\n\r\n".encode() + body)
    return connection


@contextmanager
def _greedy_visitor(port: int) -> Iterator[None]:
    solve = json.dumps({"text": "position startpos", "seconds": 10}).encode()
    book = "\n".join(random_fens(100) * 150).encode()
    requests = [
        (14, ("/api/check", b" " * (MAX_BYTES - 1), "octet-stream", 1)),
        (2, ("/check", b"k=1&text=" + b'"' * (MAX_BYTES - 9), "x-www-form-urlencoded", 0)),
        (4, ("/api/check", book, "octet-stream", 0)),
        (6, ("/api/solve", solve, "json", 0)),
    ]
    with ExitStack() as held:
        for count, request in requests:
            for _ in range(count):
                held.enter_context(_unread(port, *request))
        player = Visitor(port)
        for _ in range(6):
            seat = held.enter_context(player.connect(player.create(size=100, k=20, computer=5)))
            seat.ask("move", move="50,50")
        yield


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), rate_limits=True) as server:
        polite = Visitor(server.port)
        process = psutil.Process(server.process.pid)
        polite.get("/")
        actions: dict[str, Callable[[], None]] = {
            "check": partial(_ask, polite, "/api/check"),
            "check of 2,000 FENs": partial(
                _ask, polite, "/api/check", "\n".join(random_fens(100) * 20)
            ),
            "solve": partial(_ask, polite, "/api/solve"),
            "computer move": partial(_computer_move, polite),
        }
        for action in actions.values():
            action()
        for name, beside in (
            ("alone", ExitStack),
            ("beside a greedy one", partial(_greedy_visitor, server.port)),
        ):
            times: dict[str, list[float]] = {each: [] for each in actions}
            memory = 0
            for turn in range(ROUNDS):
                with beside():
                    for each in [*actions][turn % len(actions) :] + [*actions][
                        : turn % len(actions)
                    ]:
                        times[each].append(timed(actions[each]))
                        memory = max(memory, process.memory_info().rss)
            figures = (
                f"{k} {statistics.median(v):.2f} s, at worst {max(v):.2f}" for k, v in times.items()
            )
            report(f"A polite visitor, {name}", *figures, f"server {memory / 1e6:.0f} MB")
