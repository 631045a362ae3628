"""Remakes static/img/xiangqi.svg: the board, and the pieces' characters as outlines.

Usage: python -m tools.draw_board LXGWWenKai-Bold.ttf  (needs fonttools)
"""

import sys
from itertools import product
from pathlib import Path

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parents[1] / "static" / "img" / "xiangqi.svg"
# The sides' characters all differ, so that colour is not the only way to tell them apart.
CHARACTERS = dict(zip("KABNRCPkabnrcp", "帥仕相傌俥炮兵將士象馬車砲卒", strict=True))
LEFT, TOP = 74, 86  # The first point; points are 100 apart.


class Pen:
    def __init__(self, font_path: str) -> None:
        self.font = TTFont(font_path)

    def write(self, character: str, x: float, y: float, size: float) -> str:
        """A character centred on a point, in whole units of a 250-unit em to keep it small."""
        glyphs = self.font.getGlyphSet()
        unit = 250 / self.font["head"].unitsPerEm
        path = SVGPathPen(glyphs, ntos=lambda number: str(round(number)))
        glyph = glyphs[self.font.getBestCmap()[ord(character)]]
        glyph.draw(TransformPen(path, (unit, 0, 0, -unit, -125, 88)))
        place = f"translate({x:g} {y:g}) scale({size / 250:g})"
        stroke = 'stroke="currentColor" stroke-width="3" stroke-linejoin="round"'
        return f'<path transform="{place}" fill="currentColor" {stroke} d="{path.getCommands()}"/>'


def lines(pen: Pen) -> str:
    ranks = [f"M{LEFT} {TOP + 100 * rank}h800" for rank in range(1, 9)]
    files = [f"M{LEFT + 100 * file} {TOP}v400m0 100v400" for file in range(1, 8)]
    palaces = [f"M{LEFT + 300} {TOP + top}l200 200m0-200l-200 200" for top in (0, 700)]
    starts = [(file, rank) for rank in (3, 6) for file in range(0, 9, 2)]
    starts += [(file, rank) for rank in (2, 7) for file in (1, 7)]
    marks = [
        f"M{LEFT + 100 * file + 22 * right} {TOP + 100 * rank + 7 * down}h{-15 * right}v{15 * down}"
        for file, rank in starts
        for right in (1, -1)
        for down in (1, -1)
        if 0 <= file + right <= 8
    ]
    river = zip("楚河漢界", (150, 250, 550, 650), strict=True)
    return (
        f'<g fill="none" stroke="currentColor" stroke-width="2">'
        f'<path d="{"".join(ranks + files + palaces + marks)}"/>'
        f'<path d="M{LEFT} {TOP}h800v900h-800z" stroke-width="5"/></g>'
        f'<g opacity=".7">{"".join(pen.write(c, LEFT + x, TOP + 450, 62) for c, x in river)}</g>'
    )


def labels(pen: Pen, notation: str, below: str) -> str:
    """The coordinates that one notation uses, with the side named at the bottom."""

    def text(x: int, y: int, content: object) -> str:
        return f'<text x="{x}" y="{y + 9}">{content}</text>'

    red_y, black_y = (1051, 21) if below == "red" else (21, 1051)
    parts = []
    for file in range(9):
        x = LEFT + 100 * (file if below == "red" else 8 - file)
        if notation == "iccs":
            parts.append(text(x, 1051, "abcdefghi"[file]))
        elif notation == "wxf":
            parts += [text(x, red_y, 9 - file), text(x, black_y, file + 1)]
        else:
            parts += [
                pen.write("九八七六五四三二一"[file], x, red_y, 27),
                text(x, black_y, file + 1),
            ]
    if notation == "iccs":
        parts += [text(14, TOP + 100 * (9 - r if below == "red" else r), r) for r in range(10)]
    font = 'font-family="sans-serif" font-size="26" text-anchor="middle"'
    return f'<g fill="currentColor" {font}>{"".join(parts)}</g>'


def main(font_path: str) -> None:
    pen = Pen(font_path)
    groups = {"lines": lines(pen)}
    for notation, below in product(("chinese", "wxf", "iccs"), ("red", "black")):
        groups[f"labels-{notation}-{below}"] = labels(pen, notation, below)
    groups |= {f"piece-{letter}": pen.write(c, 50, 50, 60) for letter, c in CHARACTERS.items()}
    credit = "<!-- Characters are outlines from LXGW WenKai; see xiangqi-font-licence.txt. -->"
    body = "\n".join(f'<g id="{name}">{group}</g>' for name, group in groups.items())
    TARGET.write_text(f'<svg xmlns="http://www.w3.org/2000/svg">\n{credit}\n{body}\n</svg>\n')


if __name__ == "__main__":
    main(sys.argv[1])
