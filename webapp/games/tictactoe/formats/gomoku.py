"""Five in a row as its players write it: h8 i9 h9, on 15×15, with row 1 at the bottom."""

import re
from collections.abc import Iterator

from webapp.games.reading import Find, Source, require_short_record
from webapp.games.tictactoe.formats.entry import Entry, empty_position
from webapp.text import msg

NAMED = re.compile("五子棋|(?i:gomoku|(?:five|5)[ -]in[ -]a[ -]row)")
_SIZE, _RUN = 15, 5
_POINT = re.compile("([a-z])([0-9]{1,2})(?![0-9])", re.I | re.A)
_LIST = re.compile(
    r"(?<![a-z0-9/=-])(?:(?:[0-9]{1,3}[.、] ?)?[a-z][0-9]{1,2}[\s,;、]{0,20}+){3,}+", re.I | re.A
)
_XIANGQI = re.compile(r'(?:/[A-Za-z1-9]{1,9}){9}|\b[KAEHRC][a-ix]{1,3}[0-9]|startpos|\[\w+ "')
_NOTE = msg("The moves were read as five in a row on 15×15, with a1 at the bottom left.")


def _is_gomoku(text: str, points: list[tuple[str, int]]) -> bool:
    """It opens in the centre. Points joined in pairs may be xiangqi's, if they fit its board."""
    beyond_xiangqi = any(letter > "i" or number > 10 for letter, number in points)
    in_pairs = len(points) % 2 == 0 and re.search("[0-9][A-Za-z]", text)
    return points[0] == ("h", 8) and (beyond_xiangqi or not in_pairs)


def read_moves(source: Source, named: bool) -> Iterator[Find]:
    if not named and _XIANGQI.search(source.text):
        return
    named = named or bool(NAMED.search(source.text))
    for found in _LIST.finditer(source.text):
        points = [(letter.lower(), int(number)) for letter, number in _POINT.findall(found[0])]
        if named or _is_gomoku(found[0], points):
            require_short_record(len(points))
            game = Entry(
                start=found.start(),
                end=found.start() + len(found[0].rstrip()),
                format="gomoku",
                position=empty_position(_SIZE),
                k=_RUN,
                moves=[f"{_SIZE - number},{ord(letter) - ord('a')}" for letter, number in points],
            )
            game.note("gomoku", _NOTE)
            yield game
