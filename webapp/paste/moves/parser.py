"""Reads move text that is not exact PGN: with remarks, mistakes, or no numbers.

Every token is read, kept as a comment, or left in the line as a problem that stops the replay.
In a numbered line the numbers are the skeleton, and text between them is a comment.
"""

import re

from webapp.paste.moves.prose import ProseParser
from webapp.paste.moves.remarks import Found, Remarks
from webapp.records.replay import not_a_move
from webapp.records.written_tree import MoveText, TooLarge, WrittenMove
from webapp.text import msg

_RESULTS = {"1-0": "1-0", "0-1": "0-1"} | dict.fromkeys(("1/2-1/2", "½-½", "0.5-0.5"), "1/2-1/2")
_BRACKETED = re.compile(r"\([^(){}]{0,2000}+\)")
_COMMENT_LINES = re.compile(r".*(?:\n;.*)*+")
_FOOTNOTE = re.compile(r"\([0-9]{1,2}\)")
_MOST_EMPTY_BRACKETS, _MOST_UNCLOSED = 20, 200
_UNCLOSED = msg("Over {most} brackets are opened and never closed.", most=_MOST_UNCLOSED)


class LooseParser(ProseParser):
    """Each `_on_` method takes a token, and returns where to go on, or None at the game's end."""

    def __init__(self, remarks: Remarks, *, is_pgn: bool = False) -> None:
        super().__init__(remarks)
        self.is_pgn = is_pgn  # Then a semicolon begins a comment.

    def read(self, start: int) -> MoveText:
        self.found.end = at = start
        while (token := self.syntax.token_at(self.text, at)).lastgroup != "boundary":
            kind = token.lastgroup or ""
            if (after := getattr(self, f"_on_{kind}")(token, token.start(kind))) is None:
                break
            self.found.end = at = after
        while self.outer:
            if (opened_at := self.close().opened_at) is not None and not self.outer:
                self.stop(opened_at, msg("A variation is opened but never closed."))
        self.check_numbers()
        return self.found

    def _on_move(self, token: Found, at: int) -> int | None:
        level, count = self.level, self.count
        gap = self.text[token.start() : at]
        new_line = "\n" in gap
        if not self.outer or level.opened_at is None:
            if count.filled == 2 or (count.filled and self._is_followed_by_prose(token)):
                if self._is_remark(token, at, new_line):
                    return self._on_prose(token, at)
            elif not count.numbers and self._is_players_row(token, at):
                said = msg("Each player's moves are in a row of their own. Write them in turn.")
                level.line.moves.insert(1, WrittenMove("", at, said))
            elif not count.numbers and new_line and level.line.moves:
                if self.starts_game(token.start(), at):
                    return None
                if self._is_glued(token.end()):
                    return self._on_prose(token, at)
        if count.filled == 2:  # Its number was left out.
            count.number = count.number + 1
            count.filled = 0
        count.filled += bool(count.numbers)
        begins_line = new_line or self.text[token.start() - 1] == "\n"  # As it may after a remark.
        self.on_line = 1 if begins_line else self.on_line + 1
        raw = self.raw[at : token.end("text")]
        text = token["text"] if raw.isascii() else raw  # In a link, only `text` is unquoted.
        side = self.syntax.side_in(gap) if gap.strip() else None
        self.add(WrittenMove(text, at, side=side, mark=token["marks"].lstrip("+#")))
        return token.end()

    def _is_players_row(self, token: Found, at: int) -> bool:
        """Whether a second name follows the first's moves, and has several moves too."""
        moves = self.level.line.moves
        label = self.text[token.start() : at]
        if len(moves) < 2 or not label.strip():
            return False
        following = self.syntax.token_at(self.text, token.end())
        if following.lastgroup != "move" or following[0].strip(" \t,、") != following["move"]:
            return False
        if self.on_line == len(moves) and "\n" in label and label.rstrip().endswith(":"):
            return True
        sides = {self.syntax.side_in(label), self.syntax.side_in(self.first_label)}
        return len(sides - {None}) == 2 and not any(move.side for move in moves[1:])

    def _is_glued(self, at: int) -> bool:
        """Whether a sentence runs on from a move, with no space between."""
        is_prose = self.syntax.token_at(self.text, at).lastgroup == "prose"
        return is_prose and not self.text[at].isspace()

    def _is_followed_by_prose(self, token: Found) -> bool:
        ends_line = self.text.startswith("\n", token.end())
        return not (ends_line or self.syntax.only_moves.match(self.text, token.start("move")))

    def _is_remark(self, token: Found, at: int, new_line: bool) -> bool:
        """Whether a move begins a remark, where its number has both moves or prose follows it."""
        count = self.count
        if count.filled == 1 and (new_line or not self._is_glued(token.end())):
            return new_line
        following = self.remarks.next_number(token.end(), count)
        goes_on = following is not None and count.goes_on_with(following)
        if count.filled == 1:
            return goes_on and following is not None and int(following["count"]) == count.number
        if not self.syntax.only_moves.match(self.text, at):
            return True
        if goes_on and not new_line:
            self.stop(at, msg("Move {n} has more than two moves.", n=count.number))
        return goes_on or self.remarks.has_blank_line(token.start(), at)

    def _on_number(self, token: Found, at: int) -> int | None:
        level = self.level
        count = self.count
        number = int(token["count"])
        count.is_bracketed |= not count.numbers and token["number"].endswith(")")
        bare_moves = 0 if count.numbers else len(level.line.moves)
        if bare_moves and number == 1:
            return None if not self.outer else token.end()
        restarts = number == count.number == 1 and count.filled and not token["second"]
        if restarts and not self.outer and self.remarks.has_blank_line(token.start(), at):
            return None
        if count.numbers and not self._is_next(number, at):
            return self._on_stray_number(token, at, number)
        if count.numbers and self._is_cited(at):
            return self._on_prose(token, at)
        if 0 < bare_moves <= 2:  # The first number was left out.
            count.number = number - 1
            count.filled = bare_moves
            count.numbers = 1
        self.begin_number(token, at, number)
        return token.end()

    def _is_cited(self, at: int) -> bool:
        """Whether a number only begins a sentence, and comes again with the moves played."""
        found = self.syntax.numbered.match(self.text, at)
        is_in_sentence = found and found["one"] and not found["two"] and found["clean"] is None
        if self.outer or not (found and is_in_sentence):
            return False
        again = self.remarks.next_number(at, self.count)
        is_same = again and again["count"] == found["count"] and not again["second"]
        return bool(is_same and again and again["two"])

    def _is_next(self, number: int, at: int) -> bool:
        count = self.count
        if number != count.number:
            return number == count.number + 1
        found = self.syntax.numbered.match(self.text, at)
        return found is not None and count.goes_on_with(found)

    def _on_stray_number(self, token: Found, at: int, number: int) -> int | None:
        """A number out of order begins a remark, a variation or another game, or shows a gap."""
        count = self.count
        found = self.syntax.numbered.match(self.text, at)
        if found and found["one"] and self._is_miscounted(number):
            self.stop(at, msg("Move {n} follows move {last}.", n=number, last=count.number))
            self.begin_number(token, at, number)
            return token.end()
        if number < count.number + 1 or not (found and found["one"]):
            return self._on_prose(token, at)
        following = self.remarks.next_number(token.end(), count)
        if count.begin_lines and not self.remarks.begins_line(at) and self._is_column(found):
            self.stop(at, msg("The moves are in columns. Put one column below the other."))
        elif following and count.goes_on_with(following) and self.level.opened_at is None:
            return self._on_prose(token, at)
        self.stop(at, msg("Move {n} is missing.", n=count.number + 1))
        self.begin_number(token, at, number)
        return token.end()

    def _is_column(self, found: Found) -> bool:
        is_first_row = self.count.numbers == 1 and not self.outer
        return is_first_row and self.remarks.line_end.after(found.end()) < len(self.text)

    def _is_miscounted(self, number: int) -> bool:
        """No move is number 0, and a variation cannot begin before its game does."""
        first = self.found.first_number or 1
        return not self.outer and number != 1 and number < first

    def _on_placeholder(self, token: Found, at: int) -> int:
        if token["placeholder"] == "--" and not self.count.numbers:  # It may stand for a pass.
            self.stop(at, not_a_move("--"))
        self.count.filled = min(self.count.filled + bool(self.count.numbers), 2)
        return token.end()

    def _on_aside(self, token: Found, at: int) -> int | None:
        if not self.level.line.moves or "\n" in token[0]:
            return self._on_prose(token, at)
        self.level.line.comment(self.raw[at : token.end()])
        return token.end()

    def _on_dots(self, token: Found, at: int) -> int:
        """They hold a place for the eye. The numbers show whether a move is missing there."""
        return token.end()

    def _on_mark(self, token: Found, at: int) -> int:
        if moves := self.level.line.moves:
            moves[-1].add_mark(token["mark"])
        return token.end()

    def _on_result(self, token: Found, at: int) -> int | None:
        if self.level.opened_at is not None:
            return token.end()
        following = self.syntax.token_at(self.text, token.end())
        moves_on = following.lastgroup == "move" and "\n" not in following[0]
        numbers_on = following.lastgroup == "number" and self._goes_on_at(following.start("number"))
        is_bullet = token["result"] == "*" and "\n" in token[0] and "\n" not in following[0]
        if is_bullet and (numbers_on if self.count.numbers else self._next_row(token.start(), at)):
            return token.end()
        if self.count.numbers and (moves_on or numbers_on):
            self.stop(at, not_a_move(token["result"]))
            return token.end()
        self.found.result = _RESULTS.get(token["result"])
        self.found.end = token.end()
        if following.lastgroup == "comment" and "\n" not in following[0]:
            self.found.end = self._on_comment(following, following.start("comment"))
        return None

    def _goes_on_at(self, at: int) -> bool:
        found = self.syntax.numbered.match(self.text, at)
        return bool(found and found["one"] and int(found["count"]) > self.count.number)

    def _on_comment(self, token: Found, at: int) -> int:
        if (end := self.remarks.comment_end(at)) is None:
            self.stop(at, msg("A comment is opened but never closed."))
            return self.remarks.boundary.after(at)
        self.level.line.comment(self.raw[at + 1 : end - 1])
        return end

    def _on_semicolon(self, token: Found, at: int) -> int:
        if not self.is_pgn or self.raw[at] != ";":
            return token.end()
        found = _COMMENT_LINES.match(self.text, at)
        assert found
        lines = (line.strip(";").strip() for line in self.raw[at : found.end()].split("\n"))
        self.level.line.comment("\n".join(filter(None, lines)))
        return found.end()

    def _on_opening(self, token: Found, at: int) -> int | None:
        first = self.syntax.token_at(self.text, token.end())
        kind = first.lastgroup
        if self.raw[at] != "(" and kind == "move":  # Chinese prose has full-width brackets.
            kind = kind if self.syntax.only_moves.match(self.text, token.end()) else "prose"
        is_bracketed = kind == "number" and first["number"].endswith(")")  # As in (2).
        if is_bracketed and (not self.count.numbers or self.count.is_bracketed):
            self.count.is_bracketed = True
            return token.end()
        if footnote := _FOOTNOTE.match(self.text, at):
            return self._on_footnote(token, at, footnote.end())
        if len(self.outer) > self.found.tree.size + _MOST_EMPTY_BRACKETS:
            return None
        if kind in ("move", "number", "comment", "opening"):
            if len(self.outer) > self.remarks.closing_brackets + _MOST_UNCLOSED:
                raise TooLarge(_UNCLOSED)
            self.open(at)
            return token.end()
        bracketed = _BRACKETED.match(self.text, at)
        if not bracketed or self._is_glued(bracketed.end()):
            return self._on_prose(token, at)
        self.level.line.comment(self.raw[at + 1 : bracketed.end() - 1])
        return bracketed.end()

    def _on_footnote(self, token: Found, at: int, end: int) -> int | None:
        """Its mark stands after a move. At the start of a line it begins the note itself."""
        if self.remarks.begins_line(at) and not self.syntax.only_moves.match(self.text, end):
            return self._on_prose(token, at)
        self.level.line.comment(self.raw[at:end])
        return end

    def _on_closing(self, token: Found, at: int) -> int:
        if self.level.opened_at is not None:
            self.close()
        return token.end()
