"""Long work on the event loop that nobody needs at once."""

import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

import gevent
from gevent.lock import Semaphore

Item = TypeVar("Item")
_turn = Semaphore()


def paced(items: Iterable[Item], at_once: int = 20) -> Iterator[Item]:
    """Pause between batches, so that all such loops together take a fifth of the time."""
    remaining = iter(items)
    while batch := list(islice(remaining, at_once)):
        with _turn:
            began = time.process_time()
            yield from batch
            gevent.sleep(0.001 + 4 * (time.process_time() - began))
