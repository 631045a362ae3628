"""A picture of a xiangqi board."""

import re
from functools import cache

from webapp.games.drawing import LINE, Drawing, Marked, View, cell, disc, tag
from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import FILE_OF, NAMES, RANK_OF
from webapp.games.xiangqi.pieces import LETTERS
from webapp.paths import STATIC


@cache
def _sprite() -> dict[str, str]:
    text = (STATIC / "img" / "xiangqi.svg").read_text(encoding="utf-8")
    return dict(re.findall(r'^<g id="([^"]+)">(.*)</g>$', text, re.M))


def corner_of(point: int) -> tuple[int, int]:
    """Where a point's cell begins in static/img/xiangqi.svg."""
    return 24 + 100 * FILE_OF[point], 36 + 100 * (9 - RANK_OF[point])


def paint(position: str, marked: Marked, view: View) -> Drawing:
    sprite = _sprite()
    style = "chinese" if view.notation.startswith("zh") else view.notation
    labels = sprite[f"labels-{style}-{'black' if view.is_flipped else 'red'}"]
    elements = [tag("g", sprite["lines"] + labels, color=LINE)]
    for point, piece in enumerate(parse_fen(position).points):
        letter = LETTERS[piece]
        body = disc(letter, 44, sprite[f"piece-{letter}"]) if piece else ""
        corner = corner_of(89 - point if view.is_flipped else point)
        elements.append(cell(NAMES[point], letter, corner, body, marked))
    return 948, 1072, elements
