"""Reading requests and writing responses."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

import msgspec
from flask import Response, request
from gevent.lock import Semaphore

from webapp.checker.finding import MAX_BYTES, TOO_MANY_BYTES
from webapp.text import Message, msg
from webapp.web.problems import Problem
from webapp.workers.pool import PoolFull

Body = TypeVar("Body")
_ENVELOPE = 64 * 1024  # Room for a form's or JSON's own fields around the largest input.
_SMALL = 256 * 1024
_large_bodies = Semaphore(12)


def json_response(value: object, status: int = 200) -> Response:
    body = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return Response(body, status, mimetype="application/json")


def download(body: str, name: str, mimetype: str = "text/plain") -> Response:
    response = Response(body, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def json_body(kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        said = msg("The request cannot be understood: {cause}", cause=str(error)[:200])
        raise Problem(400, "bad_request", said) from None


def whole_number(fields: Mapping[str, str], name: str, label: Message | None = None) -> int | None:
    if not (text := fields.get(name, "").strip()):
        return None
    if not re.fullmatch("[0-9]{1,9}", text):
        raise Problem(400, "bad_request", msg("{name} must be a whole number.", name=label or name))
    return int(text)


def is_large() -> bool:
    return (request.content_length or 0) > _SMALL or "Transfer-Encoding" in request.headers


@contextmanager
def room_for_paste() -> Iterator[None]:
    """Let this request carry an input of the largest size. Only a few such are held at once."""
    request.max_content_length = request.max_form_memory_size = MAX_BYTES + _ENVELOPE
    if (request.content_length or 0) > MAX_BYTES + _ENVELOPE:
        raise Problem(413, "too_large", TOO_MANY_BYTES)
    large = is_large()
    if large and not _large_bodies.acquire(blocking=False):
        raise PoolFull
    try:
        yield
    finally:
        if large:
            _large_bodies.release()
