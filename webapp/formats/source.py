"""What every reader is given, and what it gives back."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from webapp.text import ExplainedError, Message, msg

MAX_PLIES = 10_000
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\ufeff\u200b-\u200f\u2060\ufe0e\ufe0f\u00ad\x1a]")
_LINE_BREAK = re.compile("\r+\n?|[\u2028\u2029\x85\x0b\x0c]")
_QUOTING = re.compile(r"^(?:> ?)+", re.M)
_ESCAPED_SLASH = re.compile(r"(?<=[A-Za-z0-9.])\\/(?=[A-Za-z0-9.])")  # As some JSON has it.
_LOOKALIKES = dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("“”„", '"') | dict.fromkeys("‘’", "'")
_LOOKALIKES |= dict.fromkeys("∕⁄", "/") | {"‧": "·"}


class TooLarge(ExplainedError):
    """The input is past one of the stated limits."""


class Note(NamedTuple):
    code: str
    message: Message


class Choice(NamedTuple):
    """One way to read an ambiguous input, as a text that is not ambiguous."""

    label: Message
    text: str


@dataclass(kw_only=True)
class ParsedItem:
    """Something that a reader recognised, and the stretch of the text that it covers."""

    start: int = 0
    end: int = 0
    game: str | None = None
    format: str | None = None
    title: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)

    def note(self, code: str, message: Message) -> None:
        if all(note.code != code for note in self.notes):
            self.notes.append(Note(code, message))

    @property
    def work(self) -> int:
        """What judging it costs, in moves."""
        return 1


@dataclass(kw_only=True)
class Unreadable(ParsedItem):
    code: str
    message: Message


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

    def __init__(self, raw: str) -> None:
        raw = _ESCAPED_SLASH.sub("/", raw) if "\\/" in raw else raw
        raw = _LINE_BREAK.sub("\n", _INVISIBLE.sub("", raw))
        # Inside a record's comment, a quotation is kept as it was written.
        self.raw = self.text = raw if "{" in raw else _QUOTING.sub("", raw)
        if not self.raw.isascii():
            self.text = self.raw.translate({ord(char): _fold(char) for char in set(self.raw)})

    def lines(self) -> Iterator[TextLine]:
        start = 0
        for text in self.text.split("\n"):
            yield TextLine(start, text)
            start += len(text) + 1

    def overwrite(self, changes: Iterable[tuple[int, int, str]]) -> None:
        """Replace stretches, given in order, each by a text padded to its length."""
        parts, done = [], 0
        for start, end, text in changes:
            if end > (start := max(start, done)):
                parts += [self.text[done:start], text[: end - start].ljust(end - start)]
                done = end
        if parts:
            self.text = "".join([*parts, self.text[done:]])

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self.raw))]

    def line_number(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def at(self, offset: int, cause: Message) -> Message:
        return msg("Line {line}: {cause}", line=self.line_number(offset), cause=cause)


def excerpt(text: str, most: int = 40) -> str:
    text = " ".join(text[: 4 * most].split())
    return text if len(text) <= most else text[: most - 1] + "…"


def require_short_record(plies: int) -> None:
    if plies > MAX_PLIES:
        raise TooLarge(msg("A game may have up to {most} moves.", most=MAX_PLIES))
