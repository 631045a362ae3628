"""The three rules of five in a row, and a position under one of them."""

from enum import StrEnum, auto
from typing import NamedTuple

from webapp.text import msg

LARGEST_SEARCHED = 20  # The largest board that the engine of five in a row takes.
PASS = "pass"
SIDE_NAMES = msg("Black"), msg("White")


class Rule(StrEnum):
    FREESTYLE = auto()
    STANDARD = auto()
    RENJU = auto()

    @property
    def exact(self) -> str:
        """The marks for which six in a row, or more, is no win."""
        return {Rule.STANDARD: "XO", Rule.RENJU: "X"}.get(self, "")


GOMOCUP_NUMBERS = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4}


class Position(NamedTuple):
    """A point is an index into `cells`, which holds X, O and dots, row after row."""

    rule: Rule
    size: int
    cells: str
    mover: int  # 0 for Black.
    latest: tuple[int, ...] = ()  # The last one or two moves, in order, if they are known.


def split_start(start: str) -> tuple[str, str | None]:
    """A composed problem names its mover after the rows, as in `…/..X.. o`."""
    return (start[:-2], start[-1]) if start.endswith((" x", " o")) else (start, None)


def natural_mover(rows: str) -> str | None:
    """None if no game without passes has so many stones."""
    return {0: "x", 1: "o"}.get(rows.count("X") - rows.count("O"))
