"""A worker's main loop: run each job from standard input, and end when that closes."""

import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from webapp.workers import frames

MEMORY_LIMIT = 1536 * 1024 * 1024


def _restrain(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle.
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        with suppress(ValueError, OSError):  # macOS refuses this limit.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))


def _take_jobs(jobs: SimpleQueue[bytes]) -> None:
    """In a thread of its own, so that the server's death is noticed in the middle of a job."""
    try:
        while True:
            jobs.put(frames.read(sys.stdin.buffer))
    finally:
        os._exit(0)


def main(niceness: int) -> None:
    _restrain(niceness)
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_take_jobs, args=(jobs,), daemon=True).start()
    while True:
        function, arguments = pickle.loads(jobs.get())
        frames.write(sys.stdout.buffer, function(*arguments))


if __name__ == "__main__":
    main(int(sys.argv[1]))
