"""Finds where a comment ends, and where a remark ends that has no braces around it."""

import re
from dataclasses import dataclass
from itertools import islice

from webapp.formats.pgn import TAG_START
from webapp.paste.moves.syntax import WORD, Syntax
from webapp.paste.pasted_text import PastedText
from webapp.records.written_tree import TooLarge
from webapp.text import msg

_MOST_NUMBERS = 300  # How far ahead a remark's end is looked for.
_MOST_RIVALS = 8  # And how far for a better end than one already found.
_SPARE_LOOKS = 100_000  # Ahead, beyond one for each character of the text.
_TOO_MUCH_LOOKING = msg(
    "The move numbers go back too often to tell moves from remarks. "
    "Put comments in braces, and variations in brackets."
)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")

Found = re.Match[str]


@dataclass
class MoveNumbering:
    """How far a numbered line has got."""

    number: int = 0
    filled: int = 0  # How many of that number's two places.
    numbers: int = 0
    is_bracketed: bool = False  # Whether its numbers are written as (2).
    begin_lines: bool = True  # Whether every number so far began a line of the text.

    def goes_on_with(self, found: Found) -> bool:
        """Whether a match of `Syntax.numbered` is the next number, or this one for the reply."""
        number = int(found["count"])
        repeats = self.filled == 0 or (self.filled == 1 and (found["second"] or not found["two"]))
        return number == self.number + 1 or (number == self.number and bool(repeats))


class NextMatch:
    """Where a pattern next matches. Asked in order, it searches each part of the text once."""

    def __init__(self, pattern: re.Pattern[str], text: str) -> None:
        self._pattern, self._text = pattern, text
        self._from, self._found = 0, -1

    def after(self, at: int) -> int:
        if not self._from <= at <= self._found:
            found = self._pattern.search(self._text, at)
            self._from = at
            self._found = found.start() if found else len(self._text)
        return self._found


class Remarks:
    def __init__(self, syntax: Syntax, source: PastedText) -> None:
        self.syntax, self.text, self.raw = syntax, text, raw = syntax, source.text, source.raw
        self.closing_brackets = text.count(")")
        self._braces = [NextMatch(re.compile("}"), each) for each in (text, raw)]
        self._opening_brace = NextMatch(re.compile("{"), text)
        self._tag_line = NextMatch(re.compile(rf"\n{TAG_START}"), text)
        self.boundary = NextMatch(syntax.boundary, text)
        self.first_move = NextMatch(syntax.first_move, text)
        self._titled_list = NextMatch(syntax.titled_list, text)
        self._number = NextMatch(syntax.numbered, text)
        self.line_end = NextMatch(re.compile("\n"), text)
        self._looks_left = _SPARE_LOOKS + len(text)

    def _count_look(self) -> None:
        """Every remark may look far ahead, which without a limit would be quadratic."""
        self._looks_left -= 1
        if self._looks_left < 0:
            raise TooLarge(_TOO_MUCH_LOOKING)

    def comment_end(self, start: int) -> int | None:
        """A full-width brace does not close an ordinary one."""
        end = self._braces[self.raw[start] == "{"].after(start)
        # Another brace opens after a game's tags: the closing one is that game's.
        is_anothers = self._opening_brace.after(self._tag_line.after(start)) < end
        return end + 1 if end < len(self.text) and not is_anothers else None

    def begins_line(self, at: int) -> bool:
        before = self.text[max(at - 40, 0) : at].rpartition("\n")[2]
        return not before.replace("&nbsp;", "").strip(" \t|*-")

    def end_of_label(self, at: int) -> int | None:
        """Where a row's moves begin, if `at` is in a label before them."""
        line = self.text.rfind("\n", max(at - 20, 0), at) + 1
        label = line and self.syntax.labelled_row.match(self.text, line)
        return label.end() if label and label.end() > at else None

    def has_blank_line(self, start: int, end: int) -> bool:
        return bool(_BLANK_LINE.search(self.text, start, end))

    def word_at(self, at: int) -> str:
        found = WORD.search(self.text, at, at + 60)
        return found[0].rstrip(".") or found[0] if found else ""

    def is_mistyped(self, at: int) -> bool:
        return bool(self.syntax.mistyped.fullmatch(self.word_at(at)))

    def next_number(self, at: int, count: MoveNumbering) -> Found | None:
        """The number with which a line goes on after a remark; else one that shows a gap in it.

        A remark may cite moves with numbers of their own. Those are told by standing inside a
        sentence, or by continuing a run of numbers that went back.
        """
        span = self._number.after(at), self.boundary.after(at)
        numbers = self.syntax.numbered.finditer(self.text, *span)
        doubtful = None
        cited: int | None = None
        restarts = rivals = 0
        for found in islice(numbers, _MOST_NUMBERS):
            self._count_look()
            number = int(found["count"])
            begins_line = self.begins_line(found.start())
            if (rivals := rivals + bool(doubtful)) > _MOST_RIVALS:
                break
            if count.begin_lines and count.numbers > 1 and not begins_line:
                continue
            is_plain = bool(found["one"]) and (found["clean"] is not None or bool(found["two"]))
            if cited is not None and number == cited + 1:
                cited = number
            elif count.goes_on_with(found):
                if is_plain and (begins_line or self._begins_sentence(found.start())):
                    return found
                if found["one"] or self.is_mistyped(found.end()):
                    doubtful = doubtful or found
                    cited = None if begins_line else number
            elif is_plain and number > count.number + 1:
                return doubtful or found
            elif is_plain:
                cited = number
                restarts = restarts + (number == 1)
                if restarts > 1:
                    break
        return doubtful

    def _begins_sentence(self, at: int) -> bool:
        return self.text[max(at - 4, 0) : at].rstrip().endswith(tuple(".。!?)}"))

    def find_reply(self, at: int, number: Found | None) -> int | None:
        """A move that stands by itself in a remark, before the next number or at the end."""
        if number:
            for each in self.syntax.standalone.finditer(self.text, at, end := number.start()):
                if self.begins_line(each.start()) or not WORD.search(self.text, each.end(), end):
                    return each.start()
            return None
        end = self._next_record(at, numbered=True)
        found = self.syntax.line_of_moves.search(self.text, at, end)
        move = found and self.syntax.standalone.search(self.text, found.start(), end)
        if not move or WORD.search(self.text, move.end(), self.line_end.after(move.end())):
            return None
        return move.start() if self.begins_line(move.start()) else None

    def next_bare_move(self, at: int, on_same_line: bool) -> int | None:
        """Where a list with no numbers goes on after a remark."""
        limit = self._next_record(at, numbered=False)
        if on_same_line:
            end = min(self.line_end.after(at), limit)
            if found := self.syntax.standalone.search(self.text, at, end):
                return found.start()
        found = self.syntax.line_of_moves.search(self.text, at + 1, limit)
        return found.start() if found else None

    def last_remark_end(self, previous: int, at: int, *, numbered: bool) -> int:
        """How much of what follows a game's last move, which ends at `previous`, is about it."""
        text = self.text
        limit = self._next_record(at, numbered=numbered)
        if limit < len(text) and (line := text.rfind("\n", previous, limit)) >= 0:
            limit = line
        if text.find("\n", previous, limit) < 0:
            return max(limit, at)
        end = at
        for found in self.syntax.mention.finditer(text, at, limit):
            self._count_look()
            end = found.end()
        if end == at and self.has_blank_line(previous, at):
            return at
        if blank := _BLANK_LINE.search(text, end, limit):
            return blank.start()
        # A line just above the next record is its title.
        title = text.rfind("\n", end if end > at else previous, limit) if limit < len(text) else -1
        return max(title if title >= 0 else limit, at)

    def _next_record(self, at: int, *, numbered: bool) -> int:
        limit = min(self.boundary.after(at), self.first_move.after(at))
        return limit if numbered else min(limit, self._titled_list.after(at))
