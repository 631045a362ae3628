"""A real `qipan serve` on a free port, for the tests, the benchmarks and the screenshots."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from tools.client import PATIENCE

QIPAN = (sys.executable, "-m", "webapp")


class Server:
    def __init__(
        self,
        folder: Path,
        *options: str,
        database: str | None = None,
        rate_limits: bool = False,
        command: Sequence[str] = QIPAN,
    ) -> None:
        self.folder, self.port = folder, 0
        self.database = database or f"sqlite:///{folder / 'qipan.db'}"
        self.log = folder / f"server-{id(self)}.log"
        limits = "on" if rate_limits else "off"
        self._command = command
        self._arguments = ["serve", "--database", self.database, "--rate-limits", limits, *options]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def spawn(self, arguments: list[str], environment: dict[str, str]) -> subprocess.Popen[str]:
        with self.log.open("a") as log:
            return subprocess.Popen(
                [*self._command, *arguments],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=self.folder,
                env=environment,
            )

    def start(self) -> Self:
        """Return once it is ready. After a stop, it starts again on the same port."""
        environment = {
            name: value
            for name, value in os.environ.items()
            if name == "QIPAN_CACHE" or not name.startswith("QIPAN_")
        }
        self.process = self.spawn([*self._arguments, "--port", str(self.port)], environment)
        assert self.process.stdout
        if not (ready := re.search(r":(\d+)$", self.process.stdout.readline())):
            self.stop()
            raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
        self.port = int(ready[1])
        return self

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        if self.process.returncode is None:
            self.process.send_signal(how)
            self.process.communicate(timeout=PATIENCE)

    def kill(self) -> None:
        self.stop(signal.SIGKILL)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()
