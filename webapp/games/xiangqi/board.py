"""A position that can be played on: moves, making and unmaking them, and check.

Every search stands on this class, so its methods trade a little repetition for fewer calls.
"""

from collections.abc import Sequence
from itertools import compress
from random import Random

from webapp.games.xiangqi.geometry import (
    FILE_OF,
    HORSE_ATTACKS,
    LEAPS,
    NOWHERE,
    PAWN_ATTACKS,
    POINTS,
    RANK_OF,
)
from webapp.games.xiangqi.pieces import CANNON, CHARIOT, GENERAL, HORSE, PAWN
from webapp.games.xiangqi.slides import (
    ACROSS,
    ALONG,
    FIRST_ABOVE,
    FIRST_BELOW,
    QUIET_MOVES,
    SECOND_ABOVE,
    SECOND_BELOW,
)

_random = Random(0)
KEYS = [[_random.getrandbits(89) if piece else 0 for _ in POINTS] for piece in range(16)]
TURN_KEY = _random.getrandbits(89)
_FILE_BIT = [1 << file for file in FILE_OF]
_RANK_BIT = [1 << rank for rank in RANK_OF]


class Board:
    """Needs one general a side; `legality.find_faults` says whether the rest is sound."""

    __slots__ = ("files", "generals", "key", "occupied", "points", "ranks", "side")

    def __init__(self, points: Sequence[int], side: int) -> None:
        self.points = [*points[:90], 0]
        self.side = side
        self.ranks, self.files = ranks, files = [0] * 10, [0] * 9
        self.occupied: tuple[set[int], set[int]] = (set(), set())
        self.generals = [0, 0]
        key = TURN_KEY if side else 0
        for point in compress(POINTS, points):
            piece = points[point]
            ranks[RANK_OF[point]] |= _FILE_BIT[point]
            files[FILE_OF[point]] |= _RANK_BIT[point]
            self.occupied[piece >> 3].add(point)
            key ^= KEYS[piece][point]
            if piece & 7 == GENERAL:
                self.generals[piece >> 3] = point
        self.key = key

    def copy(self) -> "Board":
        """Several times as fast as setting one up."""
        other = Board.__new__(Board)
        other.points = self.points[:]
        other.side = self.side
        other.key = self.key
        other.ranks = self.ranks[:]
        other.files = self.files[:]
        other.generals = self.generals[:]
        other.occupied = self.occupied[0].copy(), self.occupied[1].copy()
        return other

    def make(self, move: int) -> int:
        """Play a move unchecked, and return what it took, for `unmake`."""
        origin = move >> 7
        target = move & 127
        points = self.points
        side = self.side
        piece, taken = points[origin], points[target]
        points[origin], points[target] = 0, piece
        self.ranks[RANK_OF[origin]] ^= _FILE_BIT[origin]
        self.files[FILE_OF[origin]] ^= _RANK_BIT[origin]
        keys = KEYS[piece]
        if taken:
            self.occupied[1 - side].remove(target)
            self.key ^= KEYS[taken][target]
        else:
            self.ranks[RANK_OF[target]] ^= _FILE_BIT[target]
            self.files[FILE_OF[target]] ^= _RANK_BIT[target]
        own = self.occupied[side]
        own.remove(origin)
        own.add(target)
        if piece & 7 == GENERAL:
            self.generals[side] = target
        self.key ^= keys[origin] ^ keys[target] ^ TURN_KEY
        self.side = 1 - side
        return taken

    def unmake(self, move: int, taken: int) -> None:
        origin = move >> 7
        target = move & 127
        points = self.points
        self.side = side = 1 - self.side
        piece = points[target]
        points[origin], points[target] = piece, taken
        self.ranks[RANK_OF[origin]] ^= _FILE_BIT[origin]
        self.files[FILE_OF[origin]] ^= _RANK_BIT[origin]
        keys = KEYS[piece]
        if taken:
            self.occupied[1 - side].add(target)
            self.key ^= KEYS[taken][target]
        else:
            self.ranks[RANK_OF[target]] ^= _FILE_BIT[target]
            self.files[FILE_OF[target]] ^= _RANK_BIT[target]
        own = self.occupied[side]
        own.remove(target)
        own.add(origin)
        if piece & 7 == GENERAL:
            self.generals[side] = origin
        self.key ^= keys[origin] ^ keys[target] ^ TURN_KEY

    def pass_turn(self) -> None:
        self.side = 1 - self.side
        self.key ^= TURN_KEY

    def in_check(self, side: int) -> bool:
        """Whether a side's general is attacked, or faces the other."""
        points = self.points
        general = self.generals[side]
        foe = 8 - 8 * side
        chariot, cannon = foe | CHARIOT, foe | CANNON
        _, a, b, c, d, _, _ = ALONG[general][self.files[FILE_OF[general]]]
        if points[a] == chariot or points[b] == chariot:
            return True
        if points[c] == cannon or points[d] == cannon:
            return True
        if (a if side else b) == self.generals[1 - side]:
            return True
        _, a, b, c, d, _, _ = ACROSS[general][self.ranks[RANK_OF[general]]]
        if points[a] == chariot or points[b] == chariot:
            return True
        if points[c] == cannon or points[d] == cannon:
            return True
        horse = foe | HORSE
        for leg, a, b in HORSE_ATTACKS[general]:
            if (points[a] == horse or points[b] == horse) and not points[leg]:
                return True
        pawn = foe | PAWN
        for a in PAWN_ATTACKS[1 - side][general]:  # noqa: SIM110 - any() is slower
            if points[a] == pawn:
                return True
        return False

    def in_check_after(self, move: int, side: int) -> bool:
        """`in_check` after a move, touching only what that test reads."""
        origin = move >> 7
        target = move & 127
        points, ranks, files = self.points, self.ranks, self.files
        piece, taken = points[origin], points[target]
        points[origin], points[target] = 0, piece
        self.ranks, self.files = new_ranks, new_files = ranks[:], files[:]
        new_ranks[RANK_OF[origin]] ^= _FILE_BIT[origin]
        new_files[FILE_OF[origin]] ^= _RANK_BIT[origin]
        new_ranks[RANK_OF[target]] |= _FILE_BIT[target]
        new_files[FILE_OF[target]] |= _RANK_BIT[target]
        if piece & 7 == GENERAL:
            self.generals[piece >> 3] = target
            checked = self.in_check(side)
            self.generals[piece >> 3] = origin
        else:
            checked = self.in_check(side)
        points[origin], points[target] = piece, taken
        self.ranks, self.files = ranks, files
        return checked

    def moves_from(self, origins: Sequence[int] | set[int]) -> list[int]:
        """Where the pieces on `origins` can go, whatever becomes of their general."""
        points, ranks, files = self.points, self.ranks, self.files
        moves: list[int] = []
        for origin in origins:
            piece = points[origin]
            if leaps := LEAPS[piece][origin]:
                for move, target, via in leaps:
                    if not points[via] and (not (held := points[target]) or held ^ piece > 7):
                        moves.append(move)
            elif CHARIOT <= piece & 7 <= CANNON:
                across = ACROSS[origin][ranks[RANK_OF[origin]]]
                along = ALONG[origin][files[FILE_OF[origin]]]
                if piece & 7 == CHARIOT:
                    targets = (
                        across[FIRST_BELOW],
                        across[FIRST_ABOVE],
                        along[FIRST_BELOW],
                        along[FIRST_ABOVE],
                    )
                else:
                    targets = (
                        across[SECOND_BELOW],
                        across[SECOND_ABOVE],
                        along[SECOND_BELOW],
                        along[SECOND_ABOVE],
                    )
                for target in targets:
                    if (held := points[target]) and held ^ piece > 7:
                        moves.append(origin << 7 | target)
                moves += across[QUIET_MOVES]
                moves += along[QUIET_MOVES]
        return moves

    def weak_points(self, side: int) -> tuple[list[int], list[int]]:
        """What could open an attack on a general: points to leave, and points to arrive on."""
        points = self.points
        general = self.generals[side]
        foe = 8 - 8 * side
        chariot, cannon, horse = foe | CHARIOT, foe | CANNON, foe | HORSE
        shields: list[int] = []
        gaps: list[int] = []
        for table, taken, step in (
            (ALONG, self.files[FILE_OF[general]], 9),
            (ACROSS, self.ranks[RANK_OF[general]], 1),
        ):
            _, below, above, far_below, far_above, _, _ = table[general][taken]
            for first, second in ((below, far_below), (above, far_above)):
                if first == NOWHERE:
                    continue
                if points[first] == cannon:
                    gaps += range(min(first, general) + step, max(first, general), step)
                if second == NOWHERE:
                    continue
                onward = table[first][taken]
                if (
                    points[onward[SECOND_BELOW] if first < general else onward[SECOND_ABOVE]]
                    == cannon
                ):
                    shields += first, second
                elif points[second] == chariot or points[second] == foe | GENERAL:
                    shields.append(first)
        for leg, a, b in HORSE_ATTACKS[general]:
            if points[a] == horse or points[b] == horse:
                shields.append(leg)
        return shields, gaps

    def legal_moves(self) -> list[int]:
        side, unsafe = self.side, self.in_check_after
        moves = self.moves_from(self.occupied[side])
        if self.in_check(side):
            return [move for move in moves if not unsafe(move, side)]
        shields, gaps = self.weak_points(side)
        shields.append(self.generals[side])
        return [
            move
            for move in moves
            if not ((move >> 7 in shields or move & 127 in gaps) and unsafe(move, side))
        ]

    def is_legal(self, move: int) -> bool:
        return (
            move >> 7 in self.occupied[self.side]
            and move in self.moves_from((move >> 7,))
            and not self.in_check_after(move, self.side)
        )

    def can_move(self) -> bool:
        side = self.side
        for origin in self.occupied[side]:
            for move in self.moves_from((origin,)):
                if not self.in_check_after(move, side):
                    return True
        return False

    def attackers(self, target: int, side: int) -> list[int]:
        """The points from which `side` attacks the enemy piece on `target`, pinned or not."""
        moves = self.moves_from(self.occupied[side])
        return sorted(move >> 7 for move in moves if move & 127 == target)
