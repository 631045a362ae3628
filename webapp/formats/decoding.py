"""From bytes to text."""

import codecs
import html
import re
import struct
from contextlib import suppress

from webapp.formats.source import Note
from webapp.text import msg

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Big5 decodes as GB18030 without an error, so the one that yields more of these wins.
_TELLTALE = re.compile(
    "[车車马馬炮砲兵卒象相士仕将將帅帥红紅黑进進退平一二三四五六七八九棋局第的┼├┤─│○×□，。１-９Ａ-ｚ"
    "／∕．‧…“”–\u3000❌⭕⬜✖\xa0]"
)
_SAMPLE = 200_000
_PNG = b"\x89PNG\r\n\x1a\n"


def decode(data: bytes) -> tuple[str, list[Note]]:
    if data.startswith(_PNG):
        return _text_in_png(data), []
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace"), []
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > 4 * min(even, odd) and max(even, odd) * 20 > len(data[:2000]):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace"), []
    has_zeros = b"\0" in data
    if not has_zeros:
        with suppress(UnicodeDecodeError):
            return data.decode(), []
    encodings = ["utf-8", "gb18030", "cp950", "cp1252", *["utf-16-le", "utf-16-be"] * has_zeros]
    best = max(encodings, key=lambda encoding: _plausibility(data[:_SAMPLE], encoding))
    name = {"cp950": "Big5", "cp1252": "Windows-1252"}.get(best, best.upper())
    said = msg("The text was read in the encoding {name}.", name=name)
    return data.decode(best, "replace"), [Note("encoding", said)]


def _plausibility(sample: bytes, encoding: str) -> float:
    text = sample.decode(encoding, "replace")
    if encoding == "cp1252":
        # Western text has few bytes above ASCII, mostly alone; Chinese has them in pairs.
        alone = len(re.findall(rb"(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])", sample))
        high = len(re.findall(rb"[\x80-\xff]", sample))
        typographic = len(re.findall("[\xa0×·…“”‘’–—]", text))
        return 0.5 if alone == high or typographic == high else -high
    return len(_TELLTALE.findall(text)) - 2 * text.count("\ufffd")


def _text_in_png(data: bytes) -> str:
    """The position that Qipan puts into a picture's text chunk."""
    at = len(_PNG)
    while at + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        body = data[at + 8 : at + 8 + length] if kind == b"tEXt" else b""
        if body.startswith(b"Position\0"):
            return body[9:].decode("latin-1")
        at += length + 12
    return "PNG"


def unwrap_picture(text: str) -> str:
    """The position in the description of one of Qipan's SVG pictures; any other text unchanged."""
    found = re.match(r'\s*<svg [^<>]*>\s*<desc id="position">([^<]*)</desc>', text)
    return html.unescape(found[1]) if found else text
