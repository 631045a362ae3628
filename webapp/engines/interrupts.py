"""A worker cancels a job by raising an exception in its thread. That must not land in code that
starts threads or waits on them, so such code holds `shield`, and ends soon once one `is_due`.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

shield = threading.RLock()
_due = threading.Event()
is_due = _due.is_set


@contextmanager
def safe_moment() -> Iterator[None]:
    """Wait until the job may be interrupted."""
    _due.set()
    with shield:
        _due.clear()
        yield
