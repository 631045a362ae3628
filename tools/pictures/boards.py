"""An empty board in a random look, with what lies around it."""

from itertools import product
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from tools.pictures import colours
from tools.pictures.colours import Colour
from tools.pictures.glyphs import OTHER_TEXT, Face
from tools.pictures.pieces import CELL

MARGIN = 1.9  # In cells, so that the points just outside can be sampled.
_STARS = [(1, 2), (7, 2), (1, 7), (7, 7), *product(range(0, 9, 2), (3, 6))]


def write(
    image: Image.Image, text: str, at: tuple[float, float], size: int, ink: Colour, face: Face
) -> None:
    """`at` is the middle of the first character."""
    for index, character in enumerate(c for c in text if c in face):
        mask = face[character].resize((size, size), Image.Resampling.BILINEAR)
        image.paste(
            ink, (round(at[0] + (index * 0.85 - 0.5) * size), round(at[1] - size / 2)), mask
        )


def _textured(size: tuple[int, int], colour: Colour, rng: Random) -> Image.Image:
    image = Image.new("RGB", size, colour)
    noise = np.random.default_rng(rng.getrandbits(32))
    for _ in range(rng.choice((0, 0, 1, 2, 2))):
        grain = rng.choice(((250, 6), (6, 250), (90, 12), (12, 90), (5, 5), (40, 40), (300, 300)))
        depth = noise.integers(0, rng.randint(15, 100), grain, dtype=np.uint8)
        mask = Image.fromarray(depth).resize(size, Image.Resampling.BILINEAR)
        image.paste(colours.shaded(colour, rng.uniform(0.4, 0.85)), mask=mask)
    return image


class Board:
    def __init__(self, rng: Random, face: Face) -> None:
        self._rng, self._face = rng, face
        self._height = CELL * rng.choice((1, 1, 1, rng.uniform(0.92, 1.12)))
        self._river = rng.choice((0, 0, 0, 0, 0, rng.uniform(0, 0.4)))
        papers = (colours.wood, colours.white, colours.pale, colours.anything)
        self.paper = rng.choices(papers, (45, 25, 13, 17))[0](rng)
        if colours.is_light(self.paper):
            self._ink = rng.choice(
                (
                    colours.black(rng),
                    colours.black(rng),
                    colours.shaded(self.paper, rng.uniform(0.3, 0.72)),
                    colours.shaded(self.paper, 0.5),
                    colours.red(rng),
                    colours.dark(rng),
                )
            )
        else:
            self._ink = rng.choice((colours.white, colours.pale, colours.wood))(rng)
        self._width = rng.choice((1, 1, 2, 2, 2, 3, 3, 4))
        right, bottom = self.centre(8 + MARGIN, 9 + MARGIN)
        self.image = _textured((round(right), round(bottom)), self.paper, rng)
        self._pen = ImageDraw.Draw(self.image)
        self.rim = rng.triangular(0.45, 1.3, 0.6)
        self._surroundings()
        if rng.random() < 0.15:
            self._grid(colours.shaded(self.paper, 1.3), shift=self._width)
        self._grid(self._ink)
        self._lettering()

    def centre(self, column: float, row: float) -> tuple[float, float]:
        row += self._river * min(max(row - 4, 0), 1)
        return (MARGIN + column) * CELL, MARGIN * CELL + row * self._height

    def _box(self, beyond: float) -> tuple[float, float, float, float]:
        return (*self.centre(-beyond, -beyond), *self.centre(8 + beyond, 9 + beyond))

    def _surroundings(self) -> None:
        rng = self._rng
        if rng.random() < 0.7:
            around = rng.choice((colours.anything, colours.white, colours.black))(rng)
            self._pen.rectangle(self._box(self.rim + 2), outline=around, width=2 * CELL)
        if rng.random() < 0.3:
            edge = colours.shaded(self.paper, rng.uniform(0.3, 0.8))
            self._pen.rectangle(self._box(self.rim), outline=edge, width=rng.randint(1, 14))
        if rng.random() < 0.12:
            tint = colours.shaded(self.paper, rng.uniform(0.8, 1.15))
            for column, row in product(range(8), range(9)):
                if row == 4 or (self._width % 2 and (column + row) % 2):
                    corners = (self.centre(column, row), self.centre(column + 1, row + 1))
                    self._pen.rectangle(corners, tint)

    def _grid(self, ink: Colour, shift: int = 0) -> None:
        rng = self._rng

        def line(*points: tuple[float, float], width: int = self._width) -> None:
            places = [self.centre(*point) for point in points]
            self._pen.line([(x + shift, y + shift) for x, y in places], ink, width)

        for row in range(10):
            line((0, row), (8, row))
        crosses_river = rng.random() < 0.05
        for column in range(9):
            is_whole = column in (0, 8) or crosses_river
            for top, bottom in ((0, 9),) if is_whole else ((0, 4), (5, 9)):
                line((column, top), (column, bottom))
        for top, left in product((0, 7), (3, 5)):
            line((left, top), (8 - left, top + 2))
        if rng.random() < 0.65:
            beyond = rng.choice((0, rng.uniform(0.06, 0.25), rng.uniform(0.06, 0.25)))
            self._pen.rectangle(self._box(beyond + 0.02), outline=ink, width=rng.randint(1, 6))
        gap, arm = rng.uniform(0.05, 0.12), rng.uniform(0.17, 0.32)
        style = rng.choices(("corners", "dots", "crosses", ""), (65, 6, 6, 23))[0]
        for (column, row), x, y in product(_STARS, (-1, 1), (-1, 1)):
            near = (column + x * gap, row + y * gap)
            far = (column + x * arm, row + y * arm)
            if style == "corners" and 0 <= column + x <= 8:
                line((far[0], near[1]), near, (near[0], far[1]))
            elif style == "crosses":
                line((column, row), far)
            elif style == "dots":
                self._pen.circle(self.centre(column, row), gap * CELL, ink)

    def _lettering(self) -> None:
        rng = self._rng
        size = self._rng.randint(36, 74)
        ink = rng.choice((self._ink, colours.shaded(self.paper, 0.65)))
        for column, text in ((rng.uniform(1, 2), "楚河"), (rng.uniform(5, 6.3), "汉漢界")):
            if rng.random() < 0.75:
                write(self.image, text, self.centre(column, 4.5), size, ink, self._face)
        beyond = rng.uniform(0.4, 1)
        size = rng.randint(16, 36)
        places: list[tuple[float, float]] = [*product(range(9), (-beyond, 9 + beyond))] * (
            rng.random() < 0.6
        )
        places += [*product((-beyond, 8 + beyond), range(10))] * (rng.random() < 0.25)
        for place in places:
            write(
                self.image, rng.choice(OTHER_TEXT[5:32]), self.centre(*place), size, ink, self._face
            )
        for _ in range(rng.randint(0, 4)):
            at = self.centre(rng.uniform(-2, 6), rng.choice((-1.2, 10.2)))
            text = "".join(rng.choices(OTHER_TEXT, k=rng.randint(2, 9)))
            write(self.image, text, at, rng.randint(20, 50), colours.anything(rng), self._face)
