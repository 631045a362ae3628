"""A registry on a real database, in this process, with a clock that the test winds."""

import json

import gevent

from tests.support.sqlite import migrate_if_new
from webapp.games.variant import Setup
from webapp.live.clients import Client
from webapp.live.dispatch import answer
from webapp.live.registry import RoomRegistry
from webapp.match.terms import Terms
from webapp.store.store import Store
from webapp.workers.pools import Pools


class Harness:
    def __init__(self, url, *, creates=True, **terms):
        self.now = 1_000_000
        migrate_if_new(url)
        self.store = Store(url)
        self.restart()
        if creates:
            agreed = Terms("game", "tictactoe", Setup(None, 3, 3), self.now, "x", **terms)
            self.registry.create(agreed, "x")

    def restart(self):
        self.registry = RoomRegistry(self.store, Pools(1).computer, lambda: self.now)
        self.registry.expect_flag = lambda *_: None  # Its timers run on the real clock.

    def close(self):
        gevent.idle()
        self.store.close()

    @property
    def room(self):
        return self.registry.room("game")

    def wind(self, seconds):
        """Let time pass with the server up."""
        for _ in range(seconds):
            self.now += 1000
            self.registry.timekeeper.beat()

    def connect(self, visitor):
        inbox = []
        client = Client(visitor, "en", lambda text: inbox.append(json.loads(text)))
        self.registry.enter(self.room, client)
        return client, inbox

    def send(self, connection, type_, **fields):
        """Return the last message that the sender has."""
        client, inbox = connection
        message = {
            "type": type_,
            "id": f"id-{len(inbox)}-{self.now}",
            "version": self.room.match.version,
        }
        answer(self.room, lambda: True, client, json.dumps(message | fields), lambda _: True)
        return inbox[-1]

    def state(self):
        self.room.refresh()
        return self.room.state(None)
