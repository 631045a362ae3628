"""Reads a board of stones. A stone's body, or its outline, differs from the board all round."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from webapp.vision.boards import RIM
from webapp.vision.lattice import Lattice, find_lattice

_SMALLEST = 13  # A xiangqi board with its frame can pass for 11×11.
_GO_SIZES = (13, 19)
_FEWEST_IN_GO = 10
_CELL = 50  # Pixels, in the crop.
# Angles that miss the lines, and radii in cells: those of the body lie outside a move's number.
_ANGLES = np.radians(np.add.outer([0, 90, 180, 270], [28, 39, 51, 62])).ravel()
_RADII = np.arange(0, 0.53, 0.02)
_BODY, _OUTLINE = slice(12, 18), slice(17, None)
_OUTLINE_IN_A_SQUARE = slice(15, 23)
_LEAST_CONTRAST, _NOISE_MARGIN = 13, 4.5
_DOUBTFUL = 0.75, 1.3  # Of the threshold.
_MOST_COLOUR = 85  # How far a stone's channels may lie apart. A marker may be of any colour.
_LEAST_GAP = 45  # In grey levels, between the lightest black stone and the darkest white one.


class Stones(NamedTuple):
    rows: list[str]
    unsure: list[tuple[int, int]]
    crop: Image.Image
    clear: int  # How many stones are beyond doubt.


def find_stones(image: Image.Image) -> Stones | None:
    """They stand on the points, or in the squares. None if there is no board, or no stone."""
    if not (lattice := find_lattice(image)):
        return None
    squares = Lattice(*((lines[1:] + lines[:-1]) / 2 for lines in lattice))
    readings = _read(image, lattice, in_squares=False), _read(image, squares, in_squares=True)
    best = max(readings, key=lambda each: each.clear - len(each.unsure) / 4)
    ring = best.rows[0] + best.rows[-1] + "".join(row[0] + row[-1] for row in best.rows)
    if best is readings[0] and len(best.rows) in (17, 21) and not ring.strip("."):
        # The lines of a usual board run on to its frame.
        best = _read(image, Lattice(*(lines[1:-1] for lines in lattice)), in_squares=False)
    return best if best.clear and len(best.rows) >= _SMALLEST else None


def looks_like_go(rows: list[str]) -> bool:
    """On a board of Go's sizes, stones that lie in many groups. Five in a row grows one."""
    left = {(r, c) for r, row in enumerate(rows) for c, held in enumerate(row) if held != "."}
    count = len(left)
    largest = 0
    while left:
        group = [left.pop()]
        for row, column in group:
            touching = left & {*product(range(row - 1, row + 2), range(column - 1, column + 2))}
            group += touching
            left -= touching
        largest = max(largest, len(group))
    return len(rows) in _GO_SIZES and count >= _FEWEST_IN_GO and 3 * largest < count


def _crop(image: Image.Image, lattice: Lattice) -> Image.Image:
    (left, right), (top, bottom) = (
        (lines[0] - RIM * (lines[1] - lines[0]), lines[-1] + RIM * (lines[1] - lines[0]))
        for lines in lattice
    )
    side = round(_CELL * (len(lattice.rows) - 1 + 2 * RIM))
    outer = [int(np.floor(left)), int(np.floor(top)), int(right) + 1, int(bottom) + 1]
    box = left - outer[0], top - outer[1], right - outer[0], bottom - outer[1]
    padded = image.crop((outer[0], outer[1], outer[2], outer[3]))
    return padded.resize((side, side), Image.Resampling.BILINEAR, box)


def _read(image: Image.Image, lattice: Lattice, *, in_squares: bool) -> Stones:
    crop = _crop(image, lattice)
    size = len(lattice.rows)
    pixels = np.asarray(crop, np.float32)
    rings = _rings(pixels, size, in_squares=in_squares)
    body = np.median(rings[:, :, _BODY], (2, 3))
    board = np.median(body, (0, 1)) if in_squares else _between_stones(pixels, size)
    differences = abs(rings - board[..., None, None, :]).max(-1)
    # An outline may be a little off centre, so each angle has the most of some radii.
    outlines = differences[:, :, _OUTLINE_IN_A_SQUARE if in_squares else _OUTLINE].max(2)
    filled = np.quantile(np.median(differences[:, :, _BODY], 2), 0.25, -1)
    contrast = np.maximum(filled, np.quantile(outlines, 0.2, -1) / 1.5)
    contrast /= max(_LEAST_CONTRAST, _NOISE_MARGIN * np.quantile(contrast, 0.2))
    is_coloured = (np.ptp(body, axis=-1) > _MOST_COLOUR) & (contrast > 1)
    is_stone = (contrast > 1) & ~is_coloured
    shades = body.mean(-1)
    divide = _between_colours(shades[is_stone])
    is_unsure = (contrast > _DOUBTFUL[0]) & (contrast < _DOUBTFUL[1]) | is_coloured
    is_unsure |= is_stone & (abs(shades - divide) < _LEAST_GAP / 3)
    if in_squares:  # A cross, say, is a mark but no stone.
        is_unsure |= ~is_stone & (differences[:, :, :3].mean((2, 3)) > 3 * _LEAST_CONTRAST)
    marks = np.where(is_stone, np.where(shades < divide, "X", "O"), ".")
    unsure = [(int(row), int(column)) for row, column in np.argwhere(is_unsure)]
    return Stones([*map("".join, marks)], unsure, crop, int((is_stone & ~is_unsure).sum()))


def _rings(pixels: np.ndarray, size: int, *, in_squares: bool) -> np.ndarray:
    """By row, column, radius and angle. At an edge, the angles outwards are mirrored inwards."""
    centres = _CELL * (RIM + np.arange(size))

    def places(shifts: np.ndarray) -> np.ndarray:
        each = np.repeat(_CELL * np.outer(_RADII, shifts)[None], size, 0)
        if not in_squares:
            each[0], each[-1] = abs(each[0]), -abs(each[-1])
        whole: np.ndarray = (centres[:, None, None] + each).astype(int)
        return whole

    rings: np.ndarray = pixels[places(np.sin(_ANGLES))[:, None], places(np.cos(_ANGLES))[None]]
    return rings


def _between_stones(pixels: np.ndarray, size: int) -> np.ndarray:
    """The board's colour at each point, from the middles of the squares near it."""
    middles = (_CELL * (RIM + 0.5 + np.arange(size - 1))).astype(int)
    patches = np.add.outer(middles, np.arange(-3, 4))
    colours = np.median(pixels[patches[:, None, :, None], patches[None, :, None, :]], (2, 3))
    padded = np.pad(colours, ((2, 2), (2, 2), (0, 0)), "symmetric")
    board: np.ndarray = np.median(sliding_window_view(padded, (4, 4), (0, 1)), (3, 4))
    return board


def _between_colours(shades: np.ndarray) -> float:
    """The middle of the widest gap among the stones' shades, or else of the scale."""
    ordered = np.sort(shades)
    gaps = np.diff(ordered)
    # Weighted, so that one odd stone does not make a colour of its own.
    fewer = np.minimum(np.arange(1, len(ordered)), np.arange(len(gaps), 0, -1))
    if not (len(gaps) and gaps.max() >= _LEAST_GAP):
        return 128
    best = (gaps * np.sqrt(fewer)).argmax()
    return float(ordered[best] + gaps[best] / 2)
