"""Bounds the memory that large uploads and unread replies hold."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from webapp.workers.scheduler import Owner

LARGE = 256 * 1024
_MB = 1024 * 1024
FOR_VISITOR, FOR_ADDRESS, FOR_ALL = 50 * _MB, 130 * _MB, 200 * _MB


@dataclass(eq=False)
class Transfer:
    owner: Owner
    size: int
    hang_up: Callable[[], None] | None  # None once it no longer waits for its client.
    began: float = field(default_factory=time.monotonic)


class Transfers:
    def __init__(self, patience: float = 1) -> None:
        """A transfer that has waited `patience` seconds for its client may be ended for another."""
        self._patience = patience
        self._held: set[Transfer] = set()

    def admit(self, new: Transfer) -> bool:
        """Count it, and make room at the cost of whoever holds most. Tell whether it fits."""
        self._held.add(new)
        for most, shares_limit in (
            (FOR_VISITOR, lambda owner: owner == new.owner),
            (FOR_ADDRESS, lambda owner: owner.address == new.owner.address),
            (FOR_ALL, lambda _: True),
        ):
            held = [each for each in self._held if shares_limit(each.owner)]
            if not self._make_room(new, most, held):
                return False
        return True

    def release(self, transfer: Transfer) -> None:
        self._held.discard(transfer)

    def _make_room(self, new: Transfer, most: int, held: list[Transfer]) -> bool:
        sizes: Counter[Owner | str] = Counter()
        for each in held:
            sizes.update({each.owner: each.size, each.owner.address: each.size})
        excess, due = sum(each.size for each in held) - most, time.monotonic() - self._patience
        held.sort(key=lambda each: (-sizes[each.owner.address], -sizes[each.owner], each.began))
        for each in held:
            if excess > 0 and each.hang_up and each.began < due and each is not new:
                excess -= each.size
                self.release(each)
                each.hang_up()
        return excess <= 0
