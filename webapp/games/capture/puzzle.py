"""Can upper case take the `j` in one move?

J is a general, B a soldier (both step one point in any of four directions), C a chariot and P a
cannon. There is no palace, river or facing rule.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from webapp.games.faults import BadSetup, Fault
from webapp.text import msg

MAX_SIZE = 1000
LETTERS = "JPCBjpcb."
DIRECTIONS = ((-1, 0), (0, -1), (0, 1), (1, 0))
_SHOWN_GENERALS = 100

Point = tuple[int, int]


def name(point: Point) -> str:
    return f"{point[0]},{point[1]}"


class Shot(NamedTuple):
    origin: Point
    target: Point
    screen: Point | None = None

    @property
    def move(self) -> str:
        return f"{name(self.origin)}-{name(self.target)}"


@dataclass(frozen=True)
class Puzzle:
    rows: Sequence[str]

    @classmethod
    def checked(cls, rows: Sequence[str]) -> "Puzzle":
        """Raises BadSetup."""
        if len({len(row) for row in rows}) != 1 or set("".join(rows)) - set(LETTERS):
            raise BadSetup(
                msg("The board must be a rectangle of the letters {letters}", letters=LETTERS)
            )
        if max(len(rows), len(rows[0])) > MAX_SIZE:
            raise BadSetup(msg("The board is larger than {most}×{most}.", most=MAX_SIZE))
        return cls(rows)

    @property
    def position(self) -> str:
        return "/".join(self.rows)

    def find(self, letter: str) -> Iterator[Point]:
        for row, text in enumerate(self.rows):
            column = text.find(letter)
            while column >= 0:
                yield row, column
                column = text.find(letter, column + 1)

    def faults(self) -> list[Fault]:
        faults = []
        for general in "Jj":
            count = sum(row.count(general) for row in self.rows)
            if count == 0:
                message = msg("There is no general {letter} on the board.", letter=general)
                faults.append(Fault("missing_general", message))
            elif count > 1:
                message = msg(
                    "There are {n} generals {letter}; there can be only one.",
                    n=count,
                    letter=general,
                )
                cells = [name(point) for point in islice(self.find(general), _SHOWN_GENERALS)]
                faults.append(Fault("too_many_pieces", message, cells))
        return faults

    def shots(self) -> list[Shot]:
        """Every move that takes the `j`, found by looking outwards from it."""
        target = next(self.find("j"))
        shots = []
        for direction in DIRECTIONS:
            met = list(islice(self.pieces_from(target, direction), 2))
            if not met:
                continue
            nearest, letter = met[0]
            adjacent = nearest == (target[0] + direction[0], target[1] + direction[1])
            if letter == "C" or (adjacent and letter in "JB"):
                shots.append(Shot(nearest, target))
            if len(met) == 2 and met[1][1] == "P":
                shots.append(Shot(met[1][0], target, screen=nearest))
        return sorted(shots)

    def pieces_from(self, point: Point, direction: Point) -> Iterator[tuple[Point, str]]:
        row, column = point[0] + direction[0], point[1] + direction[1]
        while 0 <= row < len(self.rows) and 0 <= column < len(self.rows[0]):
            if self.rows[row][column] != ".":
                yield (row, column), self.rows[row][column]
            row, column = row + direction[0], column + direction[1]


def playchess(chessboard: Sequence[str]) -> str:
    """Return "Happy" if upper case can take the `j` in one move, else "Sad".

    Raises ValueError for a board that is not a rectangle of the puzzle's letters with one general
    a side. Spaces around a row are ignored, as the published example has one.
    """
    puzzle = Puzzle.checked(["".join(row).strip() for row in chessboard])
    if faults := puzzle.faults():
        raise BadSetup(faults[0].message)
    return "Happy" if puzzle.shots() else "Sad"
