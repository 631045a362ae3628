"""A position with its history, which is what the end of a game depends on."""

from typing import NamedTuple

from webapp.games.outcome import CONTINUE, Outcome, draw, win
from webapp.games.xiangqi.fen import LARGEST_COUNTER, Layout
from webapp.games.xiangqi.pieces import HORSE, SIDES
from webapp.games.xiangqi.repetition import Ruling, rule_on_cycle

MOVE_LIMIT = 100
COUNTED_CHECKS = 10
LONGEST_PAST = 200  # Plies without a capture that an engine is told of. Only a record has more.


class Repetition(NamedTuple):
    ruling: Ruling
    since: int  # How many moves had been played when the cycle began.


class Game:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.board = layout.board()
        self.moves: list[int] = []
        self._keys: list[int] = []  # Of the position before each move.
        self._taken: list[int] = []

    def push(self, move: int) -> None:
        self._keys.append(self.board.key)
        self._taken.append(self.board.make(move))
        self.moves.append(move)

    def pop(self) -> None:
        self._keys.pop()
        self.board.unmake(self.moves.pop(), self._taken.pop())

    @property
    def last_move(self) -> tuple[int, int]:
        """With the piece that it took. Each is 0 if there is none."""
        return (self.moves[-1], self._taken[-1]) if self.moves else (0, 0)

    @property
    def in_check(self) -> bool:
        return self.board.in_check(self.board.side)

    @property
    def fen(self) -> str:
        number = self.layout.number + (len(self.moves) + self.layout.side) // 2
        clock = self._clock()
        counters = min(clock, LARGEST_COUNTER), min(number, LARGEST_COUNTER)
        return Layout(tuple(self.board.points[:90]), self.board.side, *counters).fen

    def outcome(self) -> Outcome:
        board = self.board
        if not board.can_move():
            return win(SIDES[1 - board.side], "checkmate" if self.in_check else "stalemate")
        if repetition := self.repetition():
            reason, loser, _ = repetition.ruling
            return draw(reason) if loser is None else win(SIDES[1 - loser], reason)
        if self.counted_plies() >= MOVE_LIMIT:
            return draw("move_limit")
        if all(board.points[point] & 7 < HORSE for side in board.occupied for point in side):
            return draw("insufficient_material")
        return CONTINUE

    def earlier_keys(self) -> list[int]:
        """The positions that could still come again, oldest first."""
        return self._keys[self._last_capture() :]

    def split_at_last_capture(self) -> tuple["Game", list[int]]:
        """The game up to there, and the moves since, which are all the past that still counts."""
        earlier = Game(self.layout)
        for move in self.moves[: len(self.moves) - min(len(self.earlier_keys()), LONGEST_PAST)]:
            earlier.push(move)
        return earlier, self.moves[len(earlier.moves) :]

    def repetition(self, occurrences: int = 3) -> Repetition | None:
        """The ruling on the present position, if it has now stood that many times."""
        keys = self.earlier_keys()
        seen = [index for index, key in enumerate(keys) if key == self.board.key]
        if len(seen) < occurrences - 1:
            return None
        since = len(self.moves) - len(keys) + seen[1 - occurrences]
        return Repetition(rule_on_cycle(self.board, self.moves[since:]), since)

    def counted_plies(self) -> int:
        """Plies towards the move limit: not a side's checks past the tenth, nor their answers."""
        count = self._clock()
        quiet = self.moves[self._last_capture() :]
        if len(quiet) <= 2 * COUNTED_CHECKS:
            return count
        board = self.board.copy()
        checks = [0, 0]
        answering = False
        for move in reversed(quiet):
            board.unmake(move, 0)
        for move in quiet:
            board.make(move)
            checks[board.side] += (is_check := board.in_check(board.side))
            surplus = is_check and checks[board.side] > COUNTED_CHECKS
            count = count - (surplus or answering)
            answering = surplus
        return count

    def _last_capture(self) -> int:
        """How many moves had been played by then."""
        count = len(self._taken)
        while count and not self._taken[count - 1]:
            count -= 1
        return count

    def _clock(self) -> int:
        """Plies since a capture, as a FEN counts them."""
        captured = self._last_capture()
        return len(self.moves) - captured + (0 if captured else self.layout.clock)
