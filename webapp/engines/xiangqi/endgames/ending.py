"""An ending's material, and the layout of its table: one byte for each position."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import FILE_OF, NOWHERE
from webapp.games.xiangqi.legality import ALLOWED_POINTS
from webapp.games.xiangqi.pieces import (
    ADVISOR,
    BY_LETTER,
    CANNON,
    CHARIOT,
    ELEPHANT,
    FULL_SET,
    GENERAL,
    HORSE,
    LETTERS,
    PAWN,
)
from webapp.text import ExplainedError, msg

# An entry below LOST is a position in which neither side can force a mate. Its two bits say who
# is proved to hold without perpetual check or chase. From LOST up, it counts the plies to mate.
MOVER_HOLDS = 1
WAITER_HOLDS = 2
DRAWN = 3
LOST = 4
ILLEGAL = 255

_KINDS = (GENERAL, CHARIOT, CANNON, HORSE, PAWN, ADVISOR, ELEPHANT)  # In the order of a name.
_PLACES = [{point: place for place, point in enumerate(sorted(each))} for each in ALLOWED_POINTS]

# Of a position and its mirror image, the table has the one whose generals stand further left.
GENERALS = [
    (red, black)
    for red, black in product(_PLACES[GENERAL], _PLACES[8 | GENERAL])
    if (FILE_OF[red], FILE_OF[black]) <= (4, 4)
]
_PAIR_NUMBERS = {pair: number for number, pair in enumerate(GENERALS)}


class Group(NamedTuple):
    """Like pieces. They are one digit of an index: the rank of their combination of points."""

    piece: int
    members: int
    stride: int


@dataclass(frozen=True)
class Ending:
    """Pieces other than the generals. Red is the stronger side, so one table serves both."""

    pieces: tuple[int, ...]

    @classmethod
    def of(cls, pieces: Iterable[int]) -> tuple["Ending", bool]:
        """And whether the colours had to be swapped."""
        others = [piece for piece in pieces if piece & 7 > GENERAL]
        red, black = (
            sorted(_KINDS.index(piece & 7) for piece in others if piece >> 3 == side)
            for side in (0, 1)
        )
        is_swapped = [*black, len(_KINDS)] < [*red, len(_KINDS)]
        if is_swapped:
            red, black = black, red
        return cls((*(_KINDS[n] for n in red), *(8 | _KINDS[n] for n in black))), is_swapped

    @classmethod
    def named(cls, name: str) -> "Ending":
        """Raises ExplainedError."""
        counts = Counter(BY_LETTER.get(letter, 0) for letter in name)
        is_possible = all(
            0 < count <= FULL_SET.get(piece & 7, 0) for piece, count in counts.items()
        )
        if not (is_possible and counts[GENERAL] and counts[8 | GENERAL]):
            said = msg(
                "“{name}” is no ending. Write its pieces as a FEN does, "
                "with Red's in capitals: KRkaabb.",
                name=name,
            )
            raise ExplainedError(said)
        return cls.of(counts.elements())[0]

    @property
    def name(self) -> str:
        red, black = ([LETTERS[p] for p in self.pieces if p >> 3 == side] for side in (0, 1))
        return "".join(["K", *red, "k", *black])

    @property
    def is_bare(self) -> bool:
        return all(piece & 7 < HORSE for piece in self.pieces)

    @cached_property
    def groups(self) -> list[Group]:
        groups, stride = [], 1
        for piece, members in Counter(self.pieces).items():
            groups.append(Group(piece, members, stride))
            stride *= math.comb(len(_PLACES[piece]), members)
        return groups

    @cached_property
    def arrangements(self) -> int:
        """For each pair of generals and side to move."""
        return math.prod(math.comb(len(_PLACES[piece]), n) for piece, n, _ in self.groups)

    @property
    def entries(self) -> int:
        return 2 * len(GENERALS) * self.arrangements

    def without(self, piece: int) -> tuple["Ending", bool]:
        return Ending.of((Counter(self.pieces) - Counter([piece])).elements())

    def family(self) -> list["Ending"]:
        """Every ending that captures can lead to, each before any that leads to it, and itself."""
        found = {
            Ending.of(
                group.piece for group, n in zip(self.groups, counts, strict=True) for _ in range(n)
            )[0]
            for counts in product(*(range(group.members + 1) for group in self.groups))
        }
        return sorted(found, key=lambda ending: (len(ending.pieces), ending.name))


def oriented(point: int, is_swapped: bool, is_mirrored: bool) -> int:
    point = NOWHERE - 1 - point if is_swapped else point
    return point + 8 - 2 * FILE_OF[point] if is_mirrored else point


def pair_number(red: int, black: int, is_swapped: bool, is_mirrored: bool) -> int:
    """Of two generals' points, or -1 if the table has only their mirror image."""
    first, second = (oriented(point, is_swapped, is_mirrored) for point in (red, black))
    return _PAIR_NUMBERS.get((second, first) if is_swapped else (first, second), -1)


def place_of(piece: int, point: int, is_swapped: bool, is_mirrored: bool) -> int:
    """A point's number among those that the piece can reach."""
    return _PLACES[piece ^ 8 * is_swapped][oriented(point, is_swapped, is_mirrored)]


def locate(board: Board) -> tuple[Ending, int]:
    """The table that has a position, and its index there."""
    pieces = [(board.points[point], point) for side in board.occupied for point in side]
    ending, is_swapped = Ending.of(piece for piece, _ in pieces)
    red, black = board.generals
    turn = is_swapped, pair_number(red, black, is_swapped, False) < 0
    index = (board.side ^ is_swapped) * len(GENERALS) + pair_number(red, black, *turn)
    index *= ending.arrangements
    for group in ending.groups:
        wanted = group.piece ^ 8 * is_swapped
        places = sorted(place_of(piece, point, *turn) for piece, point in pieces if piece == wanted)
        index += group.stride * sum(math.comb(place, n) for n, place in enumerate(places, 1))
    return ending, index
