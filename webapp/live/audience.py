"""The sockets of one game, and who is there."""

import gevent
from gevent.lock import Semaphore

from webapp.live.clients import Client, message
from webapp.live.timekeeper import Now
from webapp.match.state import Match
from webapp.match.terms import BOTH, GUEST
from webapp.store.presence import Presence

_CROWD, _CROWD_SECONDS = 20, 0.5


class Audience:
    def __init__(self, seats: dict[str, str], match: Match, now: Now) -> None:
        self.clients: set[Client] = set()
        self.elsewhere = Presence()
        self.exchanging = Semaphore()  # Held while trading counts with the other processes.
        self.unsure = False  # Whether the last such trade failed.
        self._seats, self._match, self._now = seats, match, now
        self._due = False
        self._always = Presence(frozenset([GUEST] if match.terms.computer else []))
        self._left_at = {seat: now() for seat in match.sides if seat not in self._always.seats}

    def seat_of(self, client: Client) -> str | None:
        return self._seats.get(client.visitor or "")

    def here(self) -> Presence:
        seats = [self.seat_of(client) for client in self.clients]
        present = self._match.sides if BOTH in seats else filter(None, seats)
        return Presence(frozenset(present), seats.count(None))

    def everyone(self) -> Presence:
        return self.here().merged_with(self.elsewhere).merged_with(self._always)

    def gone_for(self, seat: str) -> int:
        return self._now() - self._left_at[seat] if seat in self._left_at else 0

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
        everyone = self.everyone()
        self._left_at = {
            seat: self._left_at.get(seat, self._now())
            for seat in self._match.sides
            if seat not in everyone.seats
        }
        gone = self._match.by_side({seat: self.gone_for(seat) for seat in self._left_at})
        present = sorted(map(self._match.side_for, everyone.seats))
        self.broadcast(message("presence", present=present, gone=gone, watchers=everyone.watchers))
