"""Pictures of the games' boards."""

import re
from functools import cache
from itertools import product
from string import digits

from webapp.games.drawing import INK, LINE, RED, Drawing, Marked, View, cell, disc, tag
from webapp.games.tictactoe.names import Names
from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import FILE_OF, NAMES, RANK_OF
from webapp.games.xiangqi.pieces import LETTERS
from webapp.paths import STATIC
from webapp.text import ANY_NOTATION

_PEN = {"fill": "none", "stroke_width": 11, "stroke_linecap": "round"}
_MARKS = {
    "X": tag("path", d="M27 27l46 46m0-46L27 73", stroke=RED, **_PEN),
    "O": tag("circle", cx=50, cy=50, r=25, stroke=INK, **_PEN),
    ".": "",
}
_STONES = {".": ""} | {
    mark: tag("circle", cx=50, cy=50, r=45, fill=colour, stroke=INK, stroke_width=2)
    for mark, colour in (("X", INK), ("O", "#fff"))
}
_LETTERING = {"fill": LINE, "font_size": 44, "font_family": "sans-serif", "text_anchor": "middle"}


@cache
def _sprite() -> dict[str, str]:
    text = (STATIC / "img" / "xiangqi.svg").read_text(encoding="utf-8")
    return dict(re.findall(r'^<g id="([^"]+)">(.*)</g>$', text, re.M))


def corner_of(point: int) -> tuple[int, int]:
    """Where a point's cell begins in static/img/xiangqi.svg."""
    return 24 + 100 * FILE_OF[point], 36 + 100 * (9 - RANK_OF[point])


def xiangqi(position: str, marked: Marked, view: View) -> Drawing:
    sprite, style = _sprite(), "chinese" if view.notation.startswith("zh") else view.notation
    labels = sprite[f"labels-{style}-{'black' if view.is_flipped else 'red'}"]
    elements = [tag("g", sprite["lines"] + labels, color=LINE)]
    for point, piece in enumerate(parse_fen(position).points):
        letter = LETTERS[piece]
        body = disc(letter, 44, sprite[f"piece-{letter}"]) if piece else ""
        corner = corner_of(89 - point if view.is_flipped else point)
        elements.append(cell(NAMES[point], letter, corner, body, marked))
    return 948, 1072, elements


def tictactoe(position: str, marked: Marked) -> Drawing:
    rows = position.split("/")
    side = 100 * len(rows)
    lines = "".join(f"M{at} 0V{side}M0 {at}H{side}" for at in range(100, side, 100))
    cells = [
        cell(f"{r},{c}", mark, (100 * c, 100 * r), _MARKS[mark], marked)
        for r, row in enumerate(rows)
        for c, mark in enumerate(row)
    ]
    return side, side, [tag("path", d=lines, stroke=LINE, stroke_width=2), *cells]


def gomoku(position: str, marked: Marked) -> Drawing:
    rows = position.split("/")
    size, names = len(rows), Names(len(rows), 5)
    first, last = 150, 100 * size + 50
    lines = "".join(
        f"M{at} {first}V{last}M{first} {at}H{last}" for at in range(first, last + 1, 100)
    )
    elements = [tag("path", d=lines, stroke=LINE, stroke_width=3, stroke_linecap="square")]
    near = 3 if size > 11 else 2
    stars = [*product((near, size - 1 - near), repeat=2), *[(size // 2, size // 2)] * (size % 2)]
    elements += [
        tag("circle", cx=first + 100 * x, cy=first + 100 * y, r=11, fill=LINE) for x, y in stars
    ]
    for index, at in enumerate(range(first, last + 1, 100)):
        letters = names.spelling(f"0,{index}")[ANY_NOTATION].rstrip(digits)
        elements.append(tag("text", letters, x=at, y=75, **_LETTERING))
        elements.append(tag("text", str(size - index), x=55, y=at + 15, **_LETTERING))
    elements += [
        cell(f"{r},{c}", mark, (100 * c + 100, 100 * r + 100), _STONES[mark], marked)
        for r, row in enumerate(rows)
        for c, mark in enumerate(row)
    ]
    return last + 100, last + 100, elements
