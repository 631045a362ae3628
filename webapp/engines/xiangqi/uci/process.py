"""Another program, spoken to in lines. It may die, fall silent or never stop talking."""

import re
import shlex
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress
from queue import Empty, Full, Queue

_LONGEST_LINE, _MOST_UNREAD = 16_384, 1000
_ROUTINE = re.compile(r"id |option |uciok|readyok|bestmove|info (?!string)|\s*$")
_LINES_QUOTED, _LONGEST_QUOTED = 6, 200
_LAST_WORDS_SECONDS = 1
# Its input ends when this process does, even by SIGKILL.
_WATCHDOG = "read _; kill -s KILL -- -$0"


class EngineError(Exception):
    """Says what the outside engine did wrong."""


def split_command(command: str) -> list[str]:
    """As a shell would split it, but no shell runs it. Raises ValueError."""
    if not (words := shlex.split(command, posix=sys.platform != "win32")):
        raise ValueError("the command is empty")
    return [word.strip('"') for word in words] if sys.platform == "win32" else words


def _watch(group: int) -> subprocess.Popen[bytes]:
    """Ends the whole process group, as the command may be a script that starts the engine."""
    return subprocess.Popen(
        ["/bin/sh", "-c", _WATCHDOG, str(group)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )


class Process:
    def __init__(self, command: str) -> None:
        try:
            self._process = subprocess.Popen(
                split_command(command),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise EngineError(f"it cannot be started ({cause})") from None
        self._lines: Queue[str] = Queue(_MOST_UNREAD)
        self._is_closed = False
        self._remarks: deque[str] = deque(maxlen=_LINES_QUOTED)
        self._watchdog = None if sys.platform == "win32" else _watch(self._process.pid)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def failure(self, what: str) -> EngineError:
        """With the last things that it said outside the protocol, which may tell why."""
        remarks = " / ".join(self._remarks.copy())
        return EngineError(f"{what}. It said: {remarks}" if remarks else what)

    def _exited(self) -> EngineError:
        self._listener.join(_LAST_WORDS_SECONDS)
        return self.failure("it has exited")

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            line = None
            while line != "" and not self._is_closed:
                line = output.readline(_LONGEST_LINE)
                if not _ROUTINE.match(line):
                    remark = line.removeprefix("info string")[:_LONGEST_QUOTED].strip()
                    self._remarks.append("".join(filter(str.isprintable, remark)))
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
            raise self._exited() from None

    def receive(self, seconds: float) -> list[str]:
        """The words of its next line, or none if there is no line in that time."""
        try:
            line = self._lines.get(timeout=seconds)
        except Empty:
            return []
        if not line:
            raise self._exited()
        return line.split()

    def close(self) -> None:
        assert self._process.stdin
        self._is_closed = True
        if self._watchdog:
            self._watchdog.communicate()
        self._process.kill()
        self._process.wait()
        with suppress(OSError):
            self._process.stdin.close()
