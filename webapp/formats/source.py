"""The text that every reader is given."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from webapp.records.written import TooLarge
from webapp.text import Message, msg

CLAIMED = "\ue001"  # Stands where a reader has taken the text.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u00ad\x1a]")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_ACCENT = re.compile("[\u0300-\u036f]")
_LINE_BREAK = re.compile("[\r\u2028\u2029\x85\x0b\x0c](?:(?<=\r)\r*+\n?)?")
_LINE = re.compile(r"([^\n]*+)(?:(?<=\n{6})\n++|\n|\Z)")
# Within a comment that is not itself quoted, a quotation is kept as it was written.
_QUOTING = re.compile(r"^ {0,3}(?:> ?)+(.*)|(\{[^}]*+\}?|(?<![A-Z])C\[(?:[^\\\]]|\\.)*+)", re.M)
_ESCAPED_SLASH = re.compile(r"(?<=[A-Za-z0-9.])\\/(?=[A-Za-z0-9.])")  # As some JSON has it.
_BRACES = re.compile(r"\{[^}]*+\}?")
_AFTER_MOVE = re.compile(r'(?:[\d一二三四五六七八九][.!?+#]{0,3}|"\])\s*\Z')
_BEFORE_NUMBER = re.compile(r"\s{0,20}\d{1,7}\.")
_TOO_MANY_FALSE_STARTS = msg(
    "Too much of this text only resembles a board or a game. Paste the part that is one."
)
_LOOKALIKES = dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("“”„", '"') | dict.fromkeys("‘’", "'")
_LOOKALIKES |= dict.fromkeys("∕⁄", "/") | {"‧": "·"}


class TextLine(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def _fold(char: str) -> str:
    folded = unicodedata.normalize("NFKC", char)
    return _LOOKALIKES.get(folded, folded) if len(folded) == 1 else char


class Source:
    """A paste in two spellings of one length: `raw` for titles and comments, `text` for reading.

    `text` has full-width forms folded, and loses each part that a reader claims.
    """

    def __init__(
        self, raw: str, first_line: int = 1, game: str | None = None, *, is_five: bool = False
    ) -> None:
        self.game, self.is_five = game, is_five  # As was asked for.
        raw = _ESCAPED_SLASH.sub("/", raw) if "\\/" in raw else raw
        raw = unicodedata.normalize("NFC", raw) if _ACCENT.search(raw) else raw
        raw = raw.replace("⻢", "马").replace("⻋", "车")  # A PDF's text may have these radicals.
        raw = _LINE_BREAK.sub("\n", _INVISIBLE.sub("", _COLOUR_CODE.sub("", raw)))
        self.raw = _QUOTING.sub(r"\1\2", raw) if ">" in raw else raw
        self._counted = 0, first_line
        self._false_starts_left = 1500 + len(raw) // 25

    @cached_property
    def text(self) -> str:
        folded = {} if self.raw.isascii() else {ord(char): _fold(char) for char in set(self.raw)}
        return self.raw.translate(folded) if folded else self.raw

    def count_false_start(self, weight: int = 1) -> None:
        """Trying a place that holds nothing costs as much as 25 characters of prose, so a text
        made of such places is refused."""
        self._false_starts_left -= weight
        if self._false_starts_left < 0:
            raise TooLarge(_TOO_MANY_FALSE_STARTS)

    def count_item(self) -> None:
        """The title and labels around a real item may each be tried in vain."""
        self._false_starts_left += 40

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

    def lines(self) -> Iterator[TextLine]:
        """Every line, but only the first few of a long run of empty ones."""
        for found in _LINE.finditer(self.text):
            yield TextLine(found.start(), found[1])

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
