"""What becomes of words that are no token: a comment, a mistyped move, or the game's end."""

import re

from webapp.paste.moves.open_lines import OpenLines
from webapp.paste.moves.remarks import Found
from webapp.records.replay import not_a_move, only_mentioned, unclear
from webapp.records.written_tree import WrittenMove
from webapp.text import msg

_BRACKET = re.compile(r"[(){]")
_LIKE_NUMBER = re.compile(r"(?:\S{0,3}\.|\S?[0-9]{1,3}\S{0,2})\s")
_GAP = re.compile(r"[.,;]?[ \t]")
_GAP_OR_LINE_END = re.compile(r"\.{0,2}\s")
_WORDS = re.compile(r"[^\W_]")


class ProseParser(OpenLines):
    def _on_prose(self, token: Found, at: int) -> int | None:
        """Where to go on, or None at the game's end."""
        if self.level.opened_at is not None:
            return self._in_brackets(at)
        while self.outer:
            self.close()
        if self.count.numbers:
            return self._between_numbers(token.start(), at)
        return self._in_bare_list(token.start(), at)

    def _in_brackets(self, at: int) -> int:
        count = self.count
        limit = self.remarks.boundary.after(at + 1)
        bracket = _BRACKET.search(self.text, at + 1, limit)
        end = bracket.start() if bracket else limit
        if (count.numbers and not count.filled) or self.remarks.is_mistyped(at):
            self.stop(at, not_a_move(self.remarks.word_at(at)))
        elif count.numbers:
            numbers = self.syntax.numbered.finditer(self.text, at + 1, end)
            end = next((n.start() for n in numbers if n["one"] and count.goes_on_with(n)), end)
        return self._keep(at, end)

    def _between_numbers(self, previous: int, at: int) -> int | None:
        remarks, count = self.remarks, self.count
        same_line = "\n" not in self.text[previous:at]
        following = remarks.next_number(at, count)
        if following and following.start() == at:
            following = remarks.next_number(following.end(), count)
        repeats = following is not None and int(following["count"]) == count.number
        if not repeats and self._stands_for_move(at, same_line, following is not None):
            word = remarks.word_at(at)
            is_alone = self.syntax.token_at(self.text, at + len(word)).lastgroup != "prose"
            if count.filled < 2 and is_alone and self.text.startswith(word, at):
                end = self._end_of_slip(at + len(word))
                self.add(WrittenMove(self.raw[at:end], at, not_a_move(word)))
                count.filled += 1
                return end
            self.stop(at, not_a_move(word))
            count.filled = 2
        if count.filled == 1 and not repeats:
            if (reply := remarks.find_reply(at, following)) is not None:
                return self._play_reply(self._keep(at, reply))
            if following and same_line and not self.level.singles:
                row_end = min(following.start(), remarks.line_end.after(at))
                # After a first move alone, each number may be meant to have one move.
                has_reply = self.syntax.cell_of_a_move.search(self.text, at, row_end)
                if self.level.line.moves[1:] or has_reply:
                    self.stop(at, not_a_move(remarks.word_at(at)))
        if not following:
            return self._end_numbered_game(previous, at)
        end = following.start()
        mentioned = self.syntax.mention.search(self.text, at, min(end, remarks.line_end.after(at)))
        if mentioned and not self.text[previous:at].strip(" "):  # It may take that move back.
            self.found.notes["mentioned_move"] = only_mentioned(mentioned[0])
        self._keep(at, end)
        token = self.syntax.token_at(self.text, end)
        if token.lastgroup != "number":
            return end
        if not count.goes_on_with(following):
            self.stop(end, msg("Move {n} is missing.", n=count.number + 1))
        self.begin_number(token, end, int(following["count"]))
        return token.end()

    def _end_of_slip(self, at: int) -> int:
        """If moves fill the number's places without it, a stray word belongs to the next move."""
        ends = [at]
        while len(ends) <= 2 - self.count.filled:
            token = self.syntax.token_at(self.text, ends[-1])
            if token.lastgroup != "move" or "\n" in token[0]:
                return at
            ends.append(token.end())
        return ends[1]

    def _play_reply(self, at: int) -> int:
        move = self.syntax.mention.match(self.text, at)
        assert move, "a standalone move is a mention"
        self.add(WrittenMove(self.raw[at : move.end()], at))
        self.count.filled = 2
        return move.end()

    def _stands_for_move(self, at: int, same_line: bool, more_follows: bool) -> bool:
        """Whether the first word of some prose has the place of a move, or of a move's number."""
        remarks = self.remarks
        word = self.remarks.word_at(at)
        filled = self.count.filled
        after = at + len(word)
        if self.syntax.mention.match(self.text, at) or self.syntax.numbered.match(self.text, at):
            return False
        is_like_number = bool(_LIKE_NUMBER.match(self.text, at))
        gap = (_GAP_OR_LINE_END if is_like_number else _GAP).match(self.text, after)
        moves_follow = gap and self.syntax.only_moves.match(self.text, gap.end())
        if filled == 0:
            return not self.syntax.result_in(self.text[at : remarks.line_end.after(at)])
        if filled == 1:
            alone = remarks.line_end.after(at) <= after + 2
            return (same_line or alone) and remarks.is_mistyped(at)
        is_no_word = is_like_number or word.isascii() or re.search(r"\d", word)
        return bool(moves_follow and is_no_word and not more_follows)

    def _end_numbered_game(self, previous: int, at: int) -> int | None:
        """Keep the last remark, up to any moves whose numbers go back: those are a variation."""
        remarks, count = self.remarks, self.count
        end = remarks.last_remark_end(previous, at, numbered=True)
        for found in self.syntax.numbered.finditer(self.text, at, end):
            is_list = found["one"] and found["clean"] is not None
            is_earlier = 1 < int(found["count"]) <= count.number
            token = self.syntax.token_at(self.text, found.start())
            if is_list and is_earlier and remarks.begins_line(found.start()) and token["number"]:
                self.open(None)
                self._keep(at, found.start())
                self.begin_number(token, found.start(), int(found["count"]))
                return token.end()
        self._end_with_remark(at, end)
        return None

    def _end_with_remark(self, at: int, end: int) -> None:
        found = self.found
        last = self.text[max(at, end - 40) : end]
        found.result = self.syntax.result_in(last) or found.result
        is_stopped = any(move.problem for move in found.tree.main.moves[-1:])
        if not is_stopped and (mentioned := self.syntax.mention.search(self.text, at, end)):
            found.notes["mentioned_move"] = only_mentioned(mentioned[0])
        if end > at:
            self.found.end = self._keep(at, end)

    def _in_bare_list(self, previous: int, at: int) -> int | None:
        remarks = self.remarks
        same_line = "\n" not in self.text[previous:at]
        if row := self._next_row(previous, at):
            return row
        after = at + len(remarks.word_at(at))
        moves_follow = self.syntax.only_moves.match(self.text, after) or remarks.is_mistyped(after)
        among_moves = same_line or remarks.line_end.after(at) == after or moves_follow
        if among_moves and remarks.is_mistyped(at) and not remarks.has_blank_line(previous, at):
            word = remarks.word_at(at)
            self.add(WrittenMove(word, at, not_a_move(word)))
            return after
        end = remarks.next_bare_move(at, same_line)
        if end is None:
            end = remarks.last_remark_end(previous, at, numbered=False)
            line_end = min(end, remarks.line_end.after(at))
            if same_line and self.syntax.mention.search(self.text, at, line_end):
                self._stop_at_sentence(previous, at, end)
            self._end_with_remark(at, end)
            return None
        if remarks.begins_line(end) and self.starts_game(previous, end):
            return None
        if _WORDS.search(self.text, at, end):
            # With no numbers, only the words could tell whether the moves around them were played.
            mentioned = self.syntax.mention.search(self.text, at, end)
            if mentioned or not remarks.begins_line(end):
                self._stop_at_sentence(previous, at, end)
            self.found.notes["skipped_text"] = msg("Text between the moves was kept as a comment.")
        return self._keep(at, end)

    def _next_row(self, previous: int, at: int) -> int | None:
        """Where the moves go on after a label, in a list whose first row had one too."""
        is_due = self.level.line.moves and "\n" in self.text[previous:at]
        return self.remarks.end_of_label(at) if is_due and self.first_label.strip() else None

    def _stop_at_sentence(self, previous: int, at: int, end: int) -> None:
        """A move that only a space parts from the words is their subject, and is in doubt too."""
        moves = self.level.line.moves
        is_one_word = self.text[at:end].strip().isalnum() and self.text[at].isascii()
        if moves and not (moves[-1].problem or is_one_word or self.text[previous:at].strip(" ")):
            moves[-1].problem = unclear(self.raw[moves[-1].offset : end])
        else:
            self.stop(at, unclear(self.raw[at:end]))

    def _keep(self, start: int, end: int) -> int:
        if _WORDS.search(self.text, start, end):
            lines = self.raw[start:end].replace("&nbsp;", " ").splitlines()
            self.level.line.comment("\n".join(line.strip() for line in lines))
        return end

    def starts_game(self, previous: int, at: int) -> bool:
        """Whether a line begins another game, in a list with no numbers to show it."""
        is_apart = self.remarks.has_blank_line(previous, at) and self.on_line >= 4
        line = self.text[at : min(self.remarks.line_end.after(at), at + 200)]
        return self.syntax.starts_game(self.level.line.moves, line, is_apart)
