"""A visitor who uses a real server by HTTP and WebSocket, for the tests and the benchmarks."""

import http.client
import json
import secrets
from contextlib import closing
from itertools import count
from typing import Any, NamedTuple

from websockets.sync.client import connect

PATIENCE = 120  # Seconds after which a wait has failed. A busy machine can be ten times slower.
Json = dict[str, Any]


class Reply(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Visitor:
    def __init__(self, port: int, cookie: str = "") -> None:
        self.port, self.cookie = port, cookie

    def request(self, method: str, path: str, body: object = None, **headers: str) -> Reply:
        """A body of bytes is sent as it is, and any other as JSON."""
        sent = {"Cookie": self.cookie} | {name.replace("_", "-"): v for name, v in headers.items()}
        if body is not None and not isinstance(body, bytes):
            body = json.dumps(body).encode()
            sent["Content-Type"] = "application/json"
        with closing(
            http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        ) as connection:
            connection.request(method, path, body, sent)
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                if cookie.startswith("qipan_visitor="):
                    self.cookie = cookie.partition(";")[0]
            return Reply(response.status, response.headers, response.read())

    def get(self, path: str, **headers: str) -> Reply:
        return self.request("GET", path, **headers)

    def post(self, path: str, body: object = None, **headers: str) -> Reply:
        return self.request("POST", path, body, **headers)

    def create(self, game: str = "tictactoe", **options: object) -> str:
        """Make a game, by default as the side that starts, and return its id."""
        side = "red" if game == "xiangqi" else "x"
        reply = self.post("/api/games", {"game": game, "side": side} | options)
        assert reply.status == 201, reply.text
        return str(reply.json["id"])

    def join(self, game_id: str) -> Reply:
        return self.post(f"/api/games/{game_id}/join")

    def state(self, game_id: str) -> Json:
        state: Json = self.get(f"/api/games/{game_id}").json
        return state

    def connect(self, game_id: str) -> "Socket":
        return Socket(f"ws://127.0.0.1:{self.port}/ws/games/{game_id}", self.cookie)


class Socket:
    def __init__(self, url: str, cookie: str) -> None:
        self.connection = connect(
            url, additional_headers={"Cookie": cookie}, proxy=None, max_queue=None, close_timeout=1
        ).__enter__()
        self.events: list[Json] = []
        self.version = 0
        self._ids = (f"{secrets.token_hex(4)}-{n}" for n in count())
        self.first = self.receive()

    def __enter__(self) -> "Socket":
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def receive(self) -> Json:
        message: Json = json.loads(self.connection.recv(PATIENCE))
        if message["type"] == "snapshot":
            self.version = message["state"]["version"]
        elif message["type"] == "event":
            self.events.append(message)
            self.version = max(self.version, message["version"])
        return message

    def wait_for(self, type_: str, **fields: object) -> Json:
        while True:
            message = self.receive()
            if message["type"] == type_ and fields.items() <= message.items():
                return message

    def send(self, type_: str, **fields: object) -> str:
        """Send a message, with a new id and the last version seen unless they are given."""
        message: Json = {"type": type_, "id": next(self._ids), "version": self.version} | fields
        self.connection.send(json.dumps(message))
        return str(message["id"])

    def answer_to(self, command_id: str) -> Json:
        while (message := self.receive()).get("id") != command_id:
            pass
        return message

    def ask(self, type_: str, **fields: object) -> Json:
        """Send a command, and return its event or its refusal."""
        return self.answer_to(self.send(type_, **fields))


def play(first: Socket, second: Socket, moves: str) -> Json:
    """Play moves in turn, each seen by both, and return the last event."""
    event: Json = {}
    for move in moves.split():
        event = first.ask("move", move=move)
        assert event["type"] == "event", event
        assert second.wait_for("event", version=event["version"]) == event
        first, second = second, first
    return event
