"""The one grammar of move text: numbers, moves, marks, comments, variations and a result.

Every token is read, kept as a comment, or left in the line as a problem that stops the replay.
In a numbered line the numbers are the skeleton, and text between them is a comment.
"""

import re
from dataclasses import dataclass, field

from webapp.records.remarks import Count, Found, NextMatch, Remarks
from webapp.records.replay import not_a_move
from webapp.records.syntax import Syntax
from webapp.records.written import WrittenLine, WrittenMove, WrittenTree
from webapp.text import Message, msg

_GLYPHS = dict(
    zip(("$1", "$2", "$3", "$4", "$5", "$6"), ("!", "?", "!!", "??", "!?", "?!"), strict=True)
)
_RESULTS = {
    "1-0": "1-0",
    "0-1": "0-1",
    "1/2-1/2": "1/2-1/2",
    "½-½": "1/2-1/2",
    "0.5-0.5": "1/2-1/2",
}
_BRACKETED = re.compile(r"\([^(){}]{0,2000}+\)")
_BRACKET = re.compile(r"[(){]")
_LIKE_NUMBER = re.compile(r"(?:\S{0,3}\.|\S?[0-9]{1,3}\S{0,2})\s")
_GAP, _GAP_OR_LINE_END = re.compile(r"[.,;]?[ \t]"), re.compile(r"\.{0,2}\s")
_WORDS = re.compile(r"[^\W_]")
_MOST_MARKS, _MOST_EMPTY_BRACKETS = 20, 20


@dataclass
class MoveText:
    tree: WrittenTree = field(default_factory=WrittenTree)
    end: int = 0
    result: str | None = None
    first_number: int | None = None
    notes: dict[str, Message] = field(default_factory=dict)


@dataclass
class _Level:
    """A line that is being read."""

    index: int
    line: WrittenLine
    opened_at: int | None = None  # Its bracket. The main line and one under a heading have none.
    count: Count = field(default_factory=Count)
    first_place: int | None = None  # Twice its first number, plus one if the second side starts.
    singles: list[tuple[int, WrittenMove]] = field(default_factory=list)  # Numbers with one move.


class MoveTextReader:
    """Reads the games of one text, in order. `text` is `raw` with full-width forms folded."""

    def __init__(self, syntax: Syntax, text: str, raw: str) -> None:
        self.syntax, self.text, self.raw = syntax, text, raw
        self.remarks = Remarks(syntax, text)
        self._braces = {
            "{": NextMatch(re.compile(r"\}"), raw),
            "": NextMatch(re.compile(r"\}"), text),
        }

    def comment_end(self, start: int) -> int | None:
        """A full-width brace does not close an ordinary one."""
        end = self._braces["{" if self.raw[start] == "{" else ""].after(start)
        return end + 1 if end < len(self.text) else None

    def read(self, at: int, *, is_pgn: bool = False, narrated: bool = False) -> MoveText:
        """In PGN a semicolon begins a comment. In a narrated game every move in the line counts."""
        return _Parser(self, is_pgn, narrated).run(at)


class _Parser:
    """Each `_on_` method takes a token, and returns where to go on, or None at the game's end."""

    def __init__(self, reader: MoveTextReader, is_pgn: bool, narrated: bool) -> None:
        self.reader, self.is_pgn, self.narrated = reader, is_pgn, narrated
        self.syntax, self.text, self.remarks = reader.syntax, reader.text, reader.remarks
        self.found = MoveText()
        self.level = _Level(0, self.found.tree.main)
        self.outer: list[_Level] = []
        self.on_line = 0  # Moves on the text's present line.

    def run(self, start: int) -> MoveText:
        match, at = self.syntax.token.match, start
        self.found.end = start
        while (token := match(self.text, at)) and token.lastgroup != "boundary":
            kind = token.lastgroup or ""
            if (after := getattr(self, f"_on_{kind}")(token, token.start(kind))) is None:
                break
            self.found.end = at = after
        while self.outer:
            if (opened_at := self._close().opened_at) is not None and not self.outer:
                self._stop(opened_at, msg("A variation is opened but never closed."))
        self._check_numbers()
        return self.found

    # Moves and numbers

    def _on_move(self, token: Found, at: int) -> int | None:
        level, count = self.level, self.level.count
        new_line = "\n" in self.text[token.start() : at]
        if not self.outer or level.opened_at is None:
            if count.filled == 2 or (count.filled and self._is_followed_by_prose(token)):
                if self._is_remark(token, at, new_line):
                    return self._on_prose(token, at)
            elif not count.numbers and new_line and level.line.moves:
                if self._starts_game(token.start(), at):
                    return None
                if not self.narrated and self._is_glued(token.end()):
                    return self._on_prose(token, at)
        if count.filled == 2:  # Its number was left out.
            count.number, count.filled = count.number + 1, 0
        count.filled += bool(count.numbers)
        self.on_line = 1 if new_line else self.on_line + 1
        raw = self.reader.raw[at : token.end("text")]
        text = token["text"] if raw.isascii() else raw  # In a link, only `text` is unquoted.
        self.found.tree.add(level.line, WrittenMove(text, at, mark=token["marks"].lstrip("+#")))
        return token.end()

    def _is_glued(self, at: int) -> bool:
        """Whether a sentence runs on from a move, with no space between."""
        following = self.syntax.token.match(self.text, at)
        is_prose = following is not None and following.lastgroup == "prose"
        return is_prose and not self.text[at].isspace()

    def _is_followed_by_prose(self, token: Found) -> bool:
        end = token.end()
        return self.text[end : end + 1] != "\n" and not self.syntax.only_moves.match(
            self.text, token.start("move")
        )

    def _is_remark(self, token: Found, at: int, new_line: bool) -> bool:
        """Whether a move begins a remark, where its number has both moves or prose follows it."""
        count = self.level.count
        if count.filled == 1 and (new_line or not self._is_glued(token.end())):
            return new_line
        following = self.remarks.next_number(token.end(), count)
        goes_on = following is not None and count.goes_on_with(following)
        if count.filled == 1:
            return goes_on and following is not None and int(following["count"]) == count.number
        if not self.syntax.only_moves.match(self.text, at):
            return True
        if goes_on and not new_line:
            self._stop(at, msg("Move {n} has more than two moves.", n=count.number))
        return goes_on or self.remarks.has_blank_line(token.start(), at)

    def _starts_game(self, previous: int, at: int) -> bool:
        """Bare lists have only their layout, and their game's own sense, to part them."""
        if self.on_line >= 4 and self.remarks.has_blank_line(previous, at):
            return True
        line = self.text[at : min(self.remarks.line_end.after(at), at + 200)]
        return self.syntax.starts_game(self.level.line.moves, line)

    def _on_number(self, token: Found, at: int) -> int | None:
        level, count, number = self.level, self.level.count, int(token["count"])
        bare_moves = 0 if count.numbers else len(level.line.moves)
        if bare_moves and number == 1:
            return None if not self.outer else token.end()
        if count.numbers and not self._is_next(number, at):
            return self._on_stray_number(token, at, number)
        if 0 < bare_moves <= 2:  # The first number was left out.
            count.number, count.filled, count.numbers = number - 1, bare_moves, 1
        self._begin_number(token, at, number)
        return token.end()

    def _is_next(self, number: int, at: int) -> bool:
        count = self.level.count
        if number != count.number:
            return number == count.number + 1
        found = self.syntax.numbered.match(self.text, at)
        return found is not None and count.goes_on_with(found)

    def _begin_number(self, token: Found, at: int, number: int) -> None:
        level, count, second = self.level, self.level.count, bool(token["second"])
        if not count.numbers and not level.line.moves:
            level.first_place = 2 * number + second
            if second:
                level.line.unless_second_starts = 0, _one_sided(number, at)
            if not self.outer:
                self.found.first_number = number
        elif number != count.number:
            if count.numbers and count.filled < 2:
                level.singles.append((len(level.line.moves), _one_sided(count.number, at)))
            if second or (count.numbers and not count.filled):
                self._stop(at, _one_sided(number if second else count.number, at).problem)
        if number != count.number or not count.numbers:
            count.number, count.filled, count.numbers = number, int(second), count.numbers + 1
            count.begin_lines = count.begin_lines and self.remarks.begins_line(at)

    def _on_stray_number(self, token: Found, at: int, number: int) -> int | None:
        """A number out of order begins a remark, a variation or another game, or shows a gap."""
        count = self.level.count
        found = self.syntax.numbered.match(self.text, at)
        if found and found["one"] and self._is_miscounted(number):
            self._stop(at, msg("Move {n} follows move {last}.", n=number, last=count.number))
            self._begin_number(token, at, number)
            return token.end()
        if number < count.number + 1 or not (found and found["one"]):
            return self._on_prose(token, at)
        following = self.remarks.next_number(token.end(), count)
        if following and count.goes_on_with(following) and self.level.opened_at is None:
            return self._on_prose(token, at)
        self._stop(at, msg("Move {n} is missing.", n=count.number + 1))
        self._begin_number(token, at, number)
        return token.end()

    def _is_miscounted(self, number: int) -> bool:
        """No move is number 0, and a variation cannot begin before its game does."""
        first = self.found.first_number or 1
        return not self.outer and number != 1 and number < first

    def _on_placeholder(self, token: Found, at: int) -> int:
        count = self.level.count
        if token["placeholder"][0] not in ".…" and count.numbers:
            count.filled = min(count.filled + 1, 2)
        return token.end()

    def _check_numbers(self) -> None:
        """A number has two moves, unless the second side starts or every move has its own."""
        level, line, singles = self.level, self.level.line, self.level.singles
        all_single = len(singles) == level.count.numbers - 1 and level.count.filled < 2
        if all_single and len(singles) > bool(self.outer):
            self.found.notes["numbering"] = msg("Each number was taken to have one move.")
            return
        if singles and singles[0][0] == 1 and not line.unless_second_starts:
            line.unless_second_starts = singles.pop(0)
            level.first_place = None if level.first_place is None else level.first_place + 1
        if singles:
            line.moves.insert(*singles[0])

    def _on_mark(self, token: Found, at: int) -> int:
        if (moves := self.level.line.moves) and len(moves[-1].mark) < _MOST_MARKS:
            moves[-1].mark = f"{moves[-1].mark} {_GLYPHS.get(token['mark'], token['mark'])}".strip()
        return token.end()

    def _on_result(self, token: Found, at: int) -> int | None:
        if self.level.opened_at is not None:
            return token.end()
        following = self.syntax.token.match(self.text, token.end())
        assert following, "any text has a token"
        moves_on = following.lastgroup == "move" and "\n" not in following[0]
        numbers_on = following.lastgroup == "number" and self._goes_on_at(following.start("number"))
        if self.level.count.numbers and (moves_on or numbers_on):
            self._stop(at, not_a_move(token["result"]))
            return token.end()
        self.found.result, self.found.end = _RESULTS.get(token["result"]), token.end()
        return None

    def _goes_on_at(self, at: int) -> bool:
        found = self.syntax.numbered.match(self.text, at)
        return bool(found and found["one"] and int(found["count"]) > self.level.count.number)

    def _stop(self, at: int, cause: Message | None) -> None:
        self.found.tree.add(self.level.line, WrittenMove("", at, cause))

    # Comments and variations

    def _on_comment(self, token: Found, at: int) -> int:
        if (end := self.reader.comment_end(at)) is None:
            self._stop(at, msg("A comment is opened but never closed."))
            return self.remarks.boundary.after(at)
        self.level.line.comment(self.reader.raw[at + 1 : end - 1])
        return end

    def _on_semicolon(self, token: Found, at: int) -> int:
        if not self.is_pgn or self.reader.raw[at] != ";":
            return token.end()
        end = self.remarks.line_end.after(at)
        self.level.line.comment(self.reader.raw[at:end].strip(";"))
        return end

    def _on_opening(self, token: Found, at: int) -> int | None:
        first = self.syntax.token.match(self.text, token.end())
        kind = first.lastgroup if first else None
        if self.reader.raw[at] != "(" and kind == "move":  # Chinese prose has full-width brackets.
            kind = kind if self.syntax.only_moves.match(self.text, token.end()) else "prose"
        if len(self.outer) > self.found.tree.size + _MOST_EMPTY_BRACKETS:
            return None
        if kind in ("move", "number", "comment", "opening"):
            self._open(at)
            return token.end()
        bracketed = _BRACKETED.match(self.text, at)
        if not bracketed or self._is_glued(bracketed.end()):
            return self._on_prose(token, at)
        self.level.line.comment(self.reader.raw[at + 1 : bracketed.end() - 1])
        return bracketed.end()

    def _open(self, bracket: int | None) -> None:
        tree, parent = self.found.tree, self.level
        index = tree.branch(parent.index, max(len(parent.line.moves) - 1, 0))
        self.outer.append(parent)
        self.level = _Level(index, tree.lines[index], bracket)

    def _on_closing(self, token: Found, at: int) -> int:
        if self.level.opened_at is not None:
            self._close()
        return token.end()

    def _close(self) -> _Level:
        """A variation replaces the move before it, unless its number names another."""
        self._check_numbers()
        closed, self.level = self.level, self.outer.pop()
        count, played = self.level.count, len(self.level.line.moves)
        unsure = played == 1 and closed.first_place == 2 * count.number + 1
        if closed.first_place is not None and count.numbers and not unsure:
            index = played + closed.first_place - (2 * count.number + count.filled)
            closed.line.index = index if 0 <= index <= played else closed.line.index
        closed.line.unless_second_starts = None
        return closed

    # Prose

    def _on_prose(self, token: Found, at: int) -> int | None:
        if self.level.opened_at is not None:
            return self._prose_in_brackets(at)
        while self.outer:
            self._close()
        if self.level.count.numbers:
            return self._prose_between_numbers(token.start(), at)
        return self._prose_in_bare_list(token.start(), at)

    def _prose_in_brackets(self, at: int) -> int:
        count, limit = self.level.count, self.remarks.boundary.after(at + 1)
        bracket = _BRACKET.search(self.text, at + 1, limit)
        end = bracket.start() if bracket else limit
        if (count.numbers and not count.filled) or self.remarks.is_mistyped(at):
            self._stop(at, not_a_move(self.remarks.word_at(at)))
        elif count.numbers:
            numbers = self.syntax.numbered.finditer(self.text, at + 1, end)
            end = next((n.start() for n in numbers if n["one"] and count.goes_on_with(n)), end)
        return self._keep(at, end)

    def _prose_between_numbers(self, previous: int, at: int) -> int | None:
        remarks, count = self.remarks, self.level.count
        same_line = "\n" not in self.text[previous:at]
        following = remarks.next_number(at, count)
        if following and following.start() == at:
            following = remarks.next_number(following.end(), count)
        repeats = following is not None and int(following["count"]) == count.number
        if not repeats and self._stands_for_move(at, same_line, following is not None):
            self._stop(at, not_a_move(remarks.word_at(at)))
            count.filled = 2
        if not following:
            return self._end_numbered_game(previous, at)
        end = following.start()
        if (
            count.filled == 1
            and not repeats
            and (reply := remarks.reply_within(at, end)) is not None
        ):
            if reply == at:
                return self._play_reply(at)
            self._keep(at, reply)
            return self._play_reply(reply)
        if (
            count.filled == 1
            and not repeats
            and same_line
            and self.level.line.moves[1:]
            and not self.level.singles
        ):
            self._stop(at, not_a_move(remarks.word_at(at)))
        self._keep(at, end)
        token = self.syntax.token.match(self.text, end)
        if not (token and token.lastgroup == "number"):
            return end
        if not count.goes_on_with(following):
            self._stop(end, msg("Move {n} is missing.", n=count.number + 1))
        self._begin_number(token, end, int(following["count"]))
        return token.end()

    def _play_reply(self, at: int) -> int:
        move = self.syntax.mention.match(self.text, at)
        assert move, "a standalone move is a mention"
        self.found.tree.add(self.level.line, WrittenMove(self.reader.raw[at : move.end()], at))
        self.level.count.filled = 2
        return move.end()

    def _stands_for_move(self, at: int, same_line: bool, more_follows: bool) -> bool:
        """Whether the first word of some prose has the place of a move, or of a move's number."""
        remarks, filled, word = self.remarks, self.level.count.filled, self.remarks.word_at(at)
        after = at + len(word)
        if self.syntax.mention.match(self.text, at) or self.syntax.numbered.match(self.text, at):
            return False
        is_like_number = bool(_LIKE_NUMBER.match(self.text, at))
        gap = (_GAP_OR_LINE_END if is_like_number else _GAP).match(self.text, after)
        moves_follow = gap and self.syntax.only_moves.match(self.text, gap.end())
        if filled == 0:
            return more_follows or bool(moves_follow) or remarks.is_mistyped(at)
        if filled == 1:
            alone = remarks.line_end.after(at) <= after + 2
            return (same_line or alone) and remarks.is_mistyped(at)
        return (
            not more_follows
            and bool(moves_follow)
            and (is_like_number or word.isascii() or bool(re.search(r"\d", word)))
        )

    def _end_numbered_game(self, previous: int, at: int) -> int | None:
        """Keep the last remark, up to any moves whose numbers go back: those are a variation."""
        remarks, count = self.remarks, self.level.count
        end = remarks.last_remark_end(previous, at, numbered=True)
        for found in self.syntax.numbered.finditer(self.text, at, end):
            is_list = (
                found["one"] and found["clean"] is not None and remarks.begins_line(found.start())
            )
            token = is_list and self.syntax.token.match(self.text, found.start())
            if token and token.lastgroup == "number" and 1 < int(found["count"]) <= count.number:
                self._open(None)
                self._keep(at, found.start())
                self._begin_number(token, found.start(), int(found["count"]))
                return token.end()
        self._end_with_remark(at, end)
        return None

    def _end_with_remark(self, at: int, end: int) -> None:
        if mentioned := self.syntax.mention.search(self.text, at, end):
            said = msg(
                "“{text}” is only mentioned in a remark, and was not played.", text=mentioned[0]
            )
            self.found.notes["mentioned_move"] = said
        if end > at:
            self.found.end = self._keep(at, end)

    def _prose_in_bare_list(self, previous: int, at: int) -> int | None:
        remarks = self.remarks
        same_line = "\n" not in self.text[previous:at]
        after = at + len(remarks.word_at(at))
        among_moves = (
            same_line
            or remarks.line_end.after(at) == after
            or self.syntax.only_moves.match(self.text, after)
        )
        if among_moves and remarks.is_mistyped(at) and not remarks.has_blank_line(previous, at):
            self._stop(at, not_a_move(remarks.word_at(at)))
            return after
        if self.narrated and (
            told := self.syntax.mention.search(self.text, at + 1, remarks.line_end.after(at))
        ):
            self.found.notes["narrated"] = msg("The moves in the sentence were played in order.")
            return told.start()
        end = remarks.next_bare_move(at, same_line)
        if end is None:
            self._end_with_remark(at, remarks.last_remark_end(previous, at, numbered=False))
            return None
        if remarks.begins_line(end) and self._starts_game(previous, end):
            return None
        if _WORDS.search(self.text, at, end):
            self.found.notes["skipped_text"] = msg("Text between the moves was kept as a comment.")
        return self._keep(at, end)

    def _keep(self, start: int, end: int) -> int:
        if _WORDS.search(self.text, start, end):
            lines = self.reader.raw[start:end].replace("&nbsp;", " ").splitlines()
            self.level.line.comment("\n".join(line.strip() for line in lines))
        return end


def _one_sided(number: int, at: int) -> WrittenMove:
    return WrittenMove("", at, msg("Move {n} has only one side's move.", n=number))
