"""Who is asking, and what they prefer. Both live in cookies; there are no accounts."""

import hashlib
import re
import secrets
from urllib.parse import quote, unquote

from flask import Flask, g, request
from werkzeug import Response

from webapp.text import LANGUAGES, known_language
from webapp.text.user_input import MAX_NAME, one_line
from webapp.web.http.bodies import is_upgrade
from webapp.web.services import services, store

_COOKIE = "qipan_visitor"
_SECRET = re.compile(r"[A-Za-z0-9_-]{43}")
_COOKIE_LIFE = 400 * 24 * 3600
# The first of each is the default.
CHOICES = {
    "language": tuple(LANGUAGES),
    "theme": ("auto", "light", "dark"),
    "pieces": ("characters", "pictograms"),
    "notation": ("auto", "chinese", "wxf", "iccs"),
    "sound": ("on", "off"),
}
COST_OF_A_ROW = 1000  # Bytes.


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()[:32]


def _sent_secret() -> str | None:
    secret = request.cookies.get(_COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else None


def known_device() -> str | None:
    """The browser whose cookie came with the request. It needs no database."""
    secret = _sent_secret()
    return hashed(secret) if secret else None


def device() -> str:
    """The browser, given a cookie now if need be; the response will carry it."""
    if "secret" not in g:
        g.secret = _sent_secret() or secrets.token_urlsafe(32)
    return hashed(g.secret)


def known_visitor() -> str | None:
    """Whose browser it is, if a cookie came. Several can be one visitor. Raises Unavailable."""
    if "visitor" not in g:
        known = known_device()
        g.visitor = known and store().devices.visitor_of(known)
    found: str | None = g.visitor
    return found


def visitor() -> str:
    return known_visitor() or device()


def spend(kind: str) -> None:
    services().quotas.spend(kind, known_device(), request.remote_addr or "")


def spend_storage(size: int = COST_OF_A_ROW) -> None:
    services().quotas.spend_storage(size, request.remote_addr or "")


def preference(name: str) -> str:
    chosen = request.cookies.get(f"qipan_{name}")
    return chosen if chosen in CHOICES[name] else CHOICES[name][0]


def language() -> str:
    if (chosen := g.get("language")) is None:  # A page asks once for each of its texts.
        accepted = (tag for tag, quality in request.accept_languages if quality)
        asked = map(known_language, [request.cookies.get("qipan_language"), *accepted])
        chosen = g.language = next(filter(None, asked), "en")
    return str(chosen)


def notation() -> str:
    chosen = preference("notation")
    shown = language()
    if chosen == "chinese" or (chosen == "auto" and shown != "en"):
        return "zh-Hant" if shown == "zh-Hant" else "zh-Hans"
    return "wxf" if chosen == "auto" else chosen


def nickname() -> str:
    """The one in the form being sent, which is then remembered; or else the remembered one."""
    if request.method == "POST" and "name" in request.form:
        g.nickname = one_line(request.form["name"], MAX_NAME)
        return str(g.nickname)
    return remembered_nickname()


def remembered_nickname() -> str:
    return one_line(unquote(request.cookies.get("qipan_name", "")), MAX_NAME)


def remember(response: Response, name: str, value: str, *, httponly: bool = False) -> None:
    response.set_cookie(
        f"qipan_{name}",
        quote(value),
        max_age=_COOKIE_LIFE,
        secure=request.is_secure,
        httponly=httponly,
        samesite="Lax",
    )


def _set_cookies(response: Response) -> Response:
    if is_upgrade() or response.status_code == 403:
        return response
    is_page = response.mimetype == "text/html" and request.endpoint not in ("site.offline", None)
    if is_page or (request.method == "POST" and not _sent_secret()):
        device()
        remember(response, "visitor", g.secret, httponly=True)
    if "nickname" in g:
        remember(response, "name", g.nickname)
    return response


def install(app: Flask) -> None:
    app.after_request(_set_cookies)
