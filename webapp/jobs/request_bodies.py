"""Takes a paste out of its form or its JSON.

For megabytes that would hold up every game, so it can run in a worker, and the paste stays bytes
for as long as the server holds it.
"""

from io import BytesIO
from typing import NamedTuple, TypeVar

import msgspec
from werkzeug.exceptions import HTTPException
from werkzeug.formparser import FormDataParser
from werkzeug.http import parse_options_header

from webapp.checker.checking import read_options
from webapp.text import ExplainedError, msg

Body = TypeVar("Body")
_MOST_FIELDS, _LONGEST_FIELD = 20, 100


class Contents(NamedTuple):
    body: bytes | None
    is_file: bool  # Else it is text, in UTF-8.
    fields: dict[str, str]


class _PasteRequest(msgspec.Struct):
    text: str
    game: str | None = None
    k: int | None = None
    encoding: str | None = None
    rule: str | None = None
    seconds: float | None = None
    lines: int | None = None
    title: str | None = None


def not_understood(cause: object) -> ExplainedError:
    return ExplainedError(msg("The request cannot be understood: {cause}", cause=str(cause)[:200]))


def decode_json(body: bytes, kind: type[Body]) -> Body:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise not_understood(error) from None


def from_fields(fields: dict[str, str]) -> Contents:
    others = {name: value[:_LONGEST_FIELD] for name, value in fields.items() if name != "text"}
    return Contents(fields["text"].encode() if "text" in fields else None, False, others)


def from_json(body: bytes) -> Contents:
    asked = msgspec.structs.asdict(decode_json(body, _PasteRequest))
    read_options(asked["game"], asked["k"], asked["encoding"], asked["rule"])
    return from_fields({name: str(value) for name, value in asked.items() if value is not None})


def from_form(body: bytes, content_type: str) -> Contents:
    mimetype, options = parse_options_header(content_type)
    if mimetype != "multipart/form-data":
        body = b"&".join(body.split(b"&", _MOST_FIELDS)[:_MOST_FIELDS])
    parser = FormDataParser(lambda *_, **__: BytesIO(), max_form_parts=_MOST_FIELDS, silent=False)
    try:
        _, form, files = parser.parse(BytesIO(body), mimetype, len(body), options)
    except (ValueError, HTTPException) as error:
        raise not_understood(error) from None
    contents = from_fields(form.to_dict())
    upload = files.get("file")
    if upload and upload.filename:
        return contents._replace(body=upload.read(), is_file=True)
    return contents
