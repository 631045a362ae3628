"""A worker's main loop: run each job from standard input, and end when that closes."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from queue import SimpleQueue

from webapp.text import ExplainedError
from webapp.workers import frames

MEMORY_LIMIT = 1536 * 1024 * 1024
_NICENESS = 10
_SHORT_JOB = 0.03  # Seconds of CPU.
# Against a program that takes a whole core, this niceness gets a tenth, and an idle job nothing.
_SHARE_WITH_TIME_TO_SPARE = 0.2


def _restrain() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if sys.platform != "win32":
        import resource

        os.nice(_NICENESS)
        with suppress(ValueError, OSError):  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))


def _take_jobs(jobs: SimpleQueue[bytes]) -> None:
    """In a thread of its own, so that the server's death is noticed in the middle of a job."""
    try:
        while True:
            jobs.put(frames.read(sys.stdin.buffer))
    finally:
        os._exit(0)


def _run(function: Callable[..., object], arguments: tuple[object, ...]) -> object:
    """A long job gets only the time that nothing else wants: even at the greatest niceness, busy
    workers hold up live moves. That cannot be undone, so each job has a thread of its own.
    """
    with ThreadPoolExecutor(1) as thread:
        thread_id = thread.submit(threading.get_native_id).result()
        began, cpu_before = time.monotonic(), time.process_time()
        job = thread.submit(function, *arguments)
        while sys.platform == "linux" and not wait([job], _SHORT_JOB).done:
            used = time.process_time() - cpu_before
            if used > max(_SHORT_JOB, _SHARE_WITH_TIME_TO_SPARE * (time.monotonic() - began)):
                with suppress(OSError):  # A sandbox may forbid it.
                    os.sched_setscheduler(thread_id, os.SCHED_IDLE, os.sched_param(0))
                break
        return job.result()


def main() -> None:
    _restrain()
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_take_jobs, args=(jobs,), daemon=True).start()
    while True:
        try:
            frames.write(sys.stdout.buffer, _run(*pickle.loads(jobs.get())))
        except ExplainedError as error:
            frames.write(sys.stdout.buffer, ExplainedError(error.message))


if __name__ == "__main__":
    main()
