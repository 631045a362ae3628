"""The lists of games, and the sockets that wait for them to change."""

from contextlib import suppress
from itertools import chain

import gevent
from gevent.event import Event

from webapp.live.clients import Client
from webapp.live.timekeeper import Now
from webapp.store.errors import Unavailable
from webapp.store.lists import Lists, Summary

_LOOK_SECONDS = 3  # A listing also lapses with no event to tell of it.
_CALM_SECONDS = 0.3


def is_my_turn(game: Summary) -> bool:
    if game.status != "playing":
        return False
    return game.you == (game.last.actor if game.last else game.terms.first_to_move)


class Lobby:
    def __init__(self, lists: Lists, now: Now) -> None:
        self._clients: dict[str | None, set[Client]] = {}  # By visitor.
        self._lists, self._now = lists, now
        self._changed = Event()

    def public(self) -> dict[str, list[Summary]]:
        return self._lists.public(self._now())

    def enter(self, client: Client) -> None:
        self._clients.setdefault(client.visitor, set()).add(client)
        client.tell("lobby")

    def leave(self, client: Client) -> None:
        self._clients[client.visitor].remove(client)
        if not self._clients[client.visitor]:
            del self._clients[client.visitor]

    def reconnect(self, visitor: str) -> None:
        for client in self._clients.get(visitor, ()):
            client.ask_to_reconnect()

    def mark_changed(self) -> None:
        self._changed.set()

    def tell_players(self, seats: dict[str, str]) -> None:
        """Their own games have changed."""
        for visitor in seats:
            for client in self._clients.get(visitor, ()):
                client.tell("lobby")

    def watch(self) -> None:
        """Run for ever, telling the clients whenever the public lists differ."""
        shown = None
        while True:
            self._changed.wait(_LOOK_SECONDS)
            self._changed.clear()
            with suppress(Unavailable):
                lists = self.public().values() if self._clients else ()
                listed = [[game.terms.id for game in games] for games in lists]
                if listed != shown:
                    shown = listed
                    for client in chain.from_iterable(self._clients.values()):
                        client.tell("lobby")
            gevent.sleep(_CALM_SECONDS)
