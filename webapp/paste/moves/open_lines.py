"""The lines that are open while move text is read, and what their numbers say of them."""

from dataclasses import dataclass, field

from webapp.paste.moves.remarks import Found, MoveNumbering, Remarks
from webapp.records.movetext import one_sided
from webapp.records.written_tree import MoveText, WrittenLine, WrittenMove
from webapp.text import Message, msg


@dataclass
class Level:
    """A line that is being read."""

    index: int
    line: WrittenLine
    opened_at: int | None = None  # Its bracket. The main line and one under a heading have none.
    count: MoveNumbering = field(default_factory=MoveNumbering)
    first_place: int | None = None  # Twice its first number, plus one if the second side starts.
    singles: list[tuple[int, WrittenMove]] = field(default_factory=list)  # Numbers with one move.


class OpenLines:
    """`level` is the innermost line, and `outer` the ones that it is a variation of."""

    def __init__(self, remarks: Remarks) -> None:
        self.remarks = remarks
        self.found = MoveText()
        self.syntax = remarks.syntax
        self.text = remarks.text
        self.raw = remarks.raw
        self.level = Level(0, self.found.tree.main)
        self.outer: list[Level] = []
        self.on_line = 0  # Moves on the text's present line.

    @property
    def count(self) -> MoveNumbering:
        return self.level.count

    @property
    def first_label(self) -> str:
        """What stands before the line's first move, in its row of the text."""
        at = self.level.line.moves[0].offset or 0
        return self.text[max(at - 40, 0) : at].rpartition("\n")[2]

    def add(self, move: WrittenMove) -> None:
        self.found.tree.add(self.level.line, move)

    def begin_number(self, token: Found, at: int, number: int) -> None:
        level = self.level
        count = self.level.count
        second = bool(token["second"])
        if not count.numbers and not level.line.moves:
            level.first_place = 2 * number + second
            if second:
                level.line.unless_second_starts = 0, one_sided(number, at)
            if not self.outer:
                self.found.first_number = number
        elif number != count.number:
            if count.numbers and count.filled < 2:
                level.singles.append((len(level.line.moves), one_sided(count.number, at)))
            if second or (count.numbers and not count.filled):
                self.stop(at, one_sided(number if second else count.number, at).problem)
        if number != count.number or not count.numbers:
            count.number = number
            count.filled = int(second)
            count.numbers = count.numbers + 1
            count.begin_lines = count.begin_lines and self.remarks.begins_line(at)

    def check_numbers(self) -> None:
        """A number has two moves, unless the second side starts or every move has its own."""
        level = self.level
        line = self.level.line
        singles = self.level.singles
        all_single = len(singles) == level.count.numbers - 1 and level.count.filled < 2
        if all_single and len(singles) > bool(self.outer):
            self.found.notes["numbering"] = msg("Each number was taken to have one move.")
            return
        if singles and singles[0][0] == 1 and not line.unless_second_starts:
            line.unless_second_starts = singles.pop(0)
            level.first_place = None if level.first_place is None else level.first_place + 1
        if singles:
            line.moves.insert(*singles[0])

    def stop(self, at: int, cause: Message | None) -> None:
        self.add(WrittenMove("", at, cause))

    def open(self, bracket: int | None) -> None:
        tree = self.found.tree
        parent = self.level
        index = tree.branch(parent.index, max(len(parent.line.moves) - 1, 0))
        self.outer.append(parent)
        self.level = Level(index, tree.lines[index], bracket)

    def close(self) -> Level:
        """A variation replaces the move before it, unless its number names another."""
        self.check_numbers()
        closed = self.level
        self.level = self.outer.pop()
        count = self.level.count
        played = len(self.level.line.moves)
        unsure = played == 1 and closed.first_place == 2 * count.number + 1
        if closed.first_place is not None and count.numbers and not unsure:
            index = played + closed.first_place - (2 * count.number + count.filled)
            closed.line.index = index if 0 <= index <= played else closed.line.index
        closed.line.unless_second_starts = None
        if not closed.line.moves:  # What the brackets held belongs to the line around them.
            self.level.line.comment("\n".join(closed.line.intro))
            for line in self.found.tree.lines[closed.index + 1 :]:
                if line.parent == closed.index:
                    line.parent, line.index = closed.line.parent, closed.line.index
        return closed
