"""From an input to its records. A PGN collection is read a game at a time."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from io import BytesIO
from itertools import chain
from typing import BinaryIO, NamedTuple
from urllib.parse import parse_qs

import filetype

from webapp.formats import embedded, pgn
from webapp.formats.decoding import Decoder
from webapp.formats.five import renlib, sgf
from webapp.formats.loading import load
from webapp.formats.source import Source
from webapp.formats.written import Collection, WrittenRecord, unreadable
from webapp.formats.xiangqi import ccbridge, xqf
from webapp.games.registry import RULES
from webapp.paste import calls
from webapp.paste.five import captions as five_captions
from webapp.paste.guessing import find_records, nothing_found
from webapp.records.record import Record
from webapp.records.written import TooLarge
from webapp.text import Message, msg

MAX_BYTES = 16 * 1024 * 1024
TOO_MANY_BYTES = msg(
    "The input is larger than {most} MB. Only “qipan check” reads more, and only as PGN.",
    most=MAX_BYTES >> 20,
)
_BLOCK = 256 * 1024
_GAME_ENDS = re.compile(r"(?:1-0|0-1|1/2-1/2|\*)\s*\Z")
_CONTROL = re.compile(b"[\0-\x08]|\\A%PDF")
_PICTURE_TYPES = [f"image/{kind}" for kind in ("png", "apng", "jpeg", "webp", "gif", "bmp")]
_OWN_LINK = re.compile(r"\s*+https?://[^\s/]++/check\?(\S++)\s*")


class Options(NamedTuple):
    game: str | None = None
    k: int | None = None
    codec: str | None = None
    rule: str | None = None


class Input:
    """A whole input in memory, as a server takes it: at least one record, within the limits."""

    def __init__(self, data: str | bytes, options: Options) -> None:
        found, texts = Collection(), list[str]()
        try:
            for record in _read(data, options, texts.append):
                found.add(record)
        except TooLarge as error:
            found.records = [unreadable("too_large", error.message)]
        self._written = found.records
        self._loaded: dict[int, Record] = {}
        self.text = "".join(texts).rstrip("\0") if texts else None  # A binary file has none.

    def __len__(self) -> int:
        return len(self._written)

    def __getitem__(self, index: int) -> Record:
        if index not in self._loaded:
            self._loaded[index] = load(self._written[index])
        return self._loaded[index]

    def __iter__(self) -> Iterator[Record]:
        return map(self.__getitem__, range(len(self)))

    def one_at_a_time(self) -> Iterator[Record]:
        """None is kept, which spares the memory and the garbage collector."""
        return map(load, self._written)


def read_records(data: str | bytes | BinaryIO, options: Options) -> Iterator[Record]:
    """At least one. Only those of the part that is being read are held in memory."""
    try:
        yield from map(load, _read(data, options, lambda _: None))
    except TooLarge as error:
        yield unreadable("too_large", error.message)


def _read(
    data: str | bytes | BinaryIO, options: Options, on_text: Callable[[str], None]
) -> Iterator[WrittenRecord]:
    if isinstance(data, str):
        on_text(text := data if data.isascii() else data.encode(errors="replace").decode())
        yield from _read_text([text], options)
        return
    file = BytesIO(data) if isinstance(data, bytes) else data
    head = file.read(_BLOCK)
    # Some signatures, such as BM, can also begin a text.
    kind = filetype.guess_mime(head) if _CONTROL.search(head, 0, 2000) else None
    if kind or xqf.is_xqf(head) or head.startswith((b"CCBridge", renlib.SIGNATURE)):
        if len(whole := head + file.read(MAX_BYTES)) > MAX_BYTES:
            raise TooLarge(TOO_MANY_BYTES)
        inside = embedded.text_in_png(whole)
        yield from _read(inside, options, on_text) if inside else _read_binary(whole, kind, options)
        return
    named = options.codec or sgf.declared_codec(head)
    decoder = Decoder(named)
    if "\0" in (first := decoder.decode(head)).rstrip("\0"):
        yield unreadable("unrecognised", _not_text(""))
        return

    def blocks() -> Iterator[str]:
        rest = chain(iter(partial(file.read, _BLOCK), b""), [b""])
        for block in chain([first], map(decoder.decode, rest)):
            on_text(block)
            yield block

    for record in _read_text(blocks(), options):
        if not named:
            record.note_encoding(decoder.codec or "ascii")
        yield record


def _read_binary(data: bytes, kind: str | None, options: Options) -> Iterator[WrittenRecord]:
    game = "tictactoe" if data.startswith(renlib.SIGNATURE) else "xiangqi"
    if kind in _PICTURE_TYPES and options.game != "capture":
        # Pillow and NumPy would slow the start of every command.
        from webapp.vision.reader import read_picture

        for record in read_picture(data, options.game):
            record.rule, record.is_rule_asked = options.rule, bool(options.rule)
            yield record
    elif kind or options.game not in (None, game):
        yield unreadable("unrecognised", _not_text(kind or ""))
    elif game == "tictactoe":
        record = renlib.read_renlib(data, options.codec)
        record.rule, record.is_rule_asked = options.rule, bool(options.rule)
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


def _read_text(blocks: Iterable[str], options: Options) -> Iterator[WrittenRecord]:
    """A game that is exact PGN is read as that. The text between such games is guessed at."""
    unread, line, next_line, count, is_in_comment = "", 1, 1, 0, False
    for piece in pgn.split_games(blocks, MAX_BYTES):
        if len(piece) > MAX_BYTES:
            raise TooLarge(TOO_MANY_BYTES)
        may_cut = not unread or (_GAME_ENDS.search(unread[-100:]) and not is_in_comment)
        game = pgn.read_game(Source(piece, next_line)) if may_cut and "]" in piece else None
        if game and options.game not in (None, game.variant.game):
            game = None
        if unread and (game or len(unread) > (_BLOCK if may_cut else 4 * _BLOCK)):
            found = _guess(unread, line, options, is_whole=False)
            unread, line, count = "", next_line, count + len(found)
            yield from _drained(found)
        next_line += piece.count("\n")
        opening, closing = piece.rfind("{"), piece.rfind("}")
        is_in_comment = opening > closing or (is_in_comment and closing < 0 and bool(unread))
        if game and game.source:
            line, count = next_line, count + 1
            game.title = pgn.title_from(game.tags, game.variant.sides)
            yield from _with_captions([game], game.source, options)
        else:
            unread += piece
    unread = unread.rstrip("\0")
    found = _guess(unread, line, options, is_whole=not count) if unread else []
    if not (found or count):
        yield nothing_found(Source(unread, game=options.game))
    yield from _drained(found)


def _drained(found: list[WrittenRecord]) -> Iterator[WrittenRecord]:
    """So that each, with the game that is played on it, is freed after use."""
    found.reverse()
    return (found.pop() for _ in range(len(found)))


def _guess(text: str, line: int, options: Options, *, is_whole: bool) -> list[WrittenRecord]:
    if link := _OWN_LINK.fullmatch(text):
        query = {name: values[0] for name, values in parse_qs(link[1]).items()}
        text = query.get("text", text)
        k = int(query["k"]) if re.fullmatch("[0-9]{1,3}", query.get("k", "")) else None
        rule = query["rule"] if query.get("rule") in RULES else None
        options = options._replace(k=options.k or k, rule=options.rule or rule)
    source = Source(
        embedded.text_in_svg(text) or text, line, options.game, is_five=bool(options.rule)
    )
    try:
        found = find_records(source, is_whole=is_whole)
    except TooLarge as error:  # The rest of a collection is still read.
        return [unreadable("too_large", error.message if is_whole else source.at(0, error.message))]
    return _with_captions(found, source, options)


def _with_captions(
    found: list[WrittenRecord], source: Source, options: Options
) -> list[WrittenRecord]:
    if any(record.variant.game == "tictactoe" for record in found):
        five_captions.apply(source, found, options.k, options.rule)
    for record in found:
        if record.format == "calls" and not record.root.fault:
            calls.answer_calls(record)
    return found
