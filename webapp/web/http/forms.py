"""For routes that serve both a page's form and the API."""

from typing import TypeVar

import msgspec
from flask import redirect, request
from werkzeug import Response

from webapp.jobs.request_bodies import not_understood
from webapp.web.http.bodies import json_body, json_response

Body = TypeVar("Body", bound=msgspec.Struct)


def is_form() -> bool:
    return request.mimetype == "multipart/form-data"


def form_or_json(kind: type[Body]) -> Body:
    """An empty field of a form counts as one that was left out."""
    if not is_form():
        return json_body(kind)
    try:
        fields = {name: value for name, value in request.form.items() if value}
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        raise not_understood(str(error)) from None


def redirect_or_json(page: str, reply: object = None, status: int = 200) -> Response:
    """A form is led to the page, and the API gets the reply."""
    if is_form():
        return redirect(page, 303)
    return Response(status=status) if status == 204 else json_response(reply or {}, status)
