"""What every request must pass, and what every response carries."""

import gzip

import gevent
from flask import Flask, Response, request

from webapp.text import msg
from webapp.web.problems import Problem

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # A game's address is its key.
}
_COMPRESSED = ("text/html", "application/json", "text/plain", "image/svg+xml")
_WORTH_COMPRESSING, _WORTH_A_THREAD = 2000, 100_000


def is_upgrade() -> bool:
    return bool(request.url_rule and request.url_rule.websocket)


def _refuse_other_sites() -> None:
    origin = request.headers.get("Origin")
    if origin is None or (request.method in ("GET", "HEAD") and not is_upgrade()):
        return
    if origin.partition("://")[2].lower() != request.host.lower():
        raise Problem(403, "forbidden", msg("The request came from another site."))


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
    app.before_request(_refuse_other_sites)
    app.after_request(_finish)
