"""What a job can ask of the worker that runs it."""

from queue import SimpleQueue
from threading import Event

from webapp.engines.proof import ShouldStop, time_limit
from webapp.workers.frames import Kind

asked_to_finish = Event()
outbox: SimpleQueue[tuple[Kind, object]] = SimpleQueue()


def stop_after(seconds: float) -> ShouldStop:
    """A search's `should_stop`: true once the time is up, or others need the worker."""
    is_up = time_limit(seconds)
    return lambda: asked_to_finish.is_set() or is_up()


def report_progress(value: object) -> None:
    """Send a partial result to the caller's `on_progress`."""
    outbox.put((Kind.PROGRESS, value))
