"""Receives a paste, which may be far larger than any other request."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVarTuple

import gevent
from flask import g, request

from webapp.checker.checking import read_options
from webapp.formats.detection import MAX_BYTES, TOO_MANY_BYTES
from webapp.text import msg
from webapp.web.analysis import jobs
from webapp.web.http import request_bodies
from webapp.web.http.bodies import whole_number
from webapp.web.http.callers import caller, transfer
from webapp.web.http.errors import Problem
from webapp.web.http.request_bodies import Contents
from webapp.web.http.transfers import LARGE
from webapp.web.http.visitors import language
from webapp.web.services import services
from webapp.workers.pool import PoolFull

Arguments = TypeVarTuple("Arguments")
_LARGEST_BODY = MAX_BYTES + 64 * 1024  # With room for a form's or JSON's own fields.
_SECONDS_FOR_ROOM = 3


def _is_large() -> bool:
    return (request.content_length or 0) > LARGE or "Transfer-Encoding" in request.headers


@contextmanager
def room_for_paste() -> Iterator[None]:
    """Let this request carry an input of the largest size."""
    request.max_content_length = _LARGEST_BODY + 1
    if (request.content_length or 0) > _LARGEST_BODY:
        raise Problem(413, "too_large", TOO_MANY_BYTES)
    g.upload = transfer(0)
    try:
        yield
    finally:
        services().transfers.release(g.upload)


def _body() -> bytes:
    """An upload counts by what has arrived, so one that stalls early costs nobody anything."""
    upload, chunks = g.upload, []
    while chunk := request.stream.read(LARGE):
        chunks.append(chunk)
        upload.size += len(chunk)
        give_up = time.monotonic() + _SECONDS_FOR_ROOM
        while upload.size >= LARGE and not services().transfers.admit(upload):
            if time.monotonic() > give_up:
                raise PoolFull
            gevent.sleep(0.2)
        if upload.size > _LARGEST_BODY:  # Werkzeug cuts a chunked body short without a word.
            raise Problem(413, "too_large", TOO_MANY_BYTES)
    upload.hang_up = None
    return b"".join(chunks)


def _open(opener: Callable[[*Arguments], Contents], *arguments: *Arguments) -> Contents:
    if _is_large():
        return services().pools.checks.run(caller(), opener, *arguments)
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
