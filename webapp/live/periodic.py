"""What a server does unasked: flags, leases, expiry, and hearing of the other processes."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import gevent
from gevent.pool import Group

from webapp.live.registry import FLAG_HORIZON, RoomRegistry, in_background
from webapp.store.errors import Conflict, Unavailable
from webapp.store.games import INVITATION_LIFE
from webapp.store.uptime import Outage

log = logging.getLogger(__name__)
_ORPHANED_AFTER = 6000  # By then the process that owed the computer's move is presumed gone.


class PeriodicTasks:
    def __init__(self, registry: RoomRegistry) -> None:
        self._registry = registry
        self._store = registry.store
        self._group = Group()
        self._last_outage: list[Outage] = []

    def start(self) -> None:
        registry = self._registry
        tasks = [
            (1, self.check_clocks),
            (2, self.wake_computer_games),
            (5, self.maintain_rooms),
            (600, self.expire_invitations),
            (600, self.expire_reviews),
        ]
        if self._store.presence:
            tasks.append((2, self.renew_presence))
            self._group.spawn(self._store.notices.listen, self.hear, self._catch_up)
        for seconds, task in tasks:
            self._group.spawn(_repeat, seconds, task)
        self._group.spawn(registry.lobby.watch)

    def stop(self) -> None:
        self._group.kill(timeout=1)
        with suppress(Unavailable, Conflict, gevent.Timeout), gevent.Timeout(1):
            self._registry.timekeeper.beat()  # So that the outage is known to begin now.

    def check_clocks(self) -> None:
        timekeeper = self._registry.timekeeper
        if deadlines := self._store.lists.deadlines():
            timekeeper.beat()
        deadlines += self._store.lists.slow_deadlines(self._registry.now() + FLAG_HORIZON)
        timekeeper.tick(self._store.database.failed_at)
        if timekeeper.outages[:1] != self._last_outage:
            self._last_outage = timekeeper.outages[:1]
            for room in self._registry.rooms.values():
                if room.match.deadline:
                    in_background(room.refresh)
        for game_id, deadline in deadlines:
            self._registry.expect_flag(game_id, deadline)

    def wake_computer_games(self) -> None:
        patience = _ORPHANED_AFTER if self._store.database.shared else 0
        for game_id in self._store.lists.awaiting_computer_since(self._registry.now() - patience):
            self._registry.wake(game_id)

    def maintain_rooms(self) -> None:
        registry = self._registry
        registry.drop_idle_rooms()
        for room in list(registry.rooms.values()):
            if room.behind and room.audience.clients:
                in_background(room.refresh)
            if room.audience.unsure:
                registry.update_presence(room)
        if hosted := [room for room in registry.rooms.values() if registry.is_hosted(room)]:
            registry.keep_listed(hosted)

    def expire_invitations(self) -> None:
        while expired := self._store.lists.waiting_since(self._registry.now() - INVITATION_LIFE):
            for room in filter(None, map(self._registry.room, expired)):
                room.expire()

    def expire_reviews(self) -> None:
        self._store.reviews.expire(self._registry.now())

    def renew_presence(self) -> None:
        self._registry.timekeeper.beat()  # Which keeps the processes' times in step.
        if self._store.presence and self._store.presence.renew(self._registry.now()):
            self._recount_all()

    def _recount_all(self) -> None:
        for room in self._registry.rooms.values():
            if room.audience.clients:
                self._registry.update_presence(room)

    def hear(self, topic: str, subject: str) -> None:
        room = self._registry.rooms.get(subject)
        if topic == "lobby":
            self._registry.lobby.mark_changed()
        elif topic == "club":
            self._registry.clubs.tell(*subject.split())
        elif topic == "removed":
            self._registry.forget(subject)
        elif topic == "visitor":
            self._registry.visitor_changed(subject)
        elif topic == "presence" and subject == "-":
            self._recount_all()
        elif room and topic == "presence":
            self._registry.update_presence(room, publish=False)
        elif room:
            room.behind = True
            if room.audience.clients or room.lock.locked():  # A client may be on its way in.
                in_background(partial(self._registry.follow, room))

    def _catch_up(self) -> None:
        for game_id in self._registry.rooms:
            self.hear("game", game_id)
        self._recount_all()
        self._registry.clubs.tell_everyone()
        in_background(self._recheck_devices)

    def _recheck_devices(self) -> None:
        rooms = self._registry.rooms.values()
        for device, visitor in {(c.device, c.visitor) for r in rooms for c in r.audience.clients}:
            if device and visitor and self._store.devices.visitor_of(device) != visitor:
                self._registry.visitor_changed(visitor)


def _repeat(seconds: float, task: Callable[[], None]) -> None:
    while True:
        try:
            task()
        except (Unavailable, Conflict) as error:
            log.warning("%s failed: %s", task.__name__, error)
        except Exception:
            log.exception("%s failed", task.__name__)
        gevent.sleep(seconds)
