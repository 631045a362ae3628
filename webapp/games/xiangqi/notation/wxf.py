"""WXF notation, such as C2=5, h8+7 and +R-1."""

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.notation.relative import (
    BACK,
    FORWARD,
    FRONT,
    MIDDLE,
    REAR,
    SIDEWAYS,
    Relative,
    describe,
)
from webapp.games.xiangqi.pieces import BY_LETTER, PAWN

_PIECE = "[KAEHRCPBNkaehrcpbn]"
PATTERN = rf"(?:{_PIECE}[1-9+\-]|[+\-]{_PIECE}|[Pp][a-e.=]|[.=][Pp])[+\-=.][1-9]"
# A pawn by its place and file. It looks like any other figure, so it needs a context.
NUMBERED_PAWN = r"[1-5+\-][1-9][+\-=][1-9]|[+\-][1-9]\.[1-9]"

_PLACES = {"+": FRONT, "-": REAR, ".": MIDDLE, "=": MIDDLE}
_DIRECTIONS = {"+": FORWARD, "-": BACK, ".": SIDEWAYS, "=": SIDEWAYS}


def parse(text: str) -> Relative:
    """Read a text that matches PATTERN or NUMBERED_PAWN."""
    first, second, sign, digit = list(text)
    direction = _DIRECTIONS[sign]
    number = int(digit)
    if first not in BY_LETTER and second.isdigit():
        return Relative(PAWN, int(second), _PLACES.get(first) or int(first), direction, number)
    letter, which = (first, second) if first in BY_LETTER else (second, first)
    kind = BY_LETTER[letter] & 7
    if which.isdigit():
        return Relative(kind, int(which), None, direction, number)
    return Relative(kind, None, _PLACES.get(which) or "abcde".index(which) + 1, direction, number)


def write(board: Board, move: int) -> str:
    return spell(describe(board, move))


def spell(said: Relative) -> str:
    letter = " KAEHRCP"[said.kind or PAWN]
    if said.place is None:
        subject = f"{letter}{said.file}"
    elif said.place < 0:
        subject = "+.-"[-said.place - 1] + letter
    else:
        subject = f"{said.place}{said.file}"
    return f"{subject}{'=+-'[said.direction]}{said.number}"
