"""One worker process, as the server sees it."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from gevent.lock import Semaphore
from gevent.subprocess import PIPE, Popen

from webapp.engines.choice import EngineChoice
from webapp.workers import frames

_IMPORT_ROOT = Path(__file__).parents[2]
# Address space that each thread only reserves would count against a worker's limit on memory.
_FEW_THREADS = {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}


class WorkerProcess:
    """Sending and receiving raise EOFError or OSError once it has died."""

    def __init__(self, engine: EngineChoice) -> None:
        # It keeps the server's working folder, to which the engine's paths may be relative.
        command = [sys.executable, "-P", "-m", "webapp.workers.worker"]
        paths = filter(None, [str(_IMPORT_ROOT), os.environ.get("PYTHONPATH")])
        environment = os.environ | _FEW_THREADS | {"PYTHONPATH": os.pathsep.join(paths)}
        arguments = [msgspec.json.encode(engine).decode()]
        self.process = Popen(command + arguments, stdin=PIPE, stdout=PIPE, env=environment)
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
