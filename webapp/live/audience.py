"""The sockets of one game, and who is there."""

import gevent
from gevent.lock import Semaphore

from webapp.live.clients import Client, message
from webapp.live.timekeeper import Now
from webapp.match.terms import BOTH
from webapp.store.presence import Presence

_CROWD, _CROWD_SECONDS = 20, 0.5


class Audience:
    def __init__(
        self, seats: dict[str, str], sides: tuple[str, str], always: str | None, now: Now
    ) -> None:
        """`always` is a side that never leaves: the computer's."""
        self.clients: set[Client] = set()
        self.elsewhere = Presence()
        self.exchanging = Semaphore()  # Held while trading counts with the other processes.
        self.unsure = False  # Whether the last such trade failed.
        self._seats, self._sides, self._now = seats, sides, now
        self._due = False
        self._always = Presence(frozenset([always] if always else []))
        self._left_at = {side: now() for side in sides if side != always}

    def side_of(self, client: Client) -> str | None:
        return self._seats.get(client.visitor or "")

    def here(self) -> Presence:
        sides = [self.side_of(client) for client in self.clients]
        present = self._sides if BOTH in sides else filter(None, sides)
        return Presence(frozenset(present), sides.count(None))

    def gone_for(self, side: str) -> int:
        return self._now() - self._left_at[side] if side in self._left_at else 0

    def restart_absences(self) -> None:
        self._left_at = dict.fromkeys(self._left_at, self._now())

    def broadcast(self, text: str) -> None:
        for client in self.clients:
            client.send(text)

    def announce(self) -> None:
        """Tell everyone who is there. A crowd is told only now and then, as each telling costs
        a message for each of its members."""
        if len(self.clients) <= _CROWD:
            self.count()
        elif not self._due:
            self._due = True
            gevent.spawn_later(_CROWD_SECONDS, self.count)

    def count(self) -> None:
        self._due = False
        everyone = self.here().merged_with(self.elsewhere).merged_with(self._always)
        self._left_at = {
            side: self._left_at.get(side, self._now())
            for side in self._sides
            if side not in everyone.sides
        }
        gone = {side: self.gone_for(side) for side in self._left_at}
        present = sorted(everyone.sides)
        self.broadcast(message("presence", present=present, gone=gone, watchers=everyone.watchers))
