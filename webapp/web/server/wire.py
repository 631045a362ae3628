"""The connection under a WebSocket: a bounded outbox, and a cheap wait for input."""

import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

import gevent
import gevent.socket
from gevent.hub import Waiter

MAX_BACKLOG = 1024 * 1024
_FLUSH_SECONDS = 1
_READ = 1


class _ReadWaiter:
    """Waits for input. Its watcher and its alarm outlast a wait, since arming them anew would
    cost every message a system call and a timer. So a deadline must not be before the last one.
    """

    __slots__ = ("_alarm", "_readable", "_waiter")

    def __init__(self, descriptor: int) -> None:
        self._readable: Any = gevent.get_hub().loop.io(descriptor, _READ)
        self._alarm: Any = None
        self._waiter: Waiter[bool] | None = None

    def wait(self, seconds: float) -> bool:
        """Always goes through the event loop, so that a flood cannot keep the others waiting."""
        deadline = monotonic() + seconds
        if not self._readable.active:
            self._readable.start(self._on_input)
        while seconds > 0:
            if self._alarm is None:
                self._alarm = gevent.get_hub().loop.timer(seconds)
                self._alarm.start(self._on_alarm, update=True)
            self._waiter = Waiter()
            try:
                if self._waiter.get():
                    return True
            finally:
                self._waiter = None
            seconds = deadline - monotonic()  # The alarm may have been set for an earlier wait.
        return False

    def _on_input(self) -> None:
        if self._waiter:
            self._waiter.switch(True)
        else:
            self._readable.stop()  # The reader is busy, and the loop would spin until it is not.

    def _on_alarm(self) -> None:
        self._alarm.close()
        self._alarm = None
        if self._waiter:
            self._waiter.switch(False)

    def close(self) -> None:
        for watcher in filter(None, (self._readable, self._alarm)):
            watcher.stop()
            watcher.close()


class Wire:
    """Stands in for the library's socket. Sending is ordered and bounded, and never blocks."""

    __slots__ = (
        "_backlog",
        "_drainer",
        "_lookout",
        "_queued",
        "_socket",
        "before_waiting",
        "used",
    )

    def __init__(self, connection: gevent.socket.socket) -> None:
        self._socket = connection
        self._backlog: deque[bytes] | None = None
        self._queued = 0
        self._drainer: gevent.Greenlet[..., None] | None = None
        self.before_waiting: Callable[[], None] = lambda: None
        self.used = False
        self._lookout = _ReadWaiter(connection.fileno())

    def sendall(self, data: bytes) -> None:
        self.used = True
        if self._backlog is None:
            try:
                sent = self._socket.send(data, timeout=0.0)  # type: ignore[call-arg]
                data = data[sent:]
            except BlockingIOError:
                pass
            except OSError:
                self.cut()
                return
            if not data:
                return
            self._backlog = deque()
            self._drainer = gevent.spawn(self._drain, self._backlog)
        if self._queued > MAX_BACKLOG:
            self.cut()
        else:
            self._backlog.append(data)
            self._queued += len(data)

    def _drain(self, backlog: deque[bytes]) -> None:
        try:
            while backlog:
                self._socket.sendall(backlog[0])
                self._queued -= len(backlog.popleft())
            self._backlog = None
        except OSError:
            self.cut()

    def cut(self) -> None:
        """The reader then sees the end of the stream, and the route returns."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def wait_for_data(self, seconds: float) -> bool:
        self.before_waiting()
        return self._lookout.wait(seconds)

    def recv(self, size: int) -> bytes:
        return self._socket.recv(size)

    def close(self) -> None:
        """The library's call. The HTTP handler owns the socket, and ends it with `finish`."""

    def finish(self) -> None:
        """Send what is left. Closing with unread input would reset it away, so read that too."""
        self._lookout.close()
        with suppress(OSError), gevent.Timeout(_FLUSH_SECONDS, TimeoutError):
            if self._drainer is not None:
                self._drainer.join()
            self._socket.shutdown(socket.SHUT_WR)
            while self._socket.recv(65536):
                gevent.sleep(0.001)
        if self._drainer is not None:
            self._drainer.kill()
