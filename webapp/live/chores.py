"""What a server does unasked: flags, leases, expiry, and hearing of the other processes."""

import logging
from collections.abc import Callable
from functools import partial

import gevent
from gevent.pool import Group

from webapp.live.hall import Hall, in_background
from webapp.store.errors import Conflict, Unavailable
from webapp.store.uptime import Outage

log = logging.getLogger(__name__)
INVITATION_LIFE = 7 * 24 * 3600 * 1000
_ORPHANED_AFTER = 6000  # By then the process that owed the computer's move is presumed gone.


class Chores:
    def __init__(self, hall: Hall) -> None:
        self._hall, self._store, self._group = hall, hall.store, Group()
        self._last_outage: list[Outage] = []

    def start(self) -> None:
        hall = self._hall
        chores = [
            (1, self.mind_clocks),
            (2, self.mind_computer),
            (5, self.mind_rooms),
            (600, self.expire_invitations),
        ]
        if self._store.presence:
            chores.append((2, self.renew_presence))
            self._group.spawn(self._store.notices.listen, self.hear, self._catch_up)
        for seconds, chore in chores:
            self._group.spawn(_repeat, seconds, chore)
        self._group.spawn(hall.lobby.watch)

    def stop(self) -> None:
        self._group.kill(timeout=1)

    def mind_clocks(self) -> None:
        timekeeper = self._hall.timekeeper
        if deadlines := self._store.lists.deadlines():
            timekeeper.beat()
        if timekeeper.outages[:1] != self._last_outage:
            self._last_outage = timekeeper.outages[:1]
            for room in self._hall.rooms.values():
                if room.match.running:
                    in_background(room.refresh)
        for game_id, deadline in deadlines:
            self._hall.expect_flag(game_id, deadline)

    def mind_computer(self) -> None:
        patience = _ORPHANED_AFTER if self._store.database.shared else 0
        for game_id in self._store.lists.awaiting_computer_since(self._hall.now() - patience):
            self._hall.wake(game_id)

    def mind_rooms(self) -> None:
        hall = self._hall
        hall.drop_idle_rooms()
        for room in list(hall.rooms.values()):
            if room.behind and room.audience.clients:
                in_background(room.refresh)
            if room.audience.unsure:
                hall.count_heads(room)
        if hosted := [room for room in hall.rooms.values() if hall.is_hosted(room)]:
            hall.keep_listed(hosted)

    def expire_invitations(self) -> None:
        while expired := self._store.lists.waiting_since(self._hall.now() - INVITATION_LIFE):
            for room in filter(None, map(self._hall.room, expired)):
                room.expire()

    def renew_presence(self) -> None:
        if self._store.presence and self._store.presence.renew(self._hall.now()):
            self._recount_all()

    def _recount_all(self) -> None:
        for room in self._hall.rooms.values():
            if room.audience.clients:
                self._hall.count_heads(room)

    def hear(self, topic: str, game_id: str) -> None:
        room = self._hall.rooms.get(game_id)
        if topic == "lobby":
            self._hall.lobby.stir()
        elif topic == "presence" and game_id == "-":
            self._recount_all()
        elif room and topic == "presence":
            self._hall.count_heads(room, publish=False)
        elif room:
            room.behind = True
            if room.audience.clients or room.lock.locked():  # A client may be on its way in.
                in_background(partial(self._hall.follow, room))

    def _catch_up(self) -> None:
        for game_id in self._hall.rooms:
            self.hear("game", game_id)
        self._recount_all()


def _repeat(seconds: float, chore: Callable[[], None]) -> None:
    while True:
        try:
            chore()
        except (Unavailable, Conflict) as error:
            log.warning("%s failed: %s", chore.__name__, error)
        except Exception:
            log.exception("%s failed", chore.__name__)
        gevent.sleep(seconds)
