"""Decides which job runs next, and which must make way. It has no clock and no I/O."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

SLICE = 0.6  # Seconds. A job that runs longer, though asked to finish, is a long one.
_GRACE = 0.2  # How long a search may take to finish.
LEAST_SHARE = 0.1  # Enough for a short proof, however long the queue.
_SMALL_INPUT = 4096
_HALF_LIFE, _NEGLIGIBLE = 30, 0.0001  # Of the time that an owner has used.


class Owner(NamedTuple):
    """Visitors with no cookie count as one at their address."""

    address: str = ""
    visitor: str = ""


@dataclass(eq=False)
class Ticket:
    owner: Owner
    size: int = 0  # Of its input.
    is_long: bool = False
    started: float | None = None  # When its worker began on it.
    asked_at: float | None = None
    is_interrupted: bool = False
    longest_queue: int = 0  # That it has waited in.


class Scheduler:
    """Turns go to the address, and then the visitor, that has lately used the least time.

    Searches are asked to finish early while others wait. Other jobs cannot, so there is a spare
    worker beyond `size`. When all have long jobs, one of those is interrupted, and waits again.
    """

    def __init__(self, size: int, least_share: float = LEAST_SHARE) -> None:
        self.size, self.least_share = size, least_share
        self.waiting: list[Ticket] = []
        self.running: list[Ticket] = []
        self._used: dict[Owner | str, float] = {}
        self._charged_at = 0.0

    def charge(self, now: float) -> None:
        """Count the time since the last call against those whose jobs run."""
        elapsed = now - self._charged_at
        self._charged_at = now
        fading = 0.5 ** (elapsed / _HALF_LIFE)
        self._used = {who: used * fading for who, used in self._used.items() if used > _NEGLIGIBLE}
        for ticket in self.running:
            for who in (ticket.owner.address, ticket.owner):
                self._used[who] = self._used.get(who, 0) + elapsed

    def _rank(self, ticket: Ticket) -> tuple[float, int, int, bool]:
        """Among light users, small jobs and then known visitors go before fresh cookies."""
        owner = ticket.owner
        used = self._used
        seconds = int(used.get(owner, 0))
        return used.get(owner.address, 0), seconds, ticket.size // _SMALL_INPUT, owner not in used

    def queue(self) -> list[Ticket]:
        """In the order in which they would start now."""
        return sorted(self.waiting, key=self._rank)

    def start_next(self) -> Ticket | None:
        is_open = len(self.running) < self.size
        spare_is_open = len(self.running) == self.size and all(t.is_long for t in self.running)
        if not (is_open or spare_is_open):
            return None
        allowed = self.waiting
        if not is_open:
            allowed = [t for t in allowed if not t.is_long] or self._waiting_without_a_worker()
        if ticket := min(allowed, key=self._rank, default=None):
            self.waiting.remove(ticket)
            self.running.append(ticket)
        return ticket

    def _waiting_without_a_worker(self) -> list[Ticket]:
        served = {ticket.owner for ticket in self.running}
        return [ticket for ticket in self.waiting if ticket.owner not in served]

    def mark_long_jobs(self, now: float) -> None:
        for ticket in self.running:
            if ticket.started is not None and ticket.asked_at is not None:
                ticket.is_long |= now >= max(ticket.started + SLICE, ticket.asked_at + _GRACE)

    def ask_to_finish(self, now: float) -> list[Ticket]:
        """The running jobs that have had their share, which shrinks as the queue grows."""
        for ticket in self.waiting:
            ticket.longest_queue = max(ticket.longest_queue, len(self.waiting))
        finishing = sum(t.asked_at is not None and not t.is_long for t in self.running)
        due = [
            ticket
            for ticket in self.running
            if ticket.asked_at is None
            if ticket.started is not None and now - ticket.started >= self._share(ticket)
        ]
        due = sorted(due, key=self._rank, reverse=True)[: max(len(self.waiting) - finishing, 0)]
        for ticket in due:
            ticket.asked_at = now
        return due

    def _share(self, ticket: Ticket) -> float:
        """It does not grow as a queue drains, or the last in it would wait several slices."""
        queue = max(len(self.waiting), ticket.longest_queue, self.size)
        return max(SLICE * self.size / queue, self.least_share)

    def to_interrupt(self) -> Ticket | None:
        """A long job that must leave its worker to a short one, or to an owner who has none."""
        if sum(t.is_long and not t.is_interrupted for t in self.running) <= self.size:
            return None
        newest = _newest_of_greediest(self.running)
        has_several = sum(ticket.owner == newest.owner for ticket in self.running) > 1
        is_due = any(not ticket.is_long for ticket in self.waiting)
        return newest if is_due or (has_several and self._waiting_without_a_worker()) else None

    def to_refuse(self) -> Ticket:
        """Which job a full queue turns away."""
        return _newest_of_greediest(self.waiting)


def _newest_of_greediest(tickets: list[Ticket]) -> Ticket:
    addresses = Counter(ticket.owner.address for ticket in tickets)
    owners = Counter(ticket.owner for ticket in tickets)
    return max(reversed(tickets), key=lambda t: (addresses[t.owner.address], owners[t.owner]))
