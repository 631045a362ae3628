"""A set of pieces in a random look."""

from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tools.pictures import colours
from tools.pictures.colours import Colour, SideColours
from tools.pictures.glyphs import Face, bent, character_for, weighted

CELL = 64
TILE = 88  # A piece with its shadow.
_Y, _X = (np.mgrid[:TILE, :TILE].astype(np.float32) - (TILE - 1) / 2) / CELL


def _lay(tile: Image.Image, colour: Colour | Image.Image, cover: np.ndarray) -> None:
    layer = colour if isinstance(colour, Image.Image) else Image.new("RGB", tile.size, colour)
    layer.putalpha(Image.fromarray((np.clip(cover, 0, 1) * 255).astype(np.uint8)))
    tile.alpha_composite(layer)


def _inside(radius: float, x: float = 0, y: float = 0, softness: float = 1) -> np.ndarray:
    cover: np.ndarray = (radius - np.hypot(_X - x, _Y - y)) * CELL / softness + 0.5
    return np.asarray(cover.clip(0, 1))


class PieceSet:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.colours = colours.set_colours(rng)
        self._radius = rng.triangular(0.35, 0.52, 0.46)
        self._glyph_size = self._radius * CELL * rng.triangular(1.35, 2.25, 1.75)
        self._width = rng.triangular(0.85, 1.5, 1)
        self._boldness = rng.triangular(-0.25, 0.95, 0.3)
        self._pen = rng.uniform(0.8, 2.6), rng.uniform(0.8, 2.6)
        self._relief = rng.choice((0, 0, 0, -1, 1))
        self._outline = (
            rng.choice((colours.white, colours.black))(rng) if rng.random() < 0.08 else None
        )
        self._opacity = rng.uniform(0.6, 0.95) if rng.random() < 0.08 else 1
        lift = rng.choice((0, 0, 4))
        self.offset = rng.gauss(0, 1), rng.gauss(0, 1) - rng.uniform(0, lift)
        turn = rng.choices((0, 180, 90), (72, 26, 2))[0]
        self._turns = rng.choice(((0, turn), (turn, 0))) if turn != 90 else (90, -90)
        shape = rng.random()
        self._discs = [self._disc(side, Random(shape)) for side in self.colours]

    def _disc(self, side: SideColours, rng: Random) -> Image.Image:
        tile = Image.new("RGBA", (TILE, TILE))
        radius = self._radius
        is_flat = rng.random() < 0.4
        if rng.random() < (0.25 if is_flat else 0.85):
            shadow = _inside(
                radius, rng.uniform(-0.04, 0.08), rng.uniform(0, 0.11), rng.uniform(1, 9)
            )
            _lay(tile, (0, 0, 0), shadow * rng.uniform(0.2, 0.8))
        if not is_flat and rng.random() < 0.5:
            edge = colours.shaded(side.disc, rng.uniform(0.45, 0.85))
            _lay(tile, edge, _inside(radius, rng.uniform(-0.02, 0.03), rng.uniform(0.02, 0.09)))
        light = np.ones_like(_X)
        if not is_flat:
            light -= rng.uniform(0, 0.5) * (np.hypot(_X, _Y) / radius) ** rng.uniform(2, 8) % 2
            light -= rng.uniform(-0.1, 0.3) * _X + rng.uniform(0, 0.5) * _Y
            light += rng.uniform(0, 0.05) * np.sin(
                rng.uniform(0, 70) * _X + rng.uniform(0, 70) * _Y
            )
        face = np.clip(light[..., None] * side.disc, 0, 255).astype(np.uint8)
        _lay(tile, Image.fromarray(face), _inside(radius) * self._opacity)
        for at, chance in (
            (1, 0.6),
            (rng.uniform(0.78, 0.92), 0.6),
            (rng.uniform(0.75, 0.96), 0.12),
        ):
            darker = colours.shaded(side.disc, rng.uniform(0.3, 0.8))
            ink = rng.choice(
                (
                    side.ink,
                    side.ink,
                    side.ink,
                    darker,
                    darker,
                    colours.black(rng),
                    colours.wood(rng),
                )
            )
            ring = _inside(radius * at) - _inside(radius * at - rng.triangular(0.01, 0.07, 0.02))
            if rng.random() < chance:
                _lay(tile, ink, ring)
        if not is_flat and rng.random() < 0.35:
            gleam = _inside(rng.uniform(0.08, 0.22), rng.uniform(-0.2, 0.05), -0.2, 12)
            _lay(tile, (255, 255, 255), gleam * rng.uniform(0.2, 0.6))
        return tile

    def blank(self, is_black: bool) -> Image.Image:
        return self._discs[is_black].copy()

    def piece(self, letter: str, face: Face, bend: float) -> Image.Image:
        rng = self._rng
        is_black = letter.islower()
        glyph = bent(face[character_for(letter, face, rng)], bend, rng)
        glyph = weighted(glyph, self._boldness, self._pen)
        size = self._glyph_size * rng.uniform(0.94, 1.04)
        stretch = (self._width * rng.uniform(0.93, 1.07)) ** 0.5
        glyph = glyph.resize(
            (round(size * stretch), round(size / stretch)), Image.Resampling.BILINEAR
        )
        mask = Image.new("L", (TILE, TILE))
        corner = (round((TILE - length) / 2 + rng.gauss(0, 0.8)) for length in glyph.size)
        mask.paste(glyph, (next(corner), next(corner)))
        mask = mask.rotate(self._turns[is_black] + rng.gauss(0, 2.5), Image.Resampling.BILINEAR)
        tile = self.blank(is_black)
        pen = ImageDraw.Draw(tile)
        if self._outline:
            pen.bitmap((0, 0), mask.filter(ImageFilter.MaxFilter(3)), self._outline)
        if step := self._relief:
            pen.bitmap((0, 0), ImageChops.offset(mask, step, step), (255, 250, 235))
            pen.bitmap((0, 0), ImageChops.offset(mask, 0, -step), (60, 40, 20))
        pen.bitmap((0, 0), mask, self.colours[is_black].ink)
        return tile
