"""Moves as a file or a text has them: lines of moves that no rule has been asked about yet."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from webapp.records.references import read_references
from webapp.records.tree import NO_MOVE, Node
from webapp.text import ExplainedError, Message, msg

MAX_PLIES = 10_000
MAX_MOVES = 600_000
TOO_MANY_MOVES = msg("A game may have up to {most} moves with its variations.", most=MAX_MOVES)
_GLYPHS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
_LONGEST_MARKS = 20


class TooLarge(ExplainedError):
    """The input is past one of the stated limits."""


@dataclass(slots=True)
class WrittenMove:
    text: str
    offset: int | None = None  # In the input, where that is a text.
    problem: Message | None = None  # Set where something else stands in a move's place.
    side: str | None = None  # Who makes it, in the formats that say.
    mark: str = ""
    comments: list[str] = field(default_factory=list)

    def add_mark(self, mark: str) -> None:
        if len(self.mark) < _LONGEST_MARKS:
            self.mark = f"{self.mark} {_GLYPHS.get(mark, mark)}".strip()


@dataclass(slots=True)
class WrittenLine:
    parent: int = 0
    index: int = 0  # Which of the parent's moves its first replaces.
    moves: list[WrittenMove] = field(default_factory=list)
    intro: list[str] = field(default_factory=list)
    # Set if the numbers imply that the second side starts: where to stop, and why, if it does not.
    unless_second_starts: tuple[int, WrittenMove] | None = None

    def comment(self, text: str, after: int | None = None) -> None:
        """Add a comment after that many moves, by default all of them."""
        after = len(self.moves) if after is None else after
        if (text := text.strip()) and 0 <= after <= len(self.moves):
            (self.moves[after - 1].comments if after else self.intro).append(read_references(text))


class WrittenTree:
    """The main line comes first, and each variation after its parent."""

    def __init__(self) -> None:
        self.lines = [WrittenLine()]
        self.main = self.lines[0]
        self.size = 0
        self._current = 0
        self._alternatives: list[tuple[int, int]] = []

    def add(self, line: WrittenLine, move: WrittenMove) -> None:
        line.moves.append(move)
        self.size += 1
        if self.size > MAX_PLIES:
            require_short_record(len(line.moves))
            require_few_moves(self.size + len(self.lines))

    def branch(self, parent: int, index: int) -> int:
        self.lines.append(WrittenLine(parent, index))
        require_few_moves(self.size + len(self.lines))
        return len(self.lines) - 1

    def add_depth_first(self, move: WrittenMove, *, is_last: bool, has_alternative: bool) -> bool:
        """Add the next move of a file that stores its tree depth first. Tell if more are due."""
        line = self.lines[self._current]
        if has_alternative:
            self._alternatives.append((self._current, len(line.moves)))
        self.add(line, move)
        if is_last and not self._alternatives:
            return False
        if is_last:
            self._current = self.branch(*self._alternatives.pop())
        return True

    @classmethod
    def of_nodes(cls, first_moves: Sequence[Node]) -> "WrittenTree":
        tree = cls()
        waiting = [(0, first_moves)]
        while waiting:
            number, choices = waiting.pop()
            line = tree.lines[number]
            while choices:
                node, *others = choices
                waiting += [(tree.branch(number, len(line.moves)), [each]) for each in others]
                before = line.moves[-1].comments if line.moves else line.intro
                before += filter(None, [node.intro])
                comments = [node.comment] if node.comment else []
                tree.add(line, WrittenMove(node.move, mark=node.mark, comments=comments))
                choices = node.children
        return tree

    def unplayed(self, number: int, first: int, spell: Callable[[str], str] = str) -> Node:
        """A line from one of its moves on, with the variations that branch off later."""
        root = Node()
        waiting = [(root, number, first)]
        for base, number, start in waiting:
            line = self.lines[number]
            nodes = [base]
            for move in line.moves[start:]:
                text = spell(move.text) if move.text else NO_MOVE
                nodes.append(nodes[-1].add(Node(text, move.mark, "\n".join(move.comments))))
            if number and not start:
                nodes[1].intro = "\n".join(line.intro)
            for variation in self.variations[number]:
                place = self.lines[variation].index - start
                if place >= len(nodes):  # The line that it branches from does not get that far.
                    waiting.append((base.add(Node(NO_MOVE)), variation, 0))
                elif place >= (base is root):
                    waiting.append((nodes[place], variation, 0))
        return root

    @cached_property
    def variations(self) -> dict[int, list[int]]:
        """By line. It is for a tree that is complete."""
        found = defaultdict(list)
        for number, line in enumerate(self.lines[1:], 1):
            if line.moves:
                found[line.parent].append(number)
        return found

    def swap_pairs(self) -> None:
        """Exchange the two moves of each number in the main line, up to the first problem."""
        moves = self.main.moves
        sound = next((index for index, move in enumerate(moves) if move.problem), len(moves))
        paired = sound // 2 * 2
        if sound < len(moves):
            moves[paired : sound + 1] = [moves[sound], *moves[paired:sound]]
        moves[:paired] = [moves[index ^ 1] for index in range(paired)]
        for line in self.lines[1:]:
            line.index ^= line.parent == 0 and line.index < paired

    def break_off(self, cause: Message) -> None:
        """End a tree that is stored depth first at some damage."""
        self.add(self.lines[self._current], WrittenMove("", problem=cause))


@dataclass
class MoveText:
    tree: WrittenTree = field(default_factory=WrittenTree)
    end: int = 0
    result: str | None = None
    first_number: int | None = None
    notes: dict[str, Message] = field(default_factory=dict)


def require_short_record(plies: int) -> None:
    if plies > MAX_PLIES:
        raise TooLarge(msg("A game may have up to {most} moves.", most=MAX_PLIES))


def require_few_moves(count: int) -> None:
    if count > MAX_MOVES:
        raise TooLarge(TOO_MANY_MOVES)
