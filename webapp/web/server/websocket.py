"""Makes flask-sock safe on gevent's server. docs/architecture.md lists the traps that this cures.

It leans on attributes that simple-websocket does not document (`sock`, `thread`, `input_buffer`),
which is why that package is pinned.
"""

import base64
import binascii
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import TracebackType
from typing import Any, Self

from simple_websocket import ConnectionClosed, Server
from wsproto.frame_protocol import FrameProtocol
from wsproto.utilities import LocalProtocolError

from webapp.text import ExplainedError, msg
from webapp.web.server.wire import Wire

log = logging.getLogger(__name__)
MAX_MESSAGE = 4096
PING_SECONDS = 25
_framer = FrameProtocol(client=False, extensions=[])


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
        # Both are cycles, which would keep the socket's memory until the next collection.
        self._ws.sock.before_waiting = self._ws.thread.run = None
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
