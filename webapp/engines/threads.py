"""Compiled code cannot be interrupted, so it runs in a thread while its caller keeps watch."""

import importlib
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from webapp.engines import interrupts
from webapp.engines.limits import ShouldStop, never

Result = TypeVar("Result")
_POLL_SECONDS = 0.002


def run_watched(
    work: Callable[[], Result], should_stop: ShouldStop, stop: Callable[[], None]
) -> Result:
    """Call `stop` when it is time, or on Ctrl-C, and wait for the end."""
    with interrupts.shield, ThreadPoolExecutor(1) as executor:
        future = executor.submit(work)
        try:
            while not wait([future], _POLL_SECONDS).done:
                if should_stop() or interrupts.is_due():
                    stop()
        finally:
            while not wait([future], _POLL_SECONDS).done:
                stop()
        return future.result()


def import_whole(module: str) -> None:
    """An import of Numba that is interrupted half way cannot be tried again."""
    if module not in sys.modules:
        run_watched(lambda: importlib.import_module(module), never, lambda: None)
