"""One worker process, as the server sees it."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from gevent.lock import Semaphore
from gevent.subprocess import PIPE, Popen

from webapp.workers import frames

_IMPORT_ROOT = Path(__file__).parents[2]


class WorkerProcess:
    """Sending and receiving raise EOFError or OSError once it has died."""

    def __init__(self, engine: str | None) -> None:
        command = [sys.executable, "-m", "webapp.workers.worker", *filter(None, [engine])]
        # Address space that each thread only reserves would count against its limit on memory.
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}
        self.process = Popen(command, stdin=PIPE, stdout=PIPE, cwd=_IMPORT_ROOT, env=environment)
        self._sending = Semaphore()

    def send(self, kind: frames.Kind, value: object = None) -> None:
        assert self.process.stdin
        with self._sending:
            frames.write(self.process.stdin, kind, value)

    def receive(self) -> tuple[frames.Kind, Any]:
        assert self.process.stdout
        return frames.read(self.process.stdout)

    def end(self) -> None:
        self.process.kill()
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError, RuntimeError):
                if pipe:
                    pipe.close()
        self.process.wait()
