"""What each piece does in a checkmate."""

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import (
    FILE_OF,
    LEAPS,
    NOWHERE,
    between,
    move_between,
    own_rank,
)
from webapp.games.xiangqi.pieces import CANNON


class Mate:
    """The side to move is mated. `last` and `taken` are the mating move and its victim, or 0."""

    def __init__(self, board: Board, last: int = 0, taken: int = 0) -> None:
        self.board, self.last, self.taken = board, last, taken
        self._needed: dict[int, list[int]] = {}
        self.loser = board.side
        self.winner = 1 - board.side
        self.general = board.generals[self.loser]
        self.checkers = board.attackers(self.general, self.winner)
        steps = [to for _, to, _ in LEAPS[board.points[self.general]][self.general]]
        self.blockers = [to for to in steps if to in board.occupied[self.loser]]
        # The attackers of each other point beside him. With none, he would face the other general.
        self.guards = {to: self._attackers_on(to) for to in steps if to not in self.blockers}

    def _attackers_on(self, point: int) -> list[int]:
        after = self.board.copy()
        after.make(move_between(self.general, point))
        return after.attackers(point, self.winner)

    def kind_at(self, point: int) -> int:
        return self.board.points[point] & 7

    def place_of(self, point: int) -> tuple[int, int]:
        """Its rank from the loser's edge, and how many files it is from the middle."""
        return own_rank(self.loser, point), abs(FILE_OF[point] - 4)

    def attackers(self, kind: int) -> list[int]:
        """The winner's pieces of a kind."""
        return [at for at in sorted(self.board.occupied[self.winner]) if self.kind_at(at) == kind]

    def checking(self, *kinds: int) -> list[int]:
        return [at for at in self.checkers if self.kind_at(at) in kinds]

    def needed(self, kind: int) -> list[int]:
        """Those of them that bear on the general, and without which it would be no mate."""
        if kind not in self._needed:
            own = self.attackers(kind)
            self._needed[kind] = [at for at in own if at in self.checkers or self._is_needed(at)]
        return self._needed[kind]

    def _is_needed(self, point: int) -> bool:
        is_guard = any(point in guards for guards in self.guards.values())
        if not is_guard and self.kind_at(point) != CANNON:  # A cannon may take part by a pin.
            return False
        points = self.board.points[:]
        points[point] = 0
        without = Board(points, self.loser)
        return without.can_move() or not without.in_check(self.loser)

    def screens(self, cannon: int) -> list[int]:
        """The pieces between a cannon and the general, on whose rank or file it must stand."""
        return [at for at in between(cannon, self.general) if self.board.points[at]]

    @property
    def screen(self) -> int:
        """That of a cannon which gives check."""
        return next((self.screens(at)[0] for at in self.checking(CANNON)), NOWHERE)

    @property
    def is_hemmed_in(self) -> bool:
        """Whether the loser's own pieces close every way out of the line of check."""
        return all({*guards} & {*self.checkers} for guards in self.guards.values())
