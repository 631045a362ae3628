"""How far a pass over a text has got: the record being filled, and the token last used."""

import re

from webapp.formats.source import Source, excerpt
from webapp.formats.xiangqi.record import Record
from webapp.formats.xiangqi.text import tokens
from webapp.formats.xiangqi.text.numbering import Numbering
from webapp.text import msg

Token = re.Match[str]
NEAR = 200  # How far around a token the text is looked at.


class Scan:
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

    def open(self, start: int, format_: str) -> Record:
        self.close(start)
        self.record, self.numbering = Record(start=start, end=start, format=format_), Numbering()
        return self.record

    def close(self, at: int) -> None:
        if self.record:
            if self.last_kind in ("move", "number", "skipped"):
                self._mind_last_word(self.record, at)
            self.done.append(self.record)
        self.record = None

    def _mind_last_word(self, record: Record, limit: int) -> None:
        gap = self.text[self.last_end : min(limit, self.last_end + NEAR)]
        words = tokens.prose(gap.lstrip().split("\n")[0])
        if words and tokens.DAMAGED_MOVE.fullmatch(words[0][0].rstrip(".")):
            self.not_a_move(record, self.last_end + gap.index(words[0][0]), words[0][0])

    def not_a_move(self, record: Record, at: int, word: str) -> None:
        record.mark_malformed(self.source, at, msg("“{text}” is not a move.", text=excerpt(word)))

    def line_after(self, at: int) -> str:
        return self.text[at : at + NEAR].partition("\n")[0]

    def gap_before(self, at: int) -> str:
        """The text since the last token that was used."""
        return self.text[max(at - NEAR, self.last_end) : at]

    def line_before(self, at: int) -> str:
        return self.gap_before(at).rpartition("\n")[2]

    @property
    def among_moves(self) -> bool:
        return self.last_kind in ("move", "number", "comment", "variation", "skipped")

    def follows(self, token: Token) -> bool:
        """Whether a token goes on a line of moves."""
        return self.among_moves and "\n" not in self.gap_before(token.start())
