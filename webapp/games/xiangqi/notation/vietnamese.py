"""Vietnamese notation, in letters (P2-5, M8.7, Xt/1) or words (Pháo 2 bình 5)."""

import re

from webapp.games.xiangqi.notation.relative import (
    BACK,
    FORWARD,
    FRONT,
    MIDDLE,
    REAR,
    SIDEWAYS,
    Relative,
)
from webapp.games.xiangqi.pieces import ADVISOR, CANNON, CHARIOT, ELEPHANT, GENERAL, HORSE, PAWN

_NAMES = {
    GENERAL: "tg tướng",
    ADVISOR: "s sĩ sỹ",
    ELEPHANT: "t v tượng voi tịnh",
    HORSE: "m mã",
    CHARIOT: "x xe xa",
    CANNON: "p pháo",
    PAWN: "b c binh tốt chốt",
}
_KINDS = {name: kind for kind, names in _NAMES.items() for name in names.split()}
_PLACES = {"t": FRONT, "trước": FRONT, "g": MIDDLE, "giữa": MIDDLE, "s": REAR, "sau": REAR}
_DIRECTIONS = dict.fromkeys((".", "t", "tấn", "tiến"), FORWARD)
_DIRECTIONS |= dict.fromkeys(("-", "b", "bình"), SIDEWAYS)
_DIRECTIONS |= dict.fromkeys(("/", "thoái", "thối", "lùi"), BACK)
_LETTERS = (
    r"(?:T[gG][1-9]?|[XMPTVSBC](?:[1-9]|[tgs][1-9]?))[./-][1-9]|(?:T[gG]|[XMPTVSBC])[1-9][bt][1-9]"
)
_WORDS = "(?i:(?:{})(?: [1-9]| (?:{})|(?<=tướng)) (?:{}) [1-9])".format(
    *("|".join(word for word in words if len(word) > 1) for words in (_KINDS, _PLACES, _DIRECTIONS))
)
PATTERN = f"{_LETTERS}|{_WORDS}"
LOWER_CASE = _LETTERS.lower()  # Such as v1.2, which is a move only where one is due.
_PARTS = re.compile(r"(tg|.)([tgs]?)([1-9]?)(.)(.)")


def parse(text: str) -> Relative:
    """Read a text that matches PATTERN or LOWER_CASE."""
    if " " in text:
        piece, *named, direction, number = text.lower().split()
        which = "".join(named)
        place, file = ("", which) if which.isdigit() else (which, "")
    else:
        parts = _PARTS.fullmatch(text.lower())
        assert parts, "the text has matched PATTERN"
        piece, place, file, direction, number = parts.groups()
    file_number = int(file) if file else None
    return Relative(
        _KINDS[piece], file_number, _PLACES.get(place), _DIRECTIONS[direction], int(number)
    )
