"""Pictures of the two games' boards."""

import re
from functools import cache

from webapp.formats.pictures.shapes import INK, LINE, RED, Drawing, Marked, View, cell, disc, tag
from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import FILE_OF, NAMES, RANK_OF
from webapp.games.xiangqi.pieces import LETTERS
from webapp.paths import STATIC

_PEN = {"fill": "none", "stroke_width": 11, "stroke_linecap": "round"}
_MARKS = {
    "X": tag("path", d="M27 27l46 46m0-46L27 73", stroke=RED, **_PEN),
    "O": tag("circle", cx=50, cy=50, r=25, stroke=INK, **_PEN),
    ".": "",
}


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
