"""How much one device, or one address, may ask of a process."""

import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from limits import RateLimitItemPerDay, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from webapp.live.dispatch import TOO_FAST
from webapp.text import msg
from webapp.web.http.errors import HttpError

# Each minute: for a device, and for an address, which may be a whole classroom.
PER_MINUTE = {
    "games": (60, 1200),
    "checks": (300, 6000),
    "steps": (600, 12_000),
    "solves": (90, 2400),
    "analyses": (300, 6000),
    "reviews": (10, 200),
    "studies": (20, 400),
    "saves": (120, 2400),
    "histories": (120, 2400),
    "downloads": (6, 120),
    "devices": (20, 400),
    "clubs": (600, 30_000),
    "sockets": (300, 6000),
}
SOCKETS = 60, 1000
OPEN_GAMES = 50
_STORED_BYTES = RateLimitItemPerDay(100_000_000)  # For an address, as cookies can be made up.
MESSAGES_AT_ONCE, MESSAGES_PER_SECOND = 400, 30


def network_of(address: str) -> str:
    """Whoever has one IPv6 address has its whole /64."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))


class Quotas:
    def __init__(self, *, enforced: bool) -> None:
        self.enforced = enforced
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._sockets: Counter[str] = Counter()

    def spend(self, kind: str, device: str | None, address: str) -> None:
        if not self.enforced:
            return
        for most, who in zip(PER_MINUTE[kind], (device, network_of(address)), strict=True):
            limit = RateLimitItemPerMinute(most)
            if who and not self._limiter.hit(limit, kind, who):
                wait = self._limiter.get_window_stats(limit, kind, who).reset_time - time.time()
                raise HttpError(429, "rate_limited", TOO_FAST, retry_after=int(wait) + 1)

    def spend_storage(self, size: int, address: str) -> None:
        """For the bytes by which studies or progress grow."""
        who = network_of(address)
        if self.enforced and size > 0 and not self._limiter.hit(_STORED_BYTES, who, cost=size):
            said = msg("Too much has been saved from this address today. Download it instead.")
            raise HttpError(429, "rate_limited", said)

    def require_room_for_socket(self, device: str | None, address: str) -> None:
        self.spend("sockets", device, address)
        for most, who in zip(SOCKETS, (device, network_of(address)), strict=True):
            if self.enforced and who and self._sockets[who] >= most:
                said = msg("Too many pages are open at once. Close some, and try again.")
                raise HttpError(429, "rate_limited", said, retry_after=5)

    @contextmanager
    def holding_socket(self, device: str | None, address: str) -> Iterator[None]:
        holders = [who for who in (device, network_of(address)) if who]
        self._sockets.update(holders)
        try:
            yield
        finally:
            for who in holders:
                self._sockets[who] -= 1
                if not self._sockets[who]:
                    del self._sockets[who]


class Allowance:
    """One socket's messages, as a token bucket."""

    __slots__ = ("_at", "_enforced", "tokens")

    def __init__(self, *, enforced: bool) -> None:
        self.tokens = float(MESSAGES_AT_ONCE)
        self._at = time.monotonic()
        self._enforced = enforced

    def afford(self, cost: int) -> bool:
        if not self._enforced:
            return True
        now = time.monotonic()
        self.tokens = min(self.tokens + (now - self._at) * MESSAGES_PER_SECOND, MESSAGES_AT_ONCE)
        self._at = now
        if self.tokens < cost:
            return False
        self.tokens -= cost
        return True
