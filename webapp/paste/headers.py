"""What comes before a game's moves: PGN tags, WXF lines, a FEN, a diagram or `startpos`."""

import re
from dataclasses import replace

from webapp.formats.items import ParsedItem
from webapp.formats.source import Source, excerpt
from webapp.formats.tictactoe import record as tictactoe
from webapp.formats.xiangqi import fens
from webapp.formats.xiangqi.item import NOT_A_FEN, XiangqiItem
from webapp.games.xiangqi.pieces import SIDES
from webapp.paste import gomoku
from webapp.paste.moves.remarks import Found
from webapp.paste.xiangqi import movetext
from webapp.records import pgn
from webapp.records.replay import not_a_move
from webapp.text import msg

NEAR = 200  # How far around a token the text is looked at.
_FIRST_MOVE = re.compile(r"\s*+1\.++[ \t]*+([^\s\[*.]++)(?<!1-0)(?<!0-1)")
_LONE_WORD = re.compile(r"\s*+(\S{3,7})\s*+\Z")
_OUR_VARIANTS = re.compile("xiang|chinese|象棋|^standard$|^$")


def changes_reading(game: str, name: str, value: str) -> bool:
    """Whether a reader would take the tag for more than a remark, in a record of that game."""
    if game == "tictactoe":
        return name in ("Size", "K", "Position") or name.upper() == "FEN"
    is_other_variant = name.lower() == "variant" and not _OUR_VARIANTS.search(value.lower())
    return is_other_variant or name.upper() == "FEN" or (name == "GameType" and value[:2] == "61")


class Headers:
    """Each `read_` method takes a token, and returns where it ends, or None if it is only text."""

    def __init__(self, source: Source, diagrams: dict[int, XiangqiItem], links: set[int]) -> None:
        self.source, self.text, self.diagrams, self.links = source, source.text, diagrams, links
        self.is_wxf = bool(re.search(r"START\s*\{|^FORMAT\s", self.text, re.M))
        self.waiting: XiangqiItem | None = None  # For its moves.
        self.done: list[ParsedItem] = []
        self.last_end = 0  # Of the last token that was used.
        self.caption_end = 0  # Of the last caption that named a mover.

    def read_tag(self, token: Found) -> int:
        name = "FEN" if token["name"].upper() == "FEN" else token["name"]
        header, value = self._header_for(name, token.start(), "pgn"), token["value"]
        if name != "FEN":
            header.tags[name] = pgn.unescape(self.source.raw[slice(*token.span("value"))])
        elif (
            value.strip()
            and fens.read_fen(self.source, token.end("value") - len(value.lstrip()), header) is None
        ):
            header.mark_malformed(self.source.at(token.start(), NOT_A_FEN))
        return token.end()

    def _header_for(self, name: str, start: int, format_: str) -> XiangqiItem:
        header = self.waiting
        if (
            not header
            or header.format != format_
            or name in header.tags
            or (name == "FEN" and header.has_layout)
        ):
            return self.open(start, format_)
        return header

    def read_field(self, token: Found) -> int | None:
        if not self.is_wxf:
            return (
                token.end("key")
                if re.search(fens.BEGINNING, token[0][:NEAR]) or self.waiting
                else token.end()
            )
        name, entry = token["key"].title(), self.source.raw[slice(*token.span("entry"))]
        self._header_for(name, token.start(), "wxf").tags[name] = entry.split(";")[0].strip()
        return token.end()

    def read_startpos(self, token: Found) -> int:
        self.open(token.start(), "engine").has_layout = True
        return token.end()

    def read_diagram(self, token: Found) -> int | None:
        if not (diagram := self.diagrams.get(token.start())):
            return None
        self.close()
        self.waiting = diagram
        return diagram.end

    def read_fen(self, token: Found) -> int | None:
        start, header = token.start(), self.waiting
        format_ = (
            "link"
            if start in self.links
            else "engine"
            if "position" in self.line_before(start)
            else "fen"
        )
        read = XiangqiItem()
        if (end := fens.read_fen(self.source, start, read)) is None:
            return None
        headed = header and header.tags and not header.has_layout
        pictured = (
            header and header.format == "diagram" and header.layout.points == read.layout.points
        )
        if not header or not (headed or pictured):
            header = self.open(start, format_)
        header.layout, header.side_known, header.fault = read.layout, read.side_known, read.fault
        header.has_layout = True
        self._read_caption(header, start, end)
        return self._read_title(header, end)

    def _read_caption(self, header: XiangqiItem, start: int, end: int) -> None:
        """A mover may be named on the FEN's line, the one above, or else the one below."""
        above = self.text[max(start - NEAR, self.last_end, self.caption_end) : start].split("\n")[
            -2:
        ]
        rest, below, *_ = [*self.text[end : end + NEAR].split("\n"), ""]
        side, self.caption_end = fens.side_in_words(" ".join([*above, rest])), end + len(rest)
        if side is None and not header.side_known and below.count("/") < 9:
            side = fens.side_in_words(below)
            self.caption_end += 0 if side is None else len(below) + 1
        if side is not None and not header.side_known:
            header.layout, header.side_known = replace(header.layout, side=side), True
            header.note("side_from_words", msg("The side to move was taken from the caption."))
        elif side not in (None, header.layout.side):
            header.note(
                "caption_differs",
                msg("The caption names the other side to move; the FEN was followed."),
            )

    def _read_title(self, header: XiangqiItem, end: int) -> int:
        """A title may follow a FEN after a semicolon."""
        before, semicolon, rest = self.line_after(end).partition(";")
        if not semicolon or before.strip() or rest.count("/") >= 9:
            return end
        if re.match(rf"\s*(?:1\.|moves|{movetext.MENTION})", rest):
            return end
        start = end + len(before) + 1
        header.title = self.source.raw[start : start + len(rest)].strip(' \t;"')
        return start + len(rest)

    def open(self, start: int, format_: str) -> XiangqiItem:
        self.close()
        self.waiting = XiangqiItem(start=start, end=start, format=format_)
        return self.waiting

    def close(self) -> None:
        """A header with no moves is a position, if it says enough."""
        header, self.waiting = self.waiting, None
        if header and header.tags and (first := _FIRST_MOVE.match(self.text, header.end)):
            header.mark_malformed(self.source.at(first.start(1), not_a_move(excerpt(first[1]))))
        lone = _LONE_WORD.match(self.text, header.end) if header and header.has_layout else None
        if header and lone and movetext.is_nearly_a_move(lone[1]):
            header.mark_malformed(self.source.at(lone.start(1), not_a_move(lone[1])))
        if header and (
            item := tictactoe.item_for(self.source, header) or gomoku.item_for_tags(header)
        ):
            self.done.append(item)
        elif header and (header.has_layout or header.fault or {"Game", "Red"} & header.tags.keys()):
            self.done.append(self.named(header))

    def named(self, item: XiangqiItem) -> XiangqiItem:
        tags = {name.lower(): value.lower() for name, value in item.tags.items()}
        if not _OUR_VARIANTS.search(variant := tags.get("variant", "")):
            cause = msg("This is a game of {name}, not of xiangqi.", name=excerpt(variant))
            item.fault = None
            item.mark_malformed(self.source.at(item.start, cause))
        if tags.get("format") == "iccs":
            item.first_rank = 0
        item.title = pgn.title_from(item.tags, SIDES) or item.title
        return item

    def line_before(self, at: int) -> str:
        return self.text[max(at - NEAR, self.last_end) : at].rpartition("\n")[2]

    def line_after(self, at: int) -> str:
        return self.text[at : at + NEAR].partition("\n")[0]
