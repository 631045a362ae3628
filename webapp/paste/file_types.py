"""Tells a picture or a binary file from text, and hands each to its reader."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from itertools import chain
from typing import BinaryIO

import filetype

from webapp.formats import embedded, pgn
from webapp.formats.decoding import Decoder
from webapp.formats.five import renlib, sgf
from webapp.formats.written_record import WrittenRecord, unreadable
from webapp.formats.xiangqi import ccbridge, xqf
from webapp.paste.options import BLOCK, MAX_BYTES, TOO_MANY_BYTES, Options
from webapp.paste.splitting import read_text
from webapp.records.written_tree import TooLarge
from webapp.text import Message, msg

_CONTROL = re.compile(b"[\0-\x08]|\\A%PDF")
_PICTURE_TYPES = [f"image/{kind}" for kind in ("png", "apng", "jpeg", "webp", "gif", "bmp")]


def read_input(
    data: str | bytes | BinaryIO, options: Options, on_text: Callable[[str], None]
) -> Iterator[WrittenRecord]:
    if isinstance(data, str):
        on_text(text := data if data.isascii() else data.encode(errors="replace").decode())
        yield from read_text([text], options)
        return
    file = BytesIO(data) if isinstance(data, bytes) else data
    head = file.read(BLOCK)
    # Some signatures, such as BM, can also begin a text.
    kind = filetype.guess_mime(head) if _CONTROL.search(head, 0, 2000) else None
    if kind or xqf.is_xqf(head) or head.startswith((b"CCBridge", renlib.SIGNATURE)):
        if len(whole := head + file.read(MAX_BYTES)) > MAX_BYTES:
            raise TooLarge(TOO_MANY_BYTES)
        inside = embedded.text_in_png(whole)
        yield from (
            read_input(inside, options, on_text) if inside else _read_binary(whole, kind, options)
        )
        return
    named = options.codec or sgf.declared_codec(head)
    decoder = Decoder(named)
    if "\0" in (first := decoder.decode(head)).rstrip("\0"):
        yield unreadable("unrecognised", _not_text(""))
        return

    def blocks() -> Iterator[str]:
        rest = chain(iter(partial(file.read, BLOCK), b""), [b""])
        for block in chain([first], map(decoder.decode, rest)):
            on_text(block)
            yield block

    for record in read_text(blocks(), options):
        if not named:
            record.note_encoding(decoder.codec or "ascii")
        yield record


def _read_binary(data: bytes, kind: str | None, options: Options) -> Iterator[WrittenRecord]:
    game = "tictactoe" if data.startswith(renlib.SIGNATURE) else "xiangqi"
    if kind in _PICTURE_TYPES and options.game != "capture":
        # Pillow and NumPy would slow the start of every command.
        from webapp.vision.reader import read_picture

        for record in read_picture(data, options.game):
            record.rule = options.rule
            record.is_rule_asked = bool(options.rule)
            yield record
    elif kind or options.game not in (None, game):
        yield unreadable("unrecognised", _not_text(kind or ""))
    elif game == "tictactoe":
        record = renlib.read_renlib(data, options.codec)
        record.rule = options.rule
        record.is_rule_asked = bool(options.rule)
        yield record
    else:
        read = partial(xqf.read_xqf, codec=options.codec)
        for record in [read(data)] if xqf.is_xqf(data) else ccbridge.read_ccbridge(data):
            record.title = pgn.title_from(record.tags, record.variant.sides)
            yield record


def _not_text(kind: str) -> Message:
    if kind in _PICTURE_TYPES:
        return msg("Only xiangqi and five in a row are read from pictures.")
    if kind.startswith("image/"):
        return msg("Qipan reads pictures in PNG, JPEG or WebP. Take a screenshot of this one.")
    if re.search("zip|rar|7z|tar|xz", kind):
        return msg("This is an archive, not a game. Unpack it, and open the files inside.")
    return msg("This file is neither text nor a game that Qipan knows.")
