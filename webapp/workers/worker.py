"""A worker's main loop: run each job from standard input, and end when that closes."""

import ctypes
import gc
import logging
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue

from webapp.engines import interrupts
from webapp.engines.resources import Unprepared
from webapp.text import ExplainedError
from webapp.workers import frames
from webapp.workers.current_job import answers, asked_to_finish, outbox
from webapp.workers.frames import Kind

LOG_FORMAT = "%(asctime)s %(levelname)s %(message)s"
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


class _Interrupted(BaseException):
    pass


class _JobThread(threading.Thread):
    """A job has a thread of its own, because a thread's priority cannot be raised again."""

    def __init__(self, function: Callable[..., object], arguments: tuple[object, ...]) -> None:
        super().__init__(daemon=True)
        self._function, self._arguments = function, arguments
        self._lock = threading.Lock()
        self._interruptible = False

    def run(self) -> None:
        try:
            try:
                self._interruptible = True
                outbox.put((Kind.STARTED, None))
                result = self._function(*self._arguments)
            except ExplainedError as error:
                result = error if isinstance(error, Unprepared) else ExplainedError(error.message)
            self._disarm()
        except _Interrupted:
            outbox.put((Kind.INTERRUPTED, None))
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        else:
            outbox.put((Kind.RESULT, result))

    def interrupt(self) -> None:
        with interrupts.safe_moment(), self._lock:
            if self._interruptible:
                self._set_pending_exception(ctypes.py_object(_Interrupted))

    def _disarm(self) -> None:
        """No interruption arrives after this, not even one that is already pending."""
        with self._lock:
            self._set_pending_exception(None)

    def _set_pending_exception(self, exception: object) -> None:
        self._interruptible = False
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident or 0), exception)


class _Worker:
    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[..., object], tuple[object, ...]]] = SimpleQueue()
        self._running: _JobThread | None = None
        listener = threading.Thread(target=self._listen, daemon=True)
        self._own_threads = {threading.current_thread(), listener}
        listener.start()

    def _listen(self) -> None:
        """In a thread of its own, so that the server is heard in the middle of a job."""
        try:
            while True:
                kind, body = frames.read(sys.stdin.buffer)
                if kind == Kind.JOB:
                    asked_to_finish.clear()
                    while not answers.empty():  # For a job that was interrupted.
                        answers.get()
                    self._jobs.put(body)
                elif kind == Kind.FINISH:
                    asked_to_finish.set()
                elif kind == Kind.ANSWER:
                    answers.put(body)
                elif job := self._running:
                    job.interrupt()
                del body
        except EOFError:
            pass
        except Exception:
            traceback.print_exc()
        finally:
            os._exit(0)

    def run_next_job(self) -> None:
        self._running = job = _JobThread(*self._jobs.get())
        began = time.monotonic()
        cpu_before = time.process_time()
        job.start()
        kind = Kind.STARTED
        is_idle = False
        while kind not in (Kind.RESULT, Kind.INTERRUPTED):
            with suppress(Empty):
                kind, value = outbox.get(timeout=None if is_idle else _SHORT_JOB)
                frames.write(sys.stdout.buffer, kind, value)
            used = time.process_time() - cpu_before
            share = _SHARE_WITH_TIME_TO_SPARE
            if not is_idle and used > max(_SHORT_JOB, share * (time.monotonic() - began)):
                is_idle = True
                for thread in set(threading.enumerate()) - self._own_threads:
                    _run_in_idle_time(thread)
        self._running = None


def _run_in_idle_time(thread: threading.Thread) -> None:
    """Even at the greatest niceness, busy workers hold up live moves."""
    if sys.platform == "linux" and thread.native_id and thread.is_alive():
        with suppress(OSError):  # A sandbox may forbid it.
            os.sched_setscheduler(thread.native_id, os.SCHED_IDLE, os.sched_param(0))


def main() -> None:
    _restrain()
    gc.set_threshold(20_000, 20, 100)  # A job makes many objects, and few of them in cycles.
    logging.basicConfig(format=LOG_FORMAT)
    worker = _Worker()
    while True:
        worker.run_next_job()


if __name__ == "__main__":
    main()
