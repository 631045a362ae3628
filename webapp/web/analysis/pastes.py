"""Receives a paste, which may be far larger than any other request."""

from collections.abc import Callable
from typing import TypeVarTuple

from flask import request

from webapp.checker.checking import read_options
from webapp.jobs import reading, request_bodies
from webapp.jobs.request_bodies import Contents
from webapp.paste.options import MAX_BYTES, TOO_MANY_BYTES
from webapp.text import msg
from webapp.web.http.bodies import whole_number
from webapp.web.http.callers import caller
from webapp.web.http.errors import HttpError
from webapp.web.http.memory import CHUNK, read_large_body
from webapp.web.http.visitors import language
from webapp.web.services import services

Arguments = TypeVarTuple("Arguments")
_LARGEST_BODY = MAX_BYTES + 64 * 1024  # With room for a form's or JSON's own fields.


def _is_large() -> bool:
    return (request.content_length or 0) > CHUNK or "Transfer-Encoding" in request.headers


def large_body() -> bytes:
    """A paste, or a book, may be of the largest size."""
    request.max_content_length = _LARGEST_BODY + 1
    # Werkzeug cuts a chunked body short without a word.
    if (request.content_length or 0) > _LARGEST_BODY or len(
        body := read_large_body(_LARGEST_BODY)
    ) > _LARGEST_BODY:
        raise HttpError(413, "too_large", TOO_MANY_BYTES)
    return body


def _open(opener: Callable[[*Arguments], Contents], *arguments: *Arguments) -> Contents:
    if _is_large():
        return services().pools.checks.run(caller(), opener, *arguments)
    return opener(*arguments)


def from_program() -> Contents:
    if request.is_json:
        return _open(request_bodies.from_json, large_body())
    return Contents(large_body(), True, request.args.to_dict())


def from_page() -> Contents:
    linked = request_bodies.from_fields(request.args.to_dict())
    if request.method != "POST":
        return linked
    sent = _open(request_bodies.from_form, large_body(), request.content_type or "")
    return linked if sent.body is None else sent._replace(fields=linked.fields | sent.fields)


def paste_in(contents: Contents, notation: str = "iccs") -> reading.Paste:
    fields = contents.fields
    game = fields.get("game") or None
    k = whole_number(fields, "k", msg("The run length"))
    options = read_options(game, k, fields.get("encoding") or None, fields.get("rule") or None)
    if len(contents.body or b"") > MAX_BYTES:
        raise HttpError(413, "too_large", TOO_MANY_BYTES)
    return reading.Paste(contents.body or b"", contents.is_file, options, language(), notation)
