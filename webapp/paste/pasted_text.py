"""A text as it was pasted, cleaned of what mail, terminals and PDFs add."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from webapp.formats.source import Source
from webapp.records.written_tree import TooLarge
from webapp.text import msg

CLAIMED = "\ue001"  # Stands where a reader has taken the text.
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u00ad\x1a]")
# Joiners stay where they make one emoji of several, as in a family or a person in a role.
_EMOJI = "[♀♂⚕⚖✈❤\U0001f300-\U0001faff]\ufe0f?"
_KEPT_OR_INVISIBLE = re.compile(f"({_EMOJI}(?:\u200d{_EMOJI})++)|{_INVISIBLE.pattern}")
_COLOUR_CODE = re.compile("\x1b\\[[0-9;]*m")
_ACCENT = re.compile("[\u0300-\u036f]")
_LINE_BREAK = re.compile("[\r\u2028\u2029\x85\x0b\x0c](?:(?<=\r)\r*+\n?)?")
_LINE = re.compile(r"([^\n]*+)(?:(?<=\n{6})\n++|\n|\Z)")
# Within a comment that is not itself quoted, a quotation is kept as it was written.
_QUOTING = re.compile(r"^ {0,3}(?:> ?)+(.*)|(\{[^}]*+\}?|(?<![A-Z])C\[(?:[^\\\]]|\\.)*+)", re.M)
_ESCAPED_SLASH = re.compile(r"(?<=[A-Za-z0-9.])\\/(?=[A-Za-z0-9.])")  # As some JSON has it.
_TOO_MANY_FALSE_STARTS = msg(
    "Too much of this text only resembles a board or a game. Paste the part that is one."
)


class TextLine(NamedTuple):
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def _cleaned(raw: str) -> str:
    raw = _ESCAPED_SLASH.sub("/", raw) if "\\/" in raw else raw
    raw = unicodedata.normalize("NFC", raw) if _ACCENT.search(raw) else raw
    raw = raw.replace("⻢", "马").replace("⻋", "车")  # A PDF's text may have these radicals.
    raw = _COLOUR_CODE.sub("", raw)
    raw = _KEPT_OR_INVISIBLE.sub(r"\1", raw) if "\u200d" in raw else _INVISIBLE.sub("", raw)
    raw = _LINE_BREAK.sub("\n", raw)
    return _QUOTING.sub(r"\1\2", raw) if ">" in raw else raw


class PastedText(Source):
    def __init__(
        self, raw: str, first_line: int = 1, game: str | None = None, *, is_five: bool = False
    ) -> None:
        super().__init__(_cleaned(raw), first_line)
        # As was asked for.
        self.game = game
        self.is_five = is_five
        self._false_starts_left = 1500 + len(self.raw) // 25

    def count_false_start(self, weight: int = 1) -> None:
        """Trying a place that holds nothing costs as much as 25 characters of prose, so a text
        made of such places is refused."""
        self._false_starts_left -= weight
        if self._false_starts_left < 0:
            raise TooLarge(_TOO_MANY_FALSE_STARTS)

    def count_item(self) -> None:
        """The title and labels around a real item may each be tried in vain."""
        self._false_starts_left += 40

    def lines(self) -> Iterator[TextLine]:
        """Every line, but only the first few of a long run of empty ones."""
        for found in _LINE.finditer(self.text):
            yield TextLine(found.start(), found[1])
