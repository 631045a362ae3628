"""Long work on the event loop that nobody needs at once."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import gevent
from gevent.lock import Semaphore

_turn = Semaphore()


@contextmanager
def paced() -> Iterator[None]:
    """Pause after a short step, so that all such steps together take a fifth of the time."""
    with _turn:
        began = time.process_time()
        yield
        gevent.sleep(0.001 + 4 * (time.process_time() - began))
