"""Moves that come one to a line, each after its player's name: a chat, or a table of plies."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from webapp.records.open_lines import MoveText
from webapp.records.remarks import Found, Remarks
from webapp.records.replay import not_a_move
from webapp.records.written import WrittenMove
from webapp.text import msg

_LONGEST_LABEL, _MOVES_SAMPLED = 80, 5
_LINE, _LAST_LINE = re.compile(r"\S.*"), re.compile(r".*\n\s*+\Z")
_SEPARATOR = re.compile(r'[:,;|\t][ \t"]*+')
_TIME = re.compile(r"(?i)[上下]午|[0-9]{1,2}(?::[0-9]{2}){1,2}(?:\s?[ap]m\b)?")
_NAME = re.compile(r"[^\W\d_][\w .'-]*")
_MARK = re.compile("[!?]{0,2}")


class _Line(NamedTuple):
    start: int
    end: int
    player: str | None = None  # None if it is from neither.
    move: Found | None = None


class LogReader:
    """`remarks.text` is `raw` with full-width forms folded."""

    def __init__(self, remarks: Remarks, raw: str) -> None:
        self.remarks, self.raw = remarks, raw
        self.syntax, self.text = remarks.syntax, remarks.text

    def read(self, at: int) -> MoveText | None:
        """None unless the move at `at` has a name before it, and two players take turns."""
        nearest = max(at - _LONGEST_LABEL, 0)
        start = self.text.rfind("\n", nearest, at) + 1
        plain = start >= nearest and self.syntax.token.match(self.text, start)
        if not plain or plain.start("move") == at:  # The grammar knows "Red:" and "Black:".
            return None
        movers = (line.player for line in self._lines(start, at) if line.move)
        if sum(a != b for a, b in pairwise(islice(movers, _MOVES_SAMPLED))) < 2:
            return None
        lines = [*self._lines(start, at)]
        while not lines[-1].player:
            lines.pop()
        return self._collect(lines)

    def _lines(self, start: int, at: int) -> Iterator[_Line]:
        """Up to one that has a move, and is from neither player."""
        players: set[str | None] = set()
        for found in _LINE.finditer(self.text, start, self.remarks.boundary.after(at)):
            line = self._line_with_move(*found.span())
            if not (players or (line and line.move and line.move.start() == at)):
                return
            if line and len(players | {line.player}) <= 2:
                players.add(line.player)
            else:
                line = _Line(*found.span(), _message(found[0], players)[0])
            if not line.player and self.syntax.mention.search(found[0]):
                return
            yield line

    def _line_with_move(self, start: int, end: int) -> _Line | None:
        for label in _SEPARATOR.finditer(self.text, start, min(end, start + _LONGEST_LABEL)):
            if move := self.syntax.mention.match(self.text, label.end(), end):
                before = self.text[start : label.start()]
                after = self.syntax.token.match(self.text, move.end(), end)
                if self.syntax.mention.search(before) or (after and after.lastgroup == "move"):
                    return None
                name = _last_name(_TIME.sub("|", before))
                return _Line(start, end, name, move) if name else None
        return None

    def _collect(self, lines: list[_Line]) -> MoveText:
        found = MoveText(end=lines[-1].end)
        found.notes["named_moves"] = msg("Each line that has a name and then a move was played.")
        tree, players = found.tree, {line.player for line in lines if line.move}
        mover, start = lines[0].player, lines[0].start
        above = _LAST_LINE.search(self.text, max(start - 2 * _LONGEST_LABEL, 0), start)
        if above and (typo := self._typo(*above.span(), players - {mover})):
            tree.add(tree.main, typo)
        for line in lines:
            if line.move:
                if line.player == mover and line.start != start:
                    twice = msg("{name} makes two moves in a row.", name=mover)
                    tree.add(tree.main, WrittenMove("", line.start, twice))
                tree.add(tree.main, self._written(line.move, line.end))
                mover = line.player
            elif typo := self._typo(line.start, line.end, players - {mover}):
                tree.add(tree.main, typo)
            else:
                tree.main.comment(self.raw[line.start : line.end])
        return found

    def _typo(self, start: int, end: int, due: set[str | None]) -> WrittenMove | None:
        player, said = _message(self.text[start:end], due)
        is_typo = player and self.syntax.mistyped.fullmatch(said)
        return WrittenMove("", start, not_a_move(said)) if is_typo else None

    def _written(self, move: Found, end: int) -> WrittenMove:
        mark = _MARK.match(self.text, move.end())
        assert mark, "it may be empty"
        rest = self.raw[mark.end() : end].strip(' \t,，;|"')
        comments = [rest] if _NAME.search(rest) else []
        text = self.raw[move.start() : move.end()]
        return WrittenMove(text, move.start(), mark=mark[0], comments=comments)


def _last_name(label: str) -> str:
    return "".join(_NAME.findall(label)[-1:]).strip(" .").title()


def _message(line: str, players: set[str | None]) -> tuple[str | None, str]:
    """Which of them a line is from, and what directly follows the name."""
    for label, said in pairwise(_SEPARATOR.split(_TIME.sub("|", line[: 2 * _LONGEST_LABEL]))):
        if (name := _last_name(label)) in players:
            return name, said.strip(' \n"')
    return None, ""
