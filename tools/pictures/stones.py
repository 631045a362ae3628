"""Draws screenshots of boards of stones, in many styles, to measure the reader on."""

import io
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]
_FINE = 2  # It is drawn so many times as large, for smooth edges.


class Style(NamedTuple):
    board: Colour
    line: Colour
    black: Colour = (20, 20, 20)
    white: Colour = (245, 245, 240)
    outline: Colour | None = None
    grain: float = 0
    is_glossy: bool = False
    has_shadow: bool = False
    in_squares: bool = False


# The reader was tuned on the first group alone.
TUNED_ON = {
    "wood": Style((220, 179, 92), (40, 30, 10), grain=7, is_glossy=True, has_shadow=True),
    "paper": Style((255, 255, 255), (0, 0, 0), (0, 0, 0), (255, 255, 255), (0, 0, 0)),
    "flat": Style((240, 217, 181), (120, 95, 70), outline=(90, 90, 90)),
    "night": Style((52, 56, 62), (130, 135, 140), (12, 12, 14), (225, 225, 225), (100, 100, 100)),
    "squares": Style((235, 225, 200), (110, 110, 110), outline=(60, 60, 60), in_squares=True),
}
HELD_OUT = {
    "bamboo": Style((232, 204, 140), (110, 80, 40), grain=11, is_glossy=True),
    "rosewood": Style((140, 84, 48), (35, 18, 8), grain=9, is_glossy=True, has_shadow=True),
    "felt": Style((46, 125, 80), (15, 60, 35), grain=3, has_shadow=True),
    "slate": Style((176, 190, 204), (90, 104, 120), (44, 52, 64), (252, 252, 252)),
    "newsprint": Style(
        (232, 229, 220), (70, 70, 70), (35, 35, 35), (232, 229, 220), (50, 50, 50), 3
    ),
    "pastel": Style(
        (250, 232, 226), (205, 170, 165), (72, 60, 84), (255, 255, 255), (170, 150, 150)
    ),
    "navy": Style((30, 48, 84), (110, 140, 190), (8, 8, 10), (235, 238, 245), None, 0, True),
    "tiles": Style((205, 170, 110), (90, 60, 25), grain=5, is_glossy=True, in_squares=True),
}


def _game(random: Random, size: int) -> list[tuple[int, int]]:
    """Each stone falls near an earlier one."""
    stones = [(random.randrange(3, size - 3), random.randrange(3, size - 3))]
    count = random.randint(3, 90)
    while len(stones) < count:
        row, column = (
            at + random.choice((-2, -1, -1, -1, 0, 0, 0, 1, 1, 1, 2))
            for at in random.choice(stones[-8:])
        )
        if 0 <= row < size and 0 <= column < size and (row, column) not in stones:
            stones.append((row, column))
    return stones


def _surface(style: Style, side: int, random: Random) -> Image.Image:
    noise = np.random.default_rng(random.getrandbits(32)).normal(0, style.grain, (side // 6, 8))
    streaks = Image.fromarray(noise.astype(np.float32)).resize(
        (side, side), Image.Resampling.BICUBIC
    )
    light = np.asarray(streaks) + style.grain * np.linspace(-1.5, 1.5, side)
    shades = np.array(style.board) + (light.T if random.random() < 0.5 else light)[..., None]
    return Image.fromarray(shades.clip(0, 255).astype(np.uint8))


def _draw_stone(
    pen: ImageDraw.ImageDraw, style: Style, at: tuple[float, float], radius: float, colour: Colour
) -> None:
    x, y = at
    if style.has_shadow:
        pen.circle((x + radius / 8, y + radius / 6), radius, (0, 0, 0, 70))
    pen.circle(at, radius, colour, style.outline, max(round(radius / 12), _FINE))
    for step in range(8 * style.is_glossy):
        pen.circle(
            (x - radius / 3, y - radius / 3), radius * (0.55 - 0.06 * step), (255, 255, 255, 16)
        )


def _board(style: Style, size: int, stones: list[tuple[int, int]], random: Random) -> Image.Image:
    cell = _FINE * random.uniform(20, 64)
    lines = size + style.in_squares
    margin = cell * random.choice((0.6, 0.8, 1, 1.3))
    image = _surface(style, side := round(2 * margin + cell * (lines - 1)), random)
    pen = ImageDraw.Draw(image, "RGBA")
    width = max(round(cell * random.uniform(0.02, 0.05)), _FINE)
    places = [margin + cell * line for line in range(lines)]
    for at in places:
        pen.line((at, margin, at, places[-1]), style.line, width)
        pen.line((margin, at, places[-1], at), style.line, width)
    if random.random() < 0.5:
        pen.rectangle((0, 0, side, side), None, style.line, 2 * width)
    centres = [at + cell / 2 * style.in_squares for at in places[:size]]
    font = ImageFont.load_default(cell * random.uniform(0.38, 0.55))
    for index, at in enumerate(centres if margin >= cell else []):
        pen.text((at, side - margin / 3), chr(65 + index), style.line, font, "mm")
        pen.text((margin / 3, at), str(size - index), style.line, font, "mm")
    for star in [] if style.in_squares else (3, size // 2, size - 4):
        pen.circle((places[star], places[star]), cell / 10, style.line)
    radius = cell * random.uniform(0.4, 0.49 - 0.04 * style.in_squares)
    is_numbered = random.random() < 0.5
    for number, (row, column) in enumerate(stones, 1):
        colour, ink = (style.black, style.white) if number % 2 else (style.white, style.black)
        _draw_stone(pen, style, point := (centres[column], centres[row]), radius, colour)
        if is_numbered:
            pen.text(point, str(number), "red" if number == len(stones) else ink, font, "mm")
    if not is_numbered:
        pen.circle(point, cell / 8, "red")
    return image.reduce(_FINE)


def screenshot(style: Style, seed: str) -> tuple[bytes, str]:
    """A file, and the position in it. The board lies in a page among lines of text."""
    random = Random(seed)
    size = random.choice((15, 15, 15, 15, 13, 19, 20))
    board = _board(style, size, stones := _game(random, size), random)
    more = random.choice(((0, 0), (30, 700), (600, 90)))
    page = Image.new(
        "RGB",
        (board.width + more[0], board.height + more[1]),
        random.choice(("white", "#222", "#dde")),
    )
    for top in range(10, page.height, 34):
        ImageDraw.Draw(page).text((8, top), "Black 04:59  White 05:00  " * 4, "grey", font_size=20)
    page.paste(board, (random.randint(0, more[0]), random.randint(0, more[1])))
    page.save(
        file := io.BytesIO(),
        random.choice(("PNG", "JPEG")),
        quality=random.randint(55, 90),
        compress_level=1,
    )
    marks = {stone: "XO"[number % 2] for number, stone in enumerate(stones)}
    rows = ("".join(marks.get((row, column), ".") for column in range(size)) for row in range(size))
    return file.getvalue(), "/".join(rows)
