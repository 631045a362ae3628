"""What every request must pass, and what every response carries."""

import gzip
import logging
from functools import cache

import gevent
from flask import Flask, Response, request
from werkzeug.routing import WebsocketMismatch

from webapp.text import msg
from webapp.web.http.bodies import is_upgrade
from webapp.web.http.errors import HttpError
from webapp.web.services import services

log = logging.getLogger(__name__)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # A game's address is its key.
}
_COMPRESSED = ("text/html", "application/json", "text/plain", "image/svg+xml")
_WORTH_COMPRESSING, _WORTH_A_THREAD = 2000, 100_000


@cache
def _warn_once(advice: str) -> None:
    log.warning("%s; see the nginx configuration in docs/operating.md", advice)


def _notice_proxy_mistakes() -> None:
    forwarded = "X-Forwarded-For" in request.headers or "X-Forwarded-Proto" in request.headers
    if forwarded and not services().settings.trusted_proxies:
        _warn_once("X-Forwarded headers were ignored: behind a proxy, set --trusted-proxies")
    if isinstance(request.routing_exception, WebsocketMismatch) and request.path.startswith("/ws/"):
        _warn_once("a socket was asked for with no Upgrade header: a proxy must pass it on")


def _refuse_other_sites() -> None:
    origin = request.headers.get("Origin")
    if origin is None or (request.method in ("GET", "HEAD") and not is_upgrade()):
        return
    if origin.partition("://")[2].lower() != request.host.lower():
        _warn_once("a request's Origin was not its Host: a proxy must pass Host on")
        raise HttpError(403, "forbidden", msg("The request came from another site."))


def _finish(response: Response) -> Response:
    if is_upgrade():
        return response
    request.environ["qipan.route"] = str(request.url_rule or "-")
    response.headers.extend(_HEADERS)
    if "Cache-Control" not in response.headers:
        response.headers["Cache-Control"] = "no-store"
        _compress(response)
    return response


def _compress(response: Response) -> None:
    size = response.content_length or 0
    if (
        size > _WORTH_COMPRESSING
        and response.mimetype in _COMPRESSED
        and request.accept_encodings["gzip"]
    ):
        job = response.get_data(), 4
        threads = gevent.get_hub().threadpool
        response.set_data(
            threads.apply(gzip.compress, job) if size > _WORTH_A_THREAD else gzip.compress(*job)
        )
        response.content_encoding = "gzip"


def install(app: Flask) -> None:
    app.before_request(_notice_proxy_mistakes)
    app.before_request(_refuse_other_sites)
    app.after_request(_finish)
