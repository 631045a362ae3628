"""Moves as a file or a text has them: lines of moves that no rule has been asked about yet."""

from dataclasses import dataclass, field

from webapp.text import ExplainedError, Message, msg

MAX_PLIES = 10_000
MAX_MOVES = 600_000
TOO_MANY_MOVES = msg("A game may have up to {most} moves with its variations.", most=MAX_MOVES)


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
            (self.moves[after - 1].comments if after else self.intro).append(text)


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
        require_short_record(len(line.moves))
        if self.size + len(self.lines) > MAX_MOVES:
            raise TooLarge(TOO_MANY_MOVES)

    def branch(self, parent: int, index: int) -> int:
        self.lines.append(WrittenLine(parent, index))
        if self.size + len(self.lines) > MAX_MOVES:
            raise TooLarge(TOO_MANY_MOVES)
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

    def swap_pairs(self) -> None:
        """Exchange the two moves of each number in the main line, up to the first problem."""
        moves = self.main.moves
        sound = next((index for index, move in enumerate(moves) if move.problem), len(moves))
        paired = sound // 2 * 2
        if sound < len(moves):
            del moves[paired:sound]
        moves[:paired] = [moves[index ^ 1] for index in range(paired)]
        for line in self.lines[1:]:
            line.index ^= line.parent == 0 and line.index < paired

    def break_off(self, cause: Message) -> None:
        """End a tree that is stored depth first at some damage."""
        self.add(self.lines[self._current], WrittenMove("", problem=cause))


def require_short_record(plies: int) -> None:
    if plies > MAX_PLIES:
        raise TooLarge(msg("A game may have up to {most} moves.", most=MAX_PLIES))
