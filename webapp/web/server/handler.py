"""One HTTP connection: deadlines, one-line logs, and a clean end after a WebSocket."""

import logging
import socket
from string import punctuation
from typing import Any
from urllib.parse import quote

import gevent
from gevent import pywsgi

log = logging.getLogger("webapp.requests")
HEADER_SECONDS = 15  # For the next request's head to arrive whole, however it trickles.
REQUEST_SECONDS = 180  # For a body to arrive and its response to leave.


class Handler(pywsgi.WSGIHandler):
    _deadline: gevent.Timeout

    def handle(self) -> None:
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle()

    def handle_one_request(self) -> Any:
        self._deadline = gevent.Timeout.start_new(HEADER_SECONDS)
        try:
            return super().handle_one_request()
        except gevent.Timeout as timeout:
            if timeout is not self._deadline:
                raise
            return None
        finally:
            self._deadline.close()

    def _renew_deadline(self) -> None:
        self._deadline.close()
        self._deadline = gevent.Timeout.start_new(REQUEST_SECONDS)

    def run_application(self) -> None:
        self._renew_deadline()
        environ: dict[str, Any] = self.environ  # type: ignore[assignment]
        environ["qipan.socket"] = self.socket
        environ["qipan.on_upgrade"] = self._on_upgrade
        environ["qipan.renew_deadline"] = self._renew_deadline
        # Werkzeug raises on raw bytes that are not UTF-8, but copes with them when they are quoted.
        environ["QUERY_STRING"] = quote(environ["QUERY_STRING"], punctuation, encoding="latin-1")
        try:
            super().run_application()
        except gevent.Timeout:
            self.socket.shutdown(socket.SHUT_RDWR)  # Else the rest of the body is still awaited.
            raise
        except StopIteration:  # How flask-sock says that the socket has had its answer.
            self.code = 101
        finally:
            if (wire := environ.get("gunicorn.socket")) and wire.used:
                self.close_connection = True
                wire.finish()

    def _on_upgrade(self) -> None:
        """A socket has no deadline, and may idle for hours without what HTTP needed."""
        self._deadline.close()
        self.rfile.close()
        del self.headers

    def handle_error(self, t: Any, v: Any, tb: Any) -> None:
        self.close_connection = True
        if v is not self._deadline and not isinstance(v, OSError | gevent.GreenletExit):
            log.error("a request failed", exc_info=v)
            self._send_error_response_if_possible(500)  # type: ignore[attr-defined]

    def log_request(self) -> None:
        """The route stands for the path, which can hold a game's id or a seat's secret."""
        route = (self.environ or {}).get("qipan.route", "-")
        if self.code != 101 and not route.startswith(("/static/", "/healthz")):
            elapsed = 1000 * (self.time_finish - self.time_start)
            method = self.command if self.command and self.command.isalpha() else "-"
            log.info("%.10s %s %.3s %.0f ms", method, route, self.code or self.status, elapsed)

    def log_error(self, msg: str, *args: object) -> None:
        log.info("a malformed request was refused")
