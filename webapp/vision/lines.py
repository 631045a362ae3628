"""Where a picture has thin straight lines or straight edges, and how far they lean."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageFilter, ImageOps

_HALF_STRENGTH = 20  # The contrast, in grey levels, of a line of strength one half.
_ANGLES = np.linspace(-7.5, 7.5, 101)
MOST_SLOPE = float(np.tan(np.radians(_ANGLES[-1])))
_MOST_POINTS = 15_000


class Lines(NamedTuple):
    """Strengths from 0 to 1. `vertical` is transposed, so that in both a line runs along a row."""

    horizontal: np.ndarray
    vertical: np.ndarray

    def turned(self, angle: float) -> "Lines":
        """Anticlockwise about the middle, with room made for the corners."""
        horizontal, vertical = (
            Image.fromarray(each).rotate(by, Image.Resampling.BILINEAR, expand=True)
            for each, by in zip(self, (angle, -angle), strict=True)
        )
        return Lines(np.asarray(horizontal), np.asarray(vertical))


def find_lines(grey: Image.Image) -> Lines:
    return Lines(_ridges(grey), _ridges(grey.transpose(Image.Transpose.TRANSPOSE)))


def find_edges(grey: Image.Image) -> Lines:
    framed = ImageOps.expand(grey, 8)  # A board may end where the picture does.
    return Lines(_steps(framed), _steps(framed.transpose(Image.Transpose.TRANSPOSE)))


def _ridges(grey: Image.Image) -> np.ndarray:
    """A line is darker, or lighter, than what lies on both sides of it."""
    smooth = np.asarray(grey.filter(ImageFilter.BoxBlur((2, 0))), np.int16)
    padded = np.pad(smooth, ((4, 4), (0, 0)), "edge")
    contrast = np.zeros_like(smooth)
    for reach in (2, 4):
        above, below = (padded[start : start + len(smooth)] for start in (4 - reach, 4 + reach))
        np.maximum(contrast, np.minimum(above, below) - smooth, out=contrast)
        np.maximum(contrast, smooth - np.maximum(above, below), out=contrast)
    return _strength(contrast)


def _steps(grey: Image.Image) -> np.ndarray:
    smooth = np.asarray(grey.filter(ImageFilter.BoxBlur((2, 0))), np.int16)
    return _strength(abs(np.roll(smooth, 1, 0) - np.roll(smooth, -1, 0)))


def _strength(contrast: np.ndarray) -> np.ndarray:
    lasting = np.minimum(np.roll(contrast, 3, 1), np.roll(contrast, -3, 1))
    strength: np.ndarray = np.minimum(contrast, lasting).astype(np.float32)
    strength /= strength + _HALF_STRENGTH
    return strength


def likely_angles(lines: Lines) -> list[float]:
    """The two turns that best level the lines. The board may lean in a frame that does not."""
    sharpness = _sharpness(lines.horizontal, _ANGLES) + _sharpness(lines.vertical, -_ANGLES)
    best = _ANGLES[sharpness.argmax()]
    second = _ANGLES[np.where(abs(_ANGLES - best) > 0.8, sharpness, -1).argmax()]
    return [round(float(angle), 2) for angle in (best, second)]


def _sharpness(strength: np.ndarray, angles: np.ndarray) -> np.ndarray:
    rows, columns = np.nonzero(strength > 0.3)
    rng = np.random.default_rng(0)
    kept = rng.permutation(len(rows))[:_MOST_POINTS]
    # Whole-numbered rows would favour the angle 0.
    rows = rows[kept] + rng.random(len(kept)) + strength.shape[1]
    columns = columns[kept]
    heights = (rows - columns * slope for slope in np.tan(np.radians(angles)))
    return np.array([np.square(np.diff(np.bincount(y.astype(int)))).sum() for y in heights])
