"""Static files, under an address that changes whenever any of them does.

So a browser may keep them for ever, and still never runs a stale script.
"""

import gzip
import hashlib
import json
import mimetypes
import posixpath
import re
from functools import cache, lru_cache

from flask import Flask, Response, abort, request

from webapp.paths import STATIC
from webapp.text import LANGUAGES, catalogue

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_IMPORT = re.compile(
    r'^(?:import|export|\}) (?:[^;]*? )?from "(\.[^"]+)";|^import "(\.[^"]+)";', re.M
)
_JOINED_STYLES = re.compile(r"css/(.+)\.css")
_TRANSLATED = re.compile(r'\bt\(\s*"((?:[^"\\]|\\.)*)"')


def texts_in_script(source: str) -> list[str]:
    """The texts that a script passes to `t`."""
    return [json.loads(f'"{text}"') for text in _TRANSLATED.findall(source)]


@cache
def _files() -> dict[str, bytes]:
    paths = sorted(path for path in STATIC.rglob("*") if path.is_file())
    files = {path.relative_to(STATIC).as_posix(): path.read_bytes() for path in paths}
    scripts = "".join(body.decode() for name, body in files.items() if name.startswith("js/"))
    texts = sorted(set(texts_in_script(scripts)))
    for language in LANGUAGES.keys() - {"en"}:
        table = {text: catalogue(language).gettext(text) for text in texts}
        source = f"globalThis.qipanMessages = {json.dumps(table, ensure_ascii=False)};"
        files[f"messages/{language}.js"] = source.encode()
    return files


@cache
def release() -> str:
    digest = hashlib.sha256()
    for name, body in sorted(_files().items()):
        digest.update(name.encode() + b"\0" + body)
    return digest.hexdigest()[:10]


def asset(name: str) -> str:
    return f"/static/{release()}/{name}"


def stylesheet(names: list[str]) -> str:
    """Several files of `css/` in one request, since a page is not drawn until it has them all."""
    return asset(f"css/{'+'.join(names)}.css")


def _body(name: str) -> bytes | None:
    if not (joined := _JOINED_STYLES.fullmatch(name)):
        return _files().get(name)
    parts = [f"css/{part}.css" for part in dict.fromkeys(joined[1].split("+"))]
    return b"".join(_files()[part] for part in parts) if _files().keys() >= {*parts} else None


@cache
def modules(*entries: str) -> list[str]:
    """The scripts that these import, so that a page can ask for them all at once."""
    found = list(entries)
    for name in found:
        for groups in _IMPORT.findall(_files()[name].decode()):
            target = posixpath.normpath(posixpath.join(posixpath.dirname(name), "".join(groups)))
            if target not in found:
                found.append(target)
    return found


@lru_cache(400)
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, mtime=0)


def serve(name: str, version: str | None = None) -> Response:
    if (body := _body(name)) is None:
        abort(404)
    kind = _TYPES.get(posixpath.splitext(name)[1]) or mimetypes.guess_type(name)[0]
    response = Response(body, mimetype=kind or "text/plain")
    if request.accept_encodings["gzip"] and not name.endswith(".png"):
        response.set_data(_compressed(body))
        response.content_encoding = "gzip"
    lasting = version == release()
    response.headers["Cache-Control"] = (
        "public, max-age=31536000, immutable" if lasting else "no-cache"
    )
    response.vary = "Accept-Encoding"
    return response


def install(app: Flask) -> None:
    release()  # Read everything now, not in the first request.
    app.add_url_rule("/static/<version>/<path:name>", "static", serve)
