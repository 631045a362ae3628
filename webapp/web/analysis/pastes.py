"""Receives a paste, which may be far larger than any other request."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVarTuple

from flask import request
from gevent.lock import Semaphore

from webapp.checker.checking import read_options
from webapp.formats.detection import MAX_BYTES, TOO_MANY_BYTES
from webapp.text import msg
from webapp.web.analysis import jobs
from webapp.web.http import request_bodies
from webapp.web.http.bodies import whole_number
from webapp.web.http.errors import Problem
from webapp.web.http.request_bodies import Contents
from webapp.web.http.visitors import language
from webapp.web.services import services
from webapp.workers.pool import PoolFull

Arguments = TypeVarTuple("Arguments")
_LARGEST_BODY = MAX_BYTES + 64 * 1024  # With room for a form's or JSON's own fields.
_SMALL = 256 * 1024
_large_bodies = Semaphore(12)


def _is_large() -> bool:
    return (request.content_length or 0) > _SMALL or "Transfer-Encoding" in request.headers


@contextmanager
def room_for_paste() -> Iterator[None]:
    """Let this request carry an input of the largest size. Only a few such are held at once."""
    request.max_content_length = _LARGEST_BODY + 1
    if (request.content_length or 0) > _LARGEST_BODY:
        raise Problem(413, "too_large", TOO_MANY_BYTES)
    large = _is_large()
    if large and not _large_bodies.acquire(blocking=False):
        raise PoolFull
    try:
        yield
    finally:
        if large:
            _large_bodies.release()


def _body() -> bytes:
    body = request.get_data(cache=False)
    if len(body) > _LARGEST_BODY:  # Werkzeug cuts a chunked body short without a word.
        raise Problem(413, "too_large", TOO_MANY_BYTES)
    return body


def _open(opener: Callable[[*Arguments], Contents], *arguments: *Arguments) -> Contents:
    if _is_large():
        return services().pools.checks.run(jobs.DEADLINE, opener, *arguments)
    return opener(*arguments)


def from_program() -> Contents:
    if request.is_json:
        return _open(request_bodies.from_json, _body())
    return Contents(_body(), True, request.args.to_dict())


def from_page() -> Contents:
    linked = request_bodies.from_fields(request.args.to_dict())
    if request.method != "POST":
        return linked
    sent = _open(request_bodies.from_form, _body(), request.content_type or "")
    return linked if sent.body is None else sent._replace(fields=linked.fields | sent.fields)


def paste_in(contents: Contents, notation: str = "iccs") -> jobs.Paste:
    fields = contents.fields
    game, k = fields.get("game") or None, whole_number(fields, "k", msg("The run length"))
    options = read_options(game, k, fields.get("encoding") or None)
    return jobs.Paste(contents.body or b"", contents.is_file, options, language(), notation)
