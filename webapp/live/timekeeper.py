"""The server's time, and the stretches of it that nobody is charged for."""

import logging
import sys
import time
from collections.abc import Callable
from itertools import takewhile

from gevent.lock import Semaphore

from webapp.store.errors import Unavailable
from webapp.store.uptime import Outage, Uptime

log = logging.getLogger(__name__)
Now = Callable[[], int]  # Milliseconds since the epoch.
LONGEST_GAP = 3000
_FRESH = 1500
_ATTEMPTS = 3


def steady_clock() -> Now:
    """Starts at the system's time, and ignores any later step in that."""

    def elapsed() -> float:
        if sys.platform == "win32":
            return time.monotonic()
        # Unlike time.monotonic, these go on while the machine sleeps.
        return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))

    offset = time.time() - elapsed()
    return lambda: int(1000 * (offset + elapsed()))


class Timekeeper:
    def __init__(self, uptime: Uptime, clock: Now, *, alone: bool) -> None:
        self._clock, self._ahead = clock, 0
        self._uptime = uptime
        self._lock = Semaphore()
        self.outages: list[Outage] = []  # Newest first.
        self._last_beat: int | None = None
        self._up_until = 0  # The last beat or tick. A tick is not stored.
        self._known_failure = 0.0
        # A server that has the database to itself knows that any gap before it was an outage.
        self._first_gap = 0 if alone else LONGEST_GAP

    def now(self) -> int:
        return self._clock() + self._ahead

    def beat(self, fresh_for: int = 0) -> None:
        """Raises Unavailable."""
        if self._is_fresh(fresh_for):
            return
        with self._lock:
            if not self._is_fresh(fresh_for):
                now = self.now()
                gap = self._first_gap if self._last_beat is None else LONGEST_GAP
                known_until = self.outages[0].ended if self.outages else 0
                last, new_outages = self._uptime.beat(now, gap, self._up_until, known_until)
                self.outages[:0] = new_outages
                if (behind := last - self.now()) > LONGEST_GAP:
                    # Games' time must never go back, or their clocks would stand still.
                    said = (
                        "the system clock is %d s behind the games' time, which goes on from there"
                    )
                    log.warning(said, behind // 1000)
                    self._ahead = self._ahead + behind
                    now = last
                self._last_beat = self._up_until = now

    def tick(self, failed_at: float) -> None:
        """Note that the server is up. It writes only after a gap, or a new failure of the database.

        Slow games need no more. After a crash, all the time since the last beat is given back.
        """
        if failed_at > self._known_failure or self.now() - self._up_until > LONGEST_GAP:
            self.beat()
            self._known_failure = failed_at
        else:
            self._up_until = self.now()

    def _is_fresh(self, within: int) -> bool:
        return self._last_beat is not None and 0 <= self.now() - self._last_beat < within

    def downtime_since(self, instant: int) -> int:
        """How much of the time since `instant` was outage. Raises Unavailable."""
        # A beat that stalls is itself an outage, which only the next one records.
        for _ in range(_ATTEMPTS):
            self.beat(fresh_for=_FRESH)
            if self._is_fresh(_FRESH):
                now = self.now()
                return sum(
                    ended - max(began, instant)
                    for began, ended in takewhile(lambda o: o.ended > instant, self.outages)
                    if ended <= now
                )
        raise Unavailable("the heartbeat cannot keep up")
