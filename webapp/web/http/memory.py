"""Counts each request's body, and each reply, against the limits on transfers."""

import math
import time
from io import BytesIO

import gevent
from flask import Flask, Response, g, request

from webapp.web.http.callers import transfer
from webapp.web.http.errors import BUSY, HttpError
from webapp.web.http.transfers import COUNTED_FROM
from webapp.web.services import services

CHUNK = 256 * 1024  # No smaller than the body of any request but a paste.
_SECONDS_FOR_ROOM = 3


def _hold_upload(size: int) -> None:
    upload = g.upload = g.get("upload") or transfer()
    upload.last_progress = time.monotonic()
    while size > COUNTED_FROM and not services().transfers.hold(upload, size):
        if time.monotonic() > upload.last_progress + _SECONDS_FOR_ROOM:
            raise HttpError(503, "busy", BUSY, retry_after=2)
        gevent.sleep(0.2)


def _hold_first_chunk() -> None:
    size = CHUNK if "Transfer-Encoding" in request.headers else request.content_length or 0
    if size > COUNTED_FROM:
        _hold_upload(min(size, CHUNK))


def read_large_body(most: int) -> bytes:
    """Stops a little past `most`. It is counted as it arrives, and not as it was announced."""
    body = BytesIO()
    size = 0
    while size <= most and (chunk := request.stream.read(CHUNK)):
        size += body.write(chunk)
        _hold_upload(size + CHUNK * (size >= CHUNK))
        if size >= CHUNK:
            gevent.sleep(0.001)  # A fast sender would never let the loop run.
    if "upload" in g:
        g.upload.last_progress = math.inf
    return body.getvalue()


def _release_upload(_: BaseException | None) -> None:
    if "upload" in g:
        services().transfers.release(g.upload)


def _hold_reply(response: Response) -> Response:
    """It is made already, so it goes out even if no room can be made for it."""
    if (size := response.content_length or 0) > CHUNK:
        reply = transfer()
        transfers = services().transfers
        transfers.hold(reply, size)
        response.call_on_close(lambda: transfers.release(reply))
    return response


def install(app: Flask) -> None:
    app.before_request(_hold_first_chunk)
    app.after_request(_hold_reply)
    app.teardown_request(_release_upload)
