"""The text that every reader is given."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable
from functools import cached_property

from webapp.text import Message, msg

_BRACES = re.compile(r"\{[^}]*+\}?")
_AFTER_MOVE = re.compile(r'(?:[\d一二三四五六七八九][.!?+#]{0,3}|"\])\s*\Z')
_BEFORE_NUMBER = re.compile(r"\s{0,20}\d{1,7}\.")
_LOOKALIKES = dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("“”„", '"') | dict.fromkeys("‘’", "'")
_LOOKALIKES |= dict.fromkeys("∕⁄", "/") | {"‧": "·"}


def _fold(char: str) -> str:
    folded = unicodedata.normalize("NFKC", char)
    return _LOOKALIKES.get(folded, folded) if len(folded) == 1 else char


class Source:
    """Two spellings of one length: `raw` for titles and comments, and `text` for reading.

    `text` has full-width forms folded, and loses each part that a reader has taken.
    """

    def __init__(self, raw: str, first_line: int = 1) -> None:
        self.raw = raw
        self._counted = 0, first_line

    @cached_property
    def text(self) -> str:
        folded = {} if self.raw.isascii() else {ord(char): _fold(char) for char in set(self.raw)}
        return self.raw.translate(folded) if folded else self.raw

    def in_comment(self, at: int) -> bool:
        """Whether this is within a game's comment, which may quote any format."""
        return bisect(self._comments, at) % 2 == 1

    @cached_property
    def _comments(self) -> list[int]:
        """Where each starts and ends. Other braces, as in a web page's script, may hold a game."""
        edges: list[int] = []
        for start, end in (found.span() for found in _BRACES.finditer(self.raw)):
            follows_move = _AFTER_MOVE.search(self.raw, max(start - 20, 0), start)
            if self.raw[end - 1] == "}" and (follows_move or _BEFORE_NUMBER.match(self.raw, end)):
                edges += start, end
        return edges

    def overwrite(self, changes: Iterable[tuple[int, int, str]]) -> None:
        """Replace stretches, given in order, each by a text padded to its length."""
        parts, done = [], 0
        for start, end, text in changes:
            if end > (start := max(start, done)):
                parts += [self.text[done:start], text[: end - start].ljust(end - start)]
                done = end
        if parts:
            self.text = "".join([*parts, self.text[done:]])

    def line_number(self, offset: int) -> int:
        # Counted on from the last answer, as questions come nearly in order.
        known, line = self._counted
        ahead = self.raw.count("\n", known, offset)
        behind = self.raw.count("\n", offset, known)
        self._counted = offset, line + ahead - behind
        return self._counted[1]

    def at(self, offset: int | None, cause: Message) -> Message:
        if offset is None:
            return cause
        return msg("Line {line}: {cause}", line=self.line_number(offset), cause=cause)


def excerpt(text: str, most: int = 40) -> str:
    text = " ".join(text[: 4 * most].split())
    return text if len(text) <= most else text[: most - 1] + "…"
