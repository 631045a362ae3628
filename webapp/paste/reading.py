"""From an input to the positions and games in it. A format is detected here, and nowhere else."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import parse_qs

import filetype

from webapp.formats import embedded, pgn, psq, sgf
from webapp.formats.decoding import guess_codec
from webapp.formats.loading import load
from webapp.formats.source import CLAIMED, Source, excerpt
from webapp.formats.written import WrittenRecord, unreadable
from webapp.formats.xiangqi import ccbridge, dhtmlxq, xml_records, xqf
from webapp.games.registry import GAMES
from webapp.paste import calls, gomoku
from webapp.paste import scanner as written_games
from webapp.paste.captions import read_captions
from webapp.paste.grids import capture, columns, inline, rows
from webapp.paste.xiangqi import json_records
from webapp.records.record import Record
from webapp.records.written import MAX_MOVES, TooLarge
from webapp.text import Message, msg

MAX_BYTES = 16 * 1024 * 1024
MAX_ITEMS = 20_000
TOO_MANY_BYTES = msg("The input is larger than {most} MB.", most=MAX_BYTES >> 20)
_TOO_MANY_ITEMS = msg(
    "One input may hold up to {items} positions or games, with about {moves} "
    "moves in all. Split it into parts.",
    items=MAX_ITEMS,
    moves=MAX_MOVES,
)

Reader = Callable[[Source, str | None], Iterator[WrittenRecord]]
# The most particular first: what one reader claims, the later ones do not see. Each has the game
# that it reads, unless that may be any, and something that the text must hold.
_READERS: list[tuple[str | None, str, Reader]] = [
    ("xiangqi", '"', json_records.read_json),
    ("xiangqi", "<", xml_records.read_xml),
    ("xiangqi", r"(?i)\[DhtmlXQ", dhtmlxq.read_dhtmlxq),
    ("tictactoe", r"\(\s*+;", sgf.read_sgf),
    ("tictactoe", "Piskvork", psq.read_psq),
    (None, "", written_games.read_games),
    ("tictactoe", r"TicTacToe|\[\s*+\[", calls.read_calls),
    ("tictactoe", r"\[\s*+\[", calls.read_move_pairs),
    ("tictactoe", columns.HINT, columns.read_columns),
    ("capture", r"[\[{(]", capture.read_arrays),
    ("tictactoe", r"[\[{(]", inline.read_arrays),
    ("capture", "/", capture.read_slashed),
    ("tictactoe", "/", inline.read_slashed),
    ("capture", "", capture.read_rows),
    ("tictactoe", "", rows.read_rows),
]
_UNCLAIMED = re.compile(rf"[^{CLAIMED}\s]")
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[a-z0-9+]*+[ \t]*$", re.M)
_CONTROL = re.compile(b"[\0-\x08]|\\A%PDF")
_PICTURE_TYPES = [f"image/{kind}" for kind in ("png", "apng", "jpeg", "webp", "gif", "bmp")]
_OWN_LINK = re.compile(r"\s*+https?://[^\s/]++/check\?(\S++)\s*")


class Options(NamedTuple):
    game: str | None = None
    k: int | None = None
    codec: str | None = None


@dataclass
class Input:
    """At least one item, in the order of the input."""

    items: list[WrittenRecord]
    text: str | None = None  # As it was decoded. A binary file has none.
    _loaded: dict[int, Record] = field(default_factory=dict)

    def load(self, index: int) -> Record:
        if index not in self._loaded:
            self._loaded[index] = load(self.items[index])
        return self._loaded[index]

    def records(self) -> Iterator[Record]:
        return map(self.load, range(len(self.items)))


def read_input(data: str | bytes, options: Options) -> Input:
    found = Input([])
    try:
        if len(data) > MAX_BYTES:
            raise TooLarge(TOO_MANY_BYTES)
        if isinstance(data, str):
            found.text = data if data.isascii() else data.encode(errors="replace").decode()
            _read_text(found, found.text, options)
        else:
            _read_file(found, data, options)
    except TooLarge as error:
        found.items = [unreadable("too_large", error.message)]
    return found


def _read_file(found: Input, data: bytes, options: Options) -> None:
    if options.game in (None, "xiangqi"):
        if xqf.is_xqf(data):
            return _collect(found, iter([xqf.read_xqf(data, options.codec)]))
        if data.startswith(b"CCBridge"):
            return _collect(found, ccbridge.read_ccbridge(data))
    if (text := embedded.text_in_png(data)) is not None:
        found.text = text
        return _read_text(found, text, options)
    # Some signatures, such as BM, can also begin a text.
    kind = filetype.guess_mime(data) if _CONTROL.search(data, 0, 2000) else None
    if kind in _PICTURE_TYPES and options.game in (None, "xiangqi"):
        # Pillow and NumPy would slow the start of every command.
        from webapp.vision.reader import read_picture

        return _collect(found, read_picture(data))
    codec = options.codec or ("ascii" if kind else guess_codec(data))
    text = data.decode(codec, "replace")
    if kind or "\0" in text.rstrip("\0"):
        found.items = [unreadable("unrecognised", _not_text(kind or ""))]
        return None
    found.text = text.rstrip("\0")
    _read_text(found, found.text, options)
    for item in found.items if not options.codec else ():
        item.note_encoding(codec)
    return None


def _not_text(kind: str) -> Message:
    if kind in _PICTURE_TYPES:
        return msg("Only xiangqi is read from pictures.")
    if kind.startswith("image/"):
        return msg("Qipan reads pictures in PNG, JPEG or WebP. Take a screenshot of this one.")
    if re.search("zip|rar|7z|tar|xz", kind):
        return msg("This is an archive, not a game. Unpack it, and open the files inside.")
    return msg("This file is neither text nor a game that Qipan knows.")


def _read_text(found: Input, text: str, options: Options) -> None:
    game, k, _ = options
    if link := _OWN_LINK.fullmatch(text):
        query = {name: values[0] for name, values in parse_qs(link[1]).items()}
        text = query.get("text", text)
        k = k or (int(query["k"]) if re.fullmatch("[0-9]{1,3}", query.get("k", "")) else None)
    source = Source(embedded.text_in_svg(text) or text)
    source.overwrite((*fence.span(), CLAIMED * 3) for fence in _FENCE.finditer(source.text))
    for reads, hint, reader in _READERS:
        is_wanted = game is None or reads in (None, game)
        if is_wanted and _UNCLAIMED.search(source.text) and re.search(hint, source.text):
            first = len(found.items)
            _collect(found, reader(source, game), source)
            source.overwrite(
                (item.offset, item.end_offset, CLAIMED * 3) for item in found.items[first:]
            )
    found.items.sort(key=lambda item: item.offset)
    read_captions(source, found.items)
    for item in found.items:
        if item.variant.game == "tictactoe":
            gomoku.apply_caption(source, item, k)
        if item.format == "calls" and not item.root.fault:
            calls.answer_calls(item)
    found.items = found.items or [_nothing_found(source, game)]


def _collect(found: Input, items: Iterator[WrittenRecord], source: Source | None = None) -> None:
    work = sum(item.work for item in found.items)
    for item in items:
        found.items.append(item)
        item.title = item.title or pgn.title_from(item.tags, item.variant.sides)
        if source:
            source.count_item()
        work += item.work
        if len(found.items) > MAX_ITEMS or work > MAX_MOVES:
            raise TooLarge(_TOO_MANY_ITEMS)


def _nothing_found(source: Source, game: str | None) -> WrittenRecord:
    content = re.search(r"\S.*", _FENCE.sub("", source.raw))
    if not content:
        return unreadable("empty", msg("There is nothing to check."))
    text = excerpt(content[0])
    if game:
        cause = msg(
            "“{text}” does not begin a position of: {game}.", text=text, game=GAMES[game].name
        )
    elif re.match("https?://", text):
        cause = msg(
            "This link holds no position. Links are never opened: paste the FEN or the game."
        )
    else:
        cause = msg("“{text}” is not a board, a FEN or a game that Qipan knows.", text=text)
    return unreadable("unrecognised", source.at(source.raw.find(content[0][:20]), cause))
