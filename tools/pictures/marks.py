"""What programs draw over a position: last moves, targets and arrows."""

import math
from itertools import product
from random import Random

from PIL import ImageDraw

from tools.pictures import colours
from tools.pictures.pieces import CELL

Place = tuple[float, float]


def highlight(pen: ImageDraw.ImageDraw, at: Place, rng: Random, is_empty: bool) -> None:
    """Filled shapes that would hide a character are drawn on empty points only."""
    x, y = at
    half = rng.uniform(0.35, 0.55) * CELL
    width = rng.randint(2, 6)
    colour = rng.choice((colours.vivid, colours.vivid, colours.white, colours.red))(rng)
    solid = (*colour, rng.randint(150, 255))
    faint = (*colour, rng.randint(40, 130))
    square = (x - half, y - half, x + half, y + half)
    match rng.choice(
        ["corners", "ring", "frame", "wash", "disc", *["dot", "dot", "target"] * is_empty]
    ):
        case "corners":
            arm = half * rng.uniform(0.3, 0.7)
            for i, j in product((-1, 1), repeat=2):
                corner = (x + i * half, y + j * half)
                pen.line([(x + i * arm, corner[1]), corner, (corner[0], y + j * arm)], solid, width)
        case "ring":
            pen.circle(at, half, outline=solid, width=width)
        case "frame":
            pen.rectangle(square, outline=solid, width=width)
        case "wash":
            pen.rectangle(square, faint)
        case "disc":
            pen.circle(at, half, faint)
        case "dot":
            pen.circle(at, rng.uniform(0.06, 0.22) * CELL, solid)
        case "target":
            pen.circle(at, half * 0.3, solid)
            pen.circle(at, half * 0.55, outline=solid, width=2)


def arrow(pen: ImageDraw.ImageDraw, start: Place, end: Place, rng: Random) -> None:
    length = math.dist(start, end)
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    half = rng.uniform(1.5, 8)
    head = half * rng.uniform(1.6, 2.4) + 4
    tail = half * rng.choice((1, 1, 0.2))
    begin = rng.choice((0, 0, 18))
    tip = length - rng.choice((0, 0, 12))
    side = [(begin, tail), (tip - 1.6 * head, half), (tip - 1.6 * head, head), (tip, 0)]
    cos = math.cos(angle)
    sin = math.sin(angle)
    outline = [
        (start[0] + along * cos - across * sin, start[1] + along * sin + across * cos)
        for along, across in side + [(along, -across) for along, across in reversed(side)]
    ]
    pen.polygon(outline, (*colours.vivid(rng), rng.randint(90, 255 if half < 4.5 else 205)))
