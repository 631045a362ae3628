"""Bounds the memory that uploads and unread replies hold."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from webapp.workers.scheduler import Owner

COUNTED_FROM = 16 * 1024
_MB = 1024 * 1024
FOR_VISITOR = 50 * _MB
FOR_ADDRESS = 130 * _MB
FOR_ALL = 200 * _MB

Group = Owner | str | None  # A visitor, an address, or everyone.


@dataclass(eq=False)
class Transfer:
    owner: Owner
    hang_up: Callable[[], None]
    size: int = 0
    last_progress: float = field(default_factory=time.monotonic)  # Infinite once it is all in.

    @property
    def groups(self) -> tuple[Group, ...]:
        return self.owner, self.owner.address, None


class Transfers:
    def __init__(self, stalled_after: float = 1) -> None:
        self._stalled_after = stalled_after
        self._held: set[Transfer] = set()
        self._sizes: Counter[Group] = Counter()

    def hold(self, transfer: Transfer, size: int) -> bool:
        """Count it at this size until it is released, and tell whether room could be made."""
        self.release(transfer)
        self._held.add(transfer)
        transfer.size = size
        self._sizes.update(dict.fromkeys(transfer.groups, size))
        limits = zip(transfer.groups, (FOR_VISITOR, FOR_ADDRESS, FOR_ALL), strict=True)
        return all(self._make_room(transfer, group, most) for group, most in limits)

    def release(self, transfer: Transfer) -> None:
        if transfer in self._held:
            self._held.remove(transfer)
            for group in transfer.groups:
                self._sizes[group] -= transfer.size
                if not self._sizes[group]:
                    del self._sizes[group]

    def _share(self, transfer: Transfer) -> tuple[int, int]:
        return self._sizes[transfer.owner.address], self._sizes[transfer.owner]

    def _make_room(self, new: Transfer, group: Group, most: int) -> bool:
        """Hang up on those who hold more than the newcomer, or as much and have stalled."""
        while self._sizes[group] > most:
            stalled = time.monotonic() - self._stalled_after
            own = self._share(new)
            candidates = [
                each
                for each in self._held - {new}
                if group in each.groups
                if (share := self._share(each)) > own
                or (share == own and each.last_progress < stalled)
            ]
            if not candidates:
                return False
            ended = max(candidates, key=lambda each: (self._share(each), -each.last_progress))
            self.release(ended)
            ended.hang_up()
        return True
