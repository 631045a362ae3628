"""Reads the position that Qipan puts inside its own pictures.

No drawing shows who is to move or the run length, and only xiangqi's pixels can be read.
"""

import html
import re
import struct

PNG = b"\x89PNG\r\n\x1a\n"
_SVG = re.compile(r'\s*+<svg [^<>]*+>\s*+<desc id="position">([^<]*+)</desc>')
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|#x27);")


def text_in_png(data: bytes) -> str | None:
    at = len(PNG)
    while data.startswith(PNG) and at + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        body = data[at + 8 : at + 8 + length] if kind == b"tEXt" else b""
        if body.startswith(b"Position\0"):
            return body[9:].decode("latin-1")
        at += length + 12
    return None


def text_in_svg(text: str) -> str | None:
    found = _SVG.match(text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), found[1]) if found else None
