"""Reading requests and writing responses."""

import re
from collections.abc import Iterator, Mapping
from typing import TypeVar

import msgspec
from flask import Response, request

from webapp.jobs.request_bodies import decode_json
from webapp.text import ExplainedError, Message, msg

Body = TypeVar("Body")


def json_response(value: object, status: int = 200) -> Response:
    body = value if isinstance(value, bytes) else msgspec.json.encode(value)
    return Response(body, status, mimetype="application/json")


def download(
    body: str | bytes | Iterator[str], name: str, mimetype: str = "text/plain"
) -> Response:
    response = Response(body, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def is_upgrade() -> bool:
    return bool(request.url_rule and request.url_rule.websocket)


def wants_json() -> bool:
    """Whether a page's script is asking, rather than the browser itself."""
    return request.accept_mimetypes.best == "application/json"


def json_body(kind: type[Body]) -> Body:
    return decode_json(request.get_data(), kind)


def whole_number(fields: Mapping[str, str], name: str, label: Message | None = None) -> int | None:
    if not (text := fields.get(name, "").strip()):
        return None
    if not re.fullmatch("[0-9]{1,9}", text):
        raise ExplainedError(msg("{name} must be a whole number.", name=label or name))
    return int(text)
