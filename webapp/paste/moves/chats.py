"""Moves that come one to a line, each after its player's name: a chat, or a table of plies."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from webapp.paste.moves.chat_lines import LONGEST_LABEL, TIME, LogLine, read_line
from webapp.paste.moves.remarks import Remarks
from webapp.records.movetext import RESULTS
from webapp.records.replay import not_a_move, only_mentioned, unclear
from webapp.records.written_tree import MoveText, WrittenMove
from webapp.text import Message, msg

_LINES_SAMPLED = 20
_MOVES_SAMPLED = 5
_MOST_OTHER_LINES = 200
_LINE = re.compile(r"\S(?:.*\S)?")
_LAST_LINE = re.compile(r"(.*\S)\s*\n\s*+\Z")
# Some chats put the name, with a colon or the time, on a line above the message.
_HEADING = rf"\S.{{0,{LONGEST_LABEL}}}(?:{TIME}|:) *+\n"
_HEADED_LINE = re.compile(rf"(?:{_HEADING})?{_LINE.pattern}")
_HEADING_ABOVE = re.compile(_HEADING)
_MARK = re.compile("[!?]{0,2}")
_WORD = re.compile(r"[^\W\d_]")
_CELL = re.compile(r'[^:,;|\t"]+')
_SLANG = re.compile(r"(?i)(?:[0-9]{1,2}[a-z]{2,}|[a-z]{2,}[0-9])[!?.]*")  # 5min, gr8


def read_log(remarks: Remarks, at: int, unread: int) -> MoveText | None:
    """None unless the move at `at` has a name before it, and two players take turns.

    The text before `unread` belongs to other records.
    """
    syntax, text = remarks.syntax, remarks.text
    start = text.rfind("\n", max(at - LONGEST_LABEL, 0), at) + 1
    if start < at - LONGEST_LABEL:
        return None
    # The grammar itself knows "Red:" and "Black:".
    is_labelled = syntax.token_at(text, start).start("move") != at
    if is_labelled and (found := _read_from(remarks, _LINE, start, at, unread)):
        return found
    above = text.rfind("\n", max(start - LONGEST_LABEL, 0), max(start - 1, 0)) + 1
    if above >= unread and _HEADING_ABOVE.fullmatch(text, above, start):
        return _read_from(remarks, _HEADED_LINE, above, at, unread)
    return None


def _read_from(
    remarks: Remarks, pattern: re.Pattern[str], start: int, at: int, unread: int
) -> MoveText | None:
    """`pattern` matches one message, and the first begins at `start`."""
    syntax, text = remarks.syntax, remarks.text

    def lines() -> Iterator[LogLine]:
        found = pattern.finditer(text, start, remarks.boundary.after(at))
        return (read_line(syntax, text, *line.span()) for line in found)

    first = next(lines(), None)
    if not (first and first.names and first.move and first.move.start() == at):
        return None
    with_moves = (line for line in islice(lines(), _LINES_SAMPLED) if line.move)
    sample = [*islice(with_moves, _MOVES_SAMPLED)]
    if not (players := _players(sample)):
        return None
    rows = [line for line in sample if players & {*line.names}]
    log = _Log(remarks, players, _counter(rows))
    if last := _LAST_LINE.search(text, max(start - 2 * LONGEST_LABEL, unread), start):
        log.check_line_above(read_line(syntax, text, *last.span(1)), first)
    return log.read(lines())


def _players(sample: list[LogLine]) -> set[str]:
    """The two names that take turns in some column."""
    for column in range(1, len(sample[0].names) + 1):
        names: list[str] = []
        for line in sample:
            if len(line.names) < column or len({*names, line.names[-column]}) > 2:
                break
            names.append(line.names[-column])
        is_played = any(line.is_plain for line in sample[: len(names)])
        if is_played and sum(a != b for a, b in pairwise(names)) >= 2:
            return set(names)
    return set()


def _counter(sample: list[LogLine]) -> int | None:
    """Which of a row's numbers counts the plies or the moves, up or down."""
    for index, column in enumerate(zip(*(line.numbers for line in sample), strict=False)):
        if sum(abs(b - a) == 1 for a, b in pairwise(column)) >= (len(column) - 1) // 2:
            return index
    return None


class _Log:
    def __init__(self, remarks: Remarks, players: set[str], counter: int | None) -> None:
        self.remarks = remarks
        self.syntax = remarks.syntax
        self.text = remarks.text
        self.players, self.counter = players, counter
        sides = {player: self.syntax.side_in(player) for player in players}
        self.sides = sides if len({*sides.values()} - {None}) == 2 else {}
        self.found = MoveText()
        self.played: list[LogLine] = []
        self.mover: str | None = None
        self.sentence: LogLine | None = None  # It has a move, and is from the player who is due.
        self.numbers: list[int] = []

    def read(self, lines: Iterator[LogLine]) -> MoveText:
        found = self.found
        found.notes["named_moves"] = msg("Each line that has a name and then a move was played.")
        others: list[LogLine] = []  # From neither player. They belong to it if more follows.
        for line in lines:
            if len(others) > _MOST_OTHER_LINES or self._ends_at(line):
                break
            if not (self._player(line) or self._is_bare_move(line)):
                others.append(line)
                continue
            for other in others:
                self._keep(other)
            others = []
            found.end = line.end
            self._take(line)
        self._stop_at_sentence()
        return found

    def _player(self, line: LogLine) -> str | None:
        return next((name for name in line.names if name in self.players), None)

    def _is_bare_move(self, line: LogLine) -> bool:
        """Alone on the line below a player's, it is the next move."""
        is_alone = line.move is not None and line.move.span() == (line.start, line.end)
        return is_alone and not self.remarks.has_blank_line(self.found.end, line.start)

    def _number(self, line: LogLine) -> int | None:
        index = self.counter
        return line.numbers[index] if index is not None and index < len(line.numbers) else None

    def _ends_at(self, line: LogLine) -> bool:
        """At a result, a heading, numbers that start again, or other people's moves."""
        said = self.text[line.said : line.end]
        whole = self.text[line.start : line.end]
        words = None if self._player(line) else self.syntax.result_in(whole)
        if result := said if said in RESULTS else words:
            self.found.result = result
            self.found.end = line.end
            return True
        if self._player(line):
            return bool(self.numbers) and self._number(line) == self.numbers[0] < self.numbers[-1]
        is_spectators = line.names and not line.is_plain
        is_foreign = line.move and not (is_spectators or self._is_bare_move(line))
        return bool(is_foreign or self.syntax.titled_list.match(self.text, line.start, line.end))

    def _take(self, line: LogLine) -> None:
        player = self._player(line) or min(self.players - {self.mover})
        if (number := self._number(line)) is not None:
            if self.numbers and number - self.numbers[-1] not in (0, 1):
                said = msg("Move {n} follows move {last}.", n=number, last=self.numbers[-1])
                self._stop(line, said)
            self.numbers.append(number)
        if line.is_plain:
            if self.sentence and self._player(self.sentence) != player:
                self._stop_at_sentence()
            elif player == self.mover:
                self._stop(line, msg("{name} makes two moves in a row.", name=player))
            self._play(line, player)
            return
        if self._names_new_move(line):
            self.sentence = self.sentence or line
            if player == self.mover:  # It may take their move back.
                self._stop_at_sentence()
        elif self.played and player != self.mover:
            self._check_for_typo(line, self.played[-1])
        self._keep(line)

    def _names_new_move(self, line: LogLine) -> bool:
        mentions = self.syntax.mention.findall(self.text, line.start, line.end)
        return not {each.move[0] for each in self.played[-20:] if each.move}.issuperset(mentions)

    def _stop_at_sentence(self) -> None:
        """Unless its writer goes on to give a plain move, only its words could tell."""
        if line := self.sentence:
            self._stop(line, unclear(self.remarks.raw[line.said : line.end]))
        self.sentence = None

    def _play(self, line: LogLine, player: str | None) -> None:
        assert line.move
        mark = _MARK.match(self.text, line.move.end(), line.end)
        assert mark, "it may be empty"
        rest = self.remarks.raw[mark.end() : line.end].strip(' \t,，;|"')
        start, end = line.move.span()
        move = WrittenMove(self.remarks.raw[start:end], start, mark=mark[0])
        move.side = self.sides.get(player or "")
        move.comments = [rest] * bool(_WORD.search(rest))
        self.found.tree.add(self.found.tree.main, move)
        self.played.append(line)
        self.mover, self.sentence = player, None

    def check_line_above(self, line: LogLine, first: LogLine) -> None:
        """If it was the first move, every other would be played for the wrong side."""
        if line.move and line.is_plain:
            said = msg("“{text}” is from neither of the two players.", text=line.move[0])
            self._stop(line, said)
        elif line.move and self._player(line):
            self.sentence = line
        elif line.move:
            self.found.notes["mentioned_move"] = only_mentioned(line.move[0])
        self._check_for_typo(line, first)

    def _check_for_typo(self, line: LogLine, beside: LogLine) -> None:
        """In a message from the player who did not make the move in `beside`."""
        if line.move or self._player(line) in (None, self._player(beside)):
            return
        for cell in _CELL.findall(self.text, line.start, min(line.end, line.said + LONGEST_LABEL)):
            if self.syntax.mistyped.fullmatch(word := cell.strip()) and not _SLANG.fullmatch(word):
                self._stop(line, not_a_move(word))

    def _stop(self, line: LogLine, cause: Message) -> None:
        self.found.tree.add(self.found.tree.main, WrittenMove("", line.start, cause))

    def _keep(self, line: LogLine) -> None:
        self.found.tree.main.comment(self.remarks.raw[line.start : line.end])
