"""What comes before a game's moves: PGN tags, WXF lines, a FEN, a diagram or `startpos`."""

import re
from collections.abc import Iterable

from webapp.formats import pgn
from webapp.formats.source import excerpt
from webapp.formats.written_record import WrittenRecord, record_at
from webapp.formats.xiangqi import fens
from webapp.formats.xiangqi.points import with_mover
from webapp.games.xiangqi.fen import START, parse_fen
from webapp.paste.captions import split_gap
from webapp.paste.five import movetext as five
from webapp.paste.moves.remarks import Found
from webapp.paste.pasted_text import CLAIMED, PastedText
from webapp.paste.xiangqi import movetext
from webapp.records.replay import not_a_move
from webapp.text import msg

NEAR = 200  # How far around a token the text is looked at.
_FIRST_MOVE = re.compile(r"\s*+1\.++[ \t]*+([^\s\[*.]++)(?<!1-0)(?<!0-1)")
_ONCE_A_GAME = {"Game", "Title", "Event", "Red", "Black", "White", "Result", "Format", "Size"}
_RESULT = re.compile(r"(?<!\S)(?:\*|1-0|0-1|1/2-1/2)\s")
_LONE_WORD = re.compile(r"\s*+(\S{3,7})\s*+\Z")
_NO_HEADING = re.compile(rf"(?i)\s*(?:{CLAIMED}{{3}}|fen ?:?)?\s*")  # A code fence is claimed.
_NUMBERED = re.compile(r"(\D{0,12}?)([0-9]+|[一二三四五六七八九十]+)(.?)")


def _is_next_heading(heading: str, line: str) -> bool:
    """As "第2题 黑先" is after "第1题"."""
    first, second = (_NUMBERED.match(f"{each} ") for each in (heading, line))
    return bool(
        first and second and first.group(1, 3) == second.group(1, 3) and first[2] != second[2]
    )


def _first_words(lines: Iterable[str]) -> str:
    return next((line for line in lines if not _NO_HEADING.fullmatch(line)), "")


class HeaderScanner:
    """Each `_on_` method takes a token, and returns where it ends, or None if it is only text."""

    def __init__(
        self, source: PastedText, diagrams: dict[int, WrittenRecord], links: set[int]
    ) -> None:
        self.source = source
        self.text = source.text
        self.diagrams = diagrams
        self.links = links
        self.is_wxf = bool(re.search(r"START\s*\{|^FORMAT\s", self.text, re.M))
        self.waiting: WrittenRecord | None = None  # For its moves.
        self.done: list[WrittenRecord] = []
        self.last_end = 0  # Of the last token that was used.
        self.caption_end = 0  # Of the last caption that named a mover.
        self._has_captions_below: bool | None = None  # The first FEN settles it.

    def _on_tag(self, token: Found) -> int:
        name = "FEN" if token["name"].upper() == "FEN" else token["name"]
        header = self._header_for(name, token.start(), "pgn")
        fen = token["value"].lstrip()
        if name != "FEN":
            value = pgn.unescape(self.source.raw[slice(*token.span("value"))])
            header.tags[name] = f"{header.tags[name]}; {value}" if name in header.tags else value
        elif fen and fens.read_fen(self.source, token.end("value") - len(fen), header) is None:
            header.refuse(fens.NOT_A_FEN, token.start())
        return token.end()

    def _header_for(self, name: str, start: int, format_: str) -> WrittenRecord:
        header = self.waiting
        if not header or header.format != format_ or (name == "FEN" and header.start):
            return self.open(start, format_)
        gap = self.text[header.end_offset : start]
        is_next_games = name == next(iter(header.tags), "") or name.title() in _ONCE_A_GAME
        if _RESULT.search(gap) or (name in header.tags and (is_next_games or "\n\n" in gap)):
            return self.open(start, format_)
        return header

    def _on_field(self, token: Found) -> int | None:
        if not self.is_wxf:
            has_more = self.waiting or re.search(fens.BEGINNING, token[0][:NEAR])
            return token.end("key") if has_more else token.end()
        name = token["key"].title()
        entry = self.source.raw[slice(*token.span("entry"))]
        self._header_for(name, token.start(), "wxf").tags[name] = entry.split(";")[0].strip()
        return token.end()

    def _on_startpos(self, token: Found) -> int:
        self.open(token.start(), "engine").start = START
        return token.end()

    def _on_diagram(self, token: Found) -> int | None:
        if not (diagram := self.diagrams.get(token.start())):
            return None
        self.close()
        self.waiting = diagram
        return diagram.end_offset

    def _on_fen(self, token: Found) -> int | None:
        start = token.start()
        header = self.waiting
        if (end := fens.read_fen(self.source, start, read := WrittenRecord())) is None:
            return None
        headed = header and header.tags and not header.start
        pictured = header and header.format == "diagram" and header.start.split()[:1]
        if not header or not (headed or pictured == read.start.split()[:1]):
            format_ = "engine" if "position" in self.line_before(start) else "fen"
            header = self.open(start, "link" if start in self.links else format_)
        header.start = read.start
        header.side_known = read.side_known
        header.root = read.root
        self._read_caption(header, start, end)
        return self._read_title(header, end)

    def _read_caption(self, header: WrittenRecord, start: int, end: int) -> None:
        """A mover may be named on the FEN's line, in its heading, or else below it."""
        heading = self._heading_of(start)
        rest, *later = self.text[end : end + NEAR].split("\n")
        if self._has_captions_below is None:
            self._has_captions_below = self._ends_in_caption() and (
                movetext.side_in_words(heading) is None
            )
        below = _first_words(later if self._has_captions_below else later[:1])
        side = movetext.side_in_words(f"{heading} {self.line_before(start)} {rest}")
        self.caption_end = end + len(rest)
        is_own = below.count("/") < 9 and not _is_next_heading(heading, below)
        if side is None and is_own and (self._has_captions_below or not header.side_known):
            side = movetext.side_in_words(below)
            if side is not None:
                self.caption_end = self.text.index(below, self.caption_end) + len(below)
        if side is not None and not header.side_known:
            header.start = with_mover(header.start, side)
            header.side_known = True
            header.note("side_from_words", msg("The side to move was taken from the caption."))
        elif side is not None and side != parse_fen(header.start).side:
            said = msg("The caption names the other side to move; the FEN was followed.")
            header.note("caption_differs", said)

    def _ends_in_caption(self) -> bool:
        last = _first_words(reversed(self.text[-NEAR:].split("\n")))
        return last.count("/") < 9 and movetext.side_in_words(last) is not None

    def _heading_of(self, start: int) -> str:
        done = max(self.last_end, self.caption_end)
        gap = self.text[max(start - NEAR, done) : start]
        return _first_words(reversed((split_gap(gap)[1] if done else gap).split("\n")[:-1]))

    def _read_title(self, header: WrittenRecord, end: int) -> int:
        """A title may follow a FEN after a semicolon."""
        before, semicolon, rest = self.line_after(end).partition(";")
        if not semicolon or before.strip() or rest.count("/") >= 9:
            return end
        if re.match(rf"\s*(?:1\.|moves|{movetext.MENTION})", rest):
            return end
        start = end + len(before) + 1
        header.title = self.source.raw[start : start + len(rest)].strip(' \t;"')
        return start + len(rest)

    def open(self, start: int, format_: str) -> WrittenRecord:
        self.close()
        self.waiting = record_at(self.source, (start, start), format=format_)
        return self.waiting

    def close(self) -> None:
        """A header with no moves is a position, if it says enough."""
        header = self.waiting
        self.waiting = None
        if not header:
            return
        if pgn.begin_tictactoe(header) or five.begin_from_tags(header):
            self.done.append(header)
            return
        if header.tags and (first := _FIRST_MOVE.match(self.text, header.end_offset)):
            header.refuse(not_a_move(excerpt(first[1])), first.start(1))
        lone = header.start and _LONE_WORD.match(self.text, header.end_offset)
        if lone and movetext.is_nearly_a_move(lone[1]):
            header.refuse(not_a_move(lone[1]), lone.start(1))
        if header.start or header.root.fault or {"Game", "Red"} & header.tags.keys():
            pgn.begin_xiangqi(header)
            self.done.append(header)

    def unread_before(self, at: int) -> str:
        return self.text[max(at - NEAR, self.last_end) : at]

    def line_before(self, at: int) -> str:
        return self.unread_before(at).rpartition("\n")[2]

    def line_after(self, at: int) -> str:
        return self.text[at : at + NEAR].partition("\n")[0]
