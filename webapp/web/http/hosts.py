"""The Host header, which Werkzeug blanks if it has an underscore, and trips over if it is odd."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, request
from werkzeug.exceptions import BadRequest

_HOST = re.compile(r"([\w.-]{1,253}|\[[0-9a-f:.]{2,45}\])(?::[0-9]{1,5})?", re.I | re.A)


def _restore_host() -> None:
    request.host = request.host or request.headers.get("Host", "")


def _is_valid(host: str) -> bool:
    try:
        parts = urlsplit(f"//{host}")
        name = (parts.hostname or "").encode("idna").decode("idna")
        return bool(_HOST.fullmatch(host) and name and parts.port != 0)
    except ValueError:
        return False


def install(app: Flask) -> None:
    inner = app.wsgi_app

    def checked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_valid = _is_valid(environ.get("HTTP_HOST", "localhost"))
        answer: WSGIApplication = (
            inner if is_valid else BadRequest("The Host header is not a host name.")
        )
        return answer(environ, start_response)

    app.wsgi_app = checked  # type: ignore[method-assign]
    app.before_request(_restore_host)
