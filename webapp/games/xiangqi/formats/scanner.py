"""Gathers tokens into records. FENs, engine commands, PGN, WXF and bare lists differ only in
which tokens they use, so one pass reads them all, in any mixture."""

import re
from collections.abc import Iterator
from dataclasses import replace

from webapp.games import pgn
from webapp.games.reading import Find, Source, excerpt
from webapp.games.xiangqi.formats import tokens
from webapp.games.xiangqi.formats.diagrams import read_diagrams
from webapp.games.xiangqi.formats.fens import read_fen, side_in_words
from webapp.games.xiangqi.formats.links import unwrap_links
from webapp.games.xiangqi.formats.numbering import Numbering
from webapp.games.xiangqi.formats.record import SKIPPED_VARIATIONS, Record, WrittenMove
from webapp.games.xiangqi.notation.moves import parse
from webapp.games.xiangqi.pieces import SIDES
from webapp.text import msg

Token = re.Match[str]
_NEAR = 200  # How far around a token its line is looked at.
_JSON_OBJECT = re.compile(r'\{\s*"\w{1,40}"\s*:')
_IN_A_LINE = {"move", "number", "comment", "variation", "skipped"}


def read_records(source: Source, named: bool) -> Iterator[Find]:
    diagrams = {diagram.start: diagram for diagram in read_diagrams(source)}
    source.overwrite((found.start, found.end, tokens.DIAGRAM) for found in diagrams.values())
    if diagrams or re.search(r'[0-9进進退平上下]|startpos|\[\w+ "|START', source.text):
        yield from _Scanner(source, diagrams, unwrap_links(source)).records()


class _Scanner:
    def __init__(self, source: Source, diagrams: dict[int, Record], links: set[int]) -> None:
        self.source, self.text = source, source.text
        self.diagrams, self.links = diagrams, links
        self.is_wxf = bool(re.search(r"START\s*\{|^FORMAT\s", self.text, re.M))
        self.record: Record | None = None
        self.done: list[Record] = []
        self.last_kind, self.last_end = "", 0  # The last token that was used.
        self.number: int | None = None  # The move number just read.
        self.numbering = Numbering()
        self.caption_end = 0  # Where the last caption that named a mover ends.
        self.unclosed: set[str] = set()  # Brackets known never to close again.

    def records(self) -> Iterator[Find]:
        at = 0
        while token := tokens.TOKEN.search(self.text, at):
            kind = token.lastgroup or ""
            end: int | None = getattr(self, f"_on_{kind}")(token)
            if end is not None:
                self.last_kind, self.last_end = "move" if kind == "doubtful" else kind, end
                if self.record and kind != "number":
                    self.record.end = max(end, self.record.end)
            at = max(end or 0, token.end() if kind != "fen" else token.start() + 1)
            yield from self._finished()
        self._close(len(self.text))
        yield from self._finished()

    def _finished(self) -> Iterator[Find]:
        while self.done:
            record = self.done.pop(0)
            tags = {name.lower(): value.lower() for name, value in record.tags.items()}
            if not re.search(
                "xiang|chinese|象棋|^$", tags.get("variant", "").replace("standard", "")
            ):
                cause = msg(
                    "This is a game of {name}, not of xiangqi.", name=excerpt(tags["variant"])
                )
                record.damage = self.source.at(record.start, cause)
            if tags.get("format") == "iccs":
                record.first_rank = 0
            record.title = pgn.title_from(record.tags, SIDES) or record.title
            if record.moves or record.has_layout or record.damage or tags.keys() & {"game", "red"}:
                yield record.finished()

    def _open(self, start: int, format_: str) -> Record:
        self._close(start)
        self.record, self.numbering = Record(start=start, end=start, format=format_), Numbering()
        return self.record

    def _close(self, at: int) -> None:
        if self.record:
            if self.last_kind in ("move", "number", "skipped"):
                self._mind_last_word(self.record, at)
            self.done.append(self.record)
        self.record = None

    def _mind_last_word(self, record: Record, limit: int) -> None:
        gap = self.text[self.last_end : min(limit, self.last_end + _NEAR)]
        words = tokens.prose(gap.lstrip().split("\n")[0])
        if words and tokens.DAMAGED_MOVE.fullmatch(words[0][0].rstrip(".")):
            self._not_a_move(record, self.last_end + gap.index(words[0][0]), words[0][0])

    def _not_a_move(self, record: Record, at: int, word: str) -> None:
        record.spoil(self.source, at, msg("“{text}” is not a move.", text=excerpt(word)))

    def _line_before(self, at: int) -> str:
        return self.text[max(at - _NEAR, self.last_end) : at].rpartition("\n")[2]

    def _line_after(self, at: int) -> str:
        return self.text[at : at + _NEAR].partition("\n")[0]

    # Each handler returns where its token ends, or None to leave it as ordinary text.

    def _for_tag(self, name: str, start: int, format_: str) -> Record:
        record = self.record
        if not record or record.format != format_ or record.moves or name in record.tags:
            return self._open(start, format_)
        return self._open(start, format_) if name == "FEN" and record.has_layout else record

    def _on_tag(self, token: Token) -> int:
        name = "FEN" if token["name"].upper() == "FEN" else token["name"]
        record = self._for_tag(name, token.start(), "pgn")
        value = token["value"]
        first = token.end("value") - len(value.lstrip())
        if name != "FEN":
            record.tags[name] = pgn.unescape(self.source.raw[slice(*token.span("value"))])
        elif value.strip() and read_fen(self.source, first, record) is None:
            record.spoil(self.source, token.start(), msg("The position is not a FEN."))
        return token.end()

    def _on_header(self, token: Token) -> int | None:
        if not self.is_wxf:
            return token.end() if not tokens.holds_fen(token[0]) and not self.record else None
        name = token["field"].title()
        record = self._for_tag(name, token.start(), "wxf")
        record.tags[name] = self.source.raw[slice(*token.span("entry"))].split(";")[0].strip()[:500]
        return token.end()

    def _on_skipped(self, token: Token) -> int | None:
        if token[0].startswith("START") and not self.record:
            self._open(token.start(), "wxf")
        return token.end() if token[0] != "moves" or self.record else None

    def _on_result(self, token: Token) -> int | None:
        record = self.record
        if not record or not (record.moves or (record.tags and token[0].isascii())):
            return None
        record.end = token.end()
        self._close(token.start())
        return token.end()

    def _on_startpos(self, token: Token) -> int:
        self._open(token.start(), "engine").has_layout = True
        return token.end()

    def _on_diagram(self, token: Token) -> int | None:
        if token.start() not in self.diagrams:
            return None
        self._open(token.start(), "diagram")
        self.record = self.diagrams[token.start()]
        return self.record.end

    def _on_fen(self, token: Token) -> int | None:
        start, before = token.start(), self._line_before(token.start())
        format_ = "link" if start in self.links else "engine" if "position" in before else "fen"
        read = Record(start=start, format=format_)
        if (end := read_fen(self.source, start, read)) is None:
            return None
        record = self.record
        headed = record and record.tags and not record.has_layout
        pictured = (
            record and record.format == "diagram" and record.layout.points == read.layout.points
        )
        if not record or record.moves or not (headed or pictured):
            record = self._open(start, format_)
        record.layout, record.side_known = read.layout, read.side_known
        record.has_layout, record.damage = True, read.damage
        self._mind_caption(record, start, end)
        return end

    def _mind_caption(self, record: Record, start: int, end: int) -> None:
        """A mover may be named on the FEN's line, the one above, or else the one below."""
        floor = max(start - _NEAR, self.last_end, self.caption_end)
        above = self.text[floor:start].split("\n")[-2:]
        rest, below, *_ = [*self.text[end : end + _NEAR].split("\n"), ""]
        side, self.caption_end = side_in_words(" ".join([*above, rest])), end + len(rest)
        if side is None and not record.side_known and not tokens.holds_fen(below):
            side = side_in_words(below)
            self.caption_end += 0 if side is None else len(below) + 1
        if side is not None and not record.side_known:
            record.layout, record.side_known = replace(record.layout, side=side), True
            record.note("side_from_words", msg("The side to move was taken from the caption."))
        elif side not in (None, record.layout.side):
            said = msg("The caption names the other side to move; the FEN was followed.")
            record.note("caption_differs", said)

    def _on_number(self, token: Token) -> int:
        record, self.number = self.record, int(token["count"])
        if record and self.last_kind in ("move", "number") and self.number > 1:
            gap = self.text[max(self.last_end, token.start() - _NEAR) : token.start()]
            if self.numbering.goes_back(self.number) and tokens.prose(gap):
                self.numbering.in_variation = True  # Under a heading such as 变着.
                record.note(*SKIPPED_VARIATIONS)
            elif not self.numbering.in_variation:
                self._mind_gap(record, token.start(), more_follows=False)
        return token.end()

    def _on_joined(self, token: Token) -> int:
        for at in range(token.start(), token.end(), 4):
            self._add_move(self.text[at : at + 4], at)
            self.last_kind, self.last_end = "move", at + 4
        return token.end()

    def _on_doubtful(self, token: Token) -> int | None:
        """`e4` or `25=6` is a move only where a move is due."""
        record, text = self.record, token[0]
        if tokens.prose(self._line_before(token.start())):
            return None
        after_like = record and record.moves and record.moves[-1].text.isascii()
        in_game = record and record.tags and self.last_kind != "header"
        leads = (
            text[0].isupper()
            and len(text) > 2
            and tokens.NEXT_IS_MOVE.match(self.text, token.end())
        )
        gap = self.text[max(self.last_end, token.start() - _NEAR) : token.start()]
        due = self.last_kind == "number" or (after_like and self._follows(token))
        if in_game or leads or (due and not gap.strip(" \t\n.,+#!?")):
            return self._add_move(text, token.start())
        return None

    def _follows(self, token: Token) -> bool:
        gap = self.text[max(self.last_end, token.start() - _NEAR) : token.start()]
        return self.last_kind in _IN_A_LINE and "\n" not in gap

    def _on_move(self, token: Token) -> int | None:
        before = self._line_before(token.start())
        in_prose = tokens.prose(before) and not before.rstrip().endswith(":")
        if not (self.record and self.record.moves) and not self._follows(token):
            in_prose = in_prose or bool(tokens.prose(self._line_after(token.end())[:2]))
        alone = not self._follows(token) and not tokens.NEXT_IS_MOVE.match(self.text, token.end())
        if in_prose and alone and not self._is_narrated(token):
            if self.record:
                said = msg(
                    "“{text}” is only mentioned in a sentence, and was not played.", text=token[0]
                )
                self.record.note("mentioned_move", said)
            return None
        return self._add_move(token[0], token.start())

    def _is_narrated(self, token: Token) -> bool:
        """Whether a sentence tells a game from its start: "I played …, then he played …"."""
        if self.record:
            return self.record.format == "moves" and not self.numbering.last
        following = self.text[token.end() : token.end() + _NEAR]
        has_list = re.search(r"(?m)^\s*1[.、]", following) or tokens.holds_fen(following)
        return not has_list and bool(tokens.ANY_MOVE.search(following.partition("\n")[0]))

    def _add_move(self, text: str, at: int) -> int:
        record = self.record
        number = self.number if self.last_kind == "number" else None
        if not record or self._begins_another(record, number, at):
            record = self._open(at, "moves")
        elif self.numbering.in_variation:
            return at + len(text)
        elif self.last_kind in _IN_A_LINE:
            self._mind_gap(record, at, more_follows=True)
        if short := self.numbering.count(number):
            record.spoil(self.source, at, msg("Move {n} has only one side's move.", n=short))
        record.add(WrittenMove(self.source.raw[at : at + len(text)], parse(text), at))
        return at + len(text)

    def _begins_another(self, record: Record, number: int | None, at: int) -> bool:
        if number == 1:
            return len(record.moves) > 1
        if number or self.numbering.last or record.format != "moves" or len(record.moves) < 4:
            return False
        # Two bare lists, each on a line of its own with a blank line between.
        last_line = self.text[record.moves[-4].offset : record.moves[-1].offset]
        return "\n" not in last_line and bool(re.search(r"\n\s*\n", self.text[self.last_end : at]))

    def _mind_gap(self, record: Record, at: int, *, more_follows: bool) -> None:
        """Text between moves is skipped with a note, unless it looks like a damaged move."""
        gap = self.text[self.last_end : min(at, self.last_end + 10 * _NEAR)]
        if gap.isspace() or not (words := tokens.prose(gap)):
            return
        first = words[0]
        in_moves_place = self.last_kind == "number" and record.moves and more_follows
        if tokens.DAMAGED_MOVE.fullmatch(first[0]) or (in_moves_place and len(words) == 1):
            self._not_a_move(record, self.last_end + first.start(), first[0])
        elif record.moves:
            said = msg("Text between the moves was skipped, such as “{text}”.", text=excerpt(gap))
            record.note("skipped_text", said)

    def _on_comment(self, token: Token) -> int | None:
        start = token.start()
        if not (self.record and self.record.tags) and _JSON_OBJECT.match(self.text, start):
            return None
        # A full-width brace inside a comment must not end it.
        haystack = self.source.raw if self.source.raw[start] == "{" else self.text
        end = 0 if "{" in self.unclosed else haystack.find("}", start) + 1
        if not end:
            self.unclosed.add("{")
            if self.record and (self.record.moves or self.record.tags):
                self.record.spoil(self.source, start, msg("A comment is opened but never closed."))
            return None
        if not self.record:
            if not re.compile(r"\s*1\.").match(self.text, end):
                self.unclosed |= {"{"} if end - start > 100 * _NEAR else set()
                return None
            self._open(start, "moves")
        assert self.record
        self.record.comment(len(self.record.moves), self.source.raw[start + 1 : end - 1])
        return end

    def _on_variation(self, token: Token) -> int | None:
        record, start = self.record, token.start()
        if not record or not record.moves or "(" in self.unclosed:
            return None
        if (end := tokens.variation_end(self.text, start)) is None:
            self.unclosed.add("(")
            if tokens.ANY_MOVE.search(self._line_after(start)):
                record.spoil(self.source, start, msg("A variation is opened but never closed."))
            return None
        inside = self.text[start + 1 : end - 1]
        if not record.tags and len(inside) < _NEAR and tokens.holds_fen(inside):
            return None
        if tokens.ANY_MOVE.search(inside) or tokens.NEXT_IS_MOVE.match(inside):
            record.note(*SKIPPED_VARIATIONS)
        elif self._follows(token) and tokens.prose(inside):
            record.comment(len(record.moves), self.source.raw[start + 1 : end - 1])
        return end

    def _on_semicolon(self, token: Token) -> int | None:
        """A title after a FEN, a comment in PGN, and mere punctuation elsewhere."""
        record, rest = self.record, self._line_after(token.end())
        end = token.end() + len(rest)
        if record and record.format == "pgn":
            record.comment(len(record.moves), self.source.raw[token.end() : end].strip(";"))
            return end
        if not record or self.last_kind != "fen" or tokens.holds_fen(rest):
            return None
        if "\n" in self.text[max(self.last_end, token.start() - _NEAR) : token.start()]:
            return None
        if re.match(r"\s*(?:1\.|moves)", rest) or tokens.NEXT_IS_MOVE.match(rest):
            return None
        record.title = self.source.raw[token.end() : end].strip(' \t;"')
        return end
