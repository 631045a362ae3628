"""Another program, spoken to in lines. It may die, fall silent or never stop talking."""

import os
import shlex
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, Full, Queue

_LONGEST_LINE, _MOST_UNREAD = 16_384, 1000


class EngineError(Exception):
    """Says what the outside engine did wrong."""


def split_command(command: str) -> list[str]:
    """As a shell would split it, but no shell runs it. Raises ValueError."""
    if not (words := shlex.split(command, posix=sys.platform != "win32")):
        raise ValueError("the command is empty")
    return [word.strip('"') for word in words] if sys.platform == "win32" else words


class Process:
    def __init__(self, command: str) -> None:
        try:
            self._process = subprocess.Popen(
                split_command(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise EngineError(f"it cannot be started ({cause})") from None
        self._lines: Queue[str] = Queue(_MOST_UNREAD)
        self._is_closed = False
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            line = None
            while line != "" and not self._is_closed:
                line = output.readline(_LONGEST_LINE)
                while not self._is_closed:
                    with suppress(Full):
                        self._lines.put(line, timeout=1)
                        break

    def send(self, line: str) -> None:
        assert self._process.stdin
        try:
            self._process.stdin.write(f"{line}\n")
            self._process.stdin.flush()
        except OSError:
            raise EngineError("it has exited") from None

    def receive(self, seconds: float) -> list[str]:
        """The words of its next line, or none if there is no line in that time."""
        try:
            line = self._lines.get(timeout=seconds)
        except Empty:
            return []
        if not line:
            raise EngineError("it has exited")
        return line.split()

    def close(self) -> None:
        assert self._process.stdin
        self._is_closed = True
        if sys.platform != "win32":
            with suppress(OSError):  # The command may be a script that starts the engine.
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
