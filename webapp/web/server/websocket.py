"""Makes flask-sock safe on gevent's server. docs/architecture.md lists the traps that this cures.

It leans on attributes that simple-websocket does not document (`sock`, `thread`, `input_buffer`),
which is why that package is pinned.
"""

import base64
import binascii
import logging
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import TracebackType
from typing import Any, Self

import gevent
import gevent.socket
from simple_websocket import ConnectionClosed, Server
from wsproto.frame_protocol import FrameProtocol
from wsproto.utilities import LocalProtocolError

from webapp.text import ExplainedError, msg

log = logging.getLogger(__name__)
MAX_MESSAGE = 4096
MAX_BACKLOG = 1024 * 1024
PING_SECONDS = 25
_FLUSH_SECONDS = 1
_READ = 1
_framer = FrameProtocol(client=False, extensions=[])


class Wire:
    """Stands in for the library's socket. Sending is ordered and bounded, and never blocks."""

    __slots__ = (
        "_backlog",
        "_drainer",
        "_queued",
        "_readable",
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
        # One watcher for good: a new one for each wait would cost a system call.
        self._readable = gevent.get_hub().loop.io(connection.fileno(), _READ)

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
        try:
            # Always through the event loop, so that a flood cannot keep the others waiting.
            gevent.socket.wait(self._readable, seconds)
        except TimeoutError:
            return False
        return True

    def recv(self, size: int) -> bytes:
        return self._socket.recv(size)

    def close(self) -> None:
        """The library's call. The HTTP handler owns the socket, and ends it with `finish`."""

    def finish(self) -> None:
        """Send what is left. Closing with unread input would reset it away, so read that too."""
        with suppress(OSError), gevent.Timeout(_FLUSH_SECONDS, TimeoutError):
            if self._drainer is not None:
                self._drainer.join()
            self._socket.shutdown(socket.SHUT_WR)
            while self._socket.recv(65536):
                gevent.sleep(0.001)
        if self._drainer is not None:
            self._drainer.kill()
        self._readable.close()


class _NoThread:
    """The library's read loop runs in the route's own greenlet, so that TCP can push back."""

    __slots__ = ("name", "run")

    def __init__(self, target: Callable[[], None]) -> None:
        self.run, self.name = target, ""

    def start(self) -> None:
        pass


class _NoEvent:
    __slots__ = ()

    def set(self) -> None:
        pass


class _Selector:
    __slots__ = ("select",)

    def register(self, wire: Wire, *_: object) -> None:
        self.select = wire.wait_for_data

    def close(self) -> None:
        pass


OPTIONS = {
    "ping_interval": PING_SECONDS,
    "max_message_size": MAX_MESSAGE,
    "thread_class": _NoThread,
    "event_class": _NoEvent,
    "selector_class": _Selector,
}


def prepare(environ: dict[str, Any]) -> None:
    """Check the handshake while a status can still be sent, and hand the library its socket."""
    try:
        key = base64.b64decode(environ.get("HTTP_SEC_WEBSOCKET_KEY", ""), validate=True)
    except (binascii.Error, ValueError):
        key = b""
    if len(key) != 16 or environ.get("HTTP_SEC_WEBSOCKET_VERSION") != "13":
        cause = "Sec-WebSocket-Key, Sec-WebSocket-Version: 13"
        raise ExplainedError(msg("The WebSocket handshake is wrong: {cause}", cause=cause))
    # Compression is costly, and lets a small message inflate far past the size limit.
    environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
    environ["gunicorn.socket"] = Wire(environ["qipan.socket"])
    environ["qipan.on_upgrade"]()


@lru_cache(maxsize=1)
def _frame(text: str) -> bytes:
    """A server's frames are alike for all clients, so a broadcast is framed once."""
    return bytes(_framer.send_data(text))


class Channel:
    """An open socket. An error inside its `with` block closes it with 1011."""

    everyone: set["Channel"] = set()  # noqa: RUF012 - shared on purpose
    __slots__ = ("_ws",)

    def __init__(self, ws: Server) -> None:
        self._ws = ws

    def __enter__(self) -> Self:
        self.everyone.add(self)
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> bool:
        self.everyone.discard(self)
        self._ws.sock.before_waiting = self._ws.thread.run = (
            None  # Cycles, else kept until a sweep.
        )
        if isinstance(error, Exception):
            log.error("a socket failed", exc_info=error)
            self.close(1011)
        return isinstance(error, Exception)

    def send(self, text: str) -> None:
        if self._ws.connected:
            self._ws.sock.sendall(_frame(text))

    def close(self, code: int) -> None:
        with suppress(ConnectionClosed, LocalProtocolError):
            self._ws.close(code)

    def run(self, receive: Callable[[str | bytes], None]) -> None:
        """Hand over each message, in order, until the socket closes."""
        waiting = self._ws.input_buffer

        def deliver() -> None:
            while waiting:
                receive(waiting.pop(0))

        self._ws.sock.before_waiting = deliver
        self._ws.thread.run()
        deliver()
