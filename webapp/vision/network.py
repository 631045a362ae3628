"""A small convolutional network that says what stands on a point. `tools.pictures` trains it."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

WEIGHTS = Path(__file__).with_name("weights.npz")
PATCH = 40  # Pixels.
_PATCH_CELLS = 1.12
# Each convolution's channels, kernel and stride.
CONVOLUTIONS = ((24, 5, 2), (48, 3, 2), (48, 3, 1), (80, 3, 2), (80, 3, 1), (112, 3, 2))
HIDDEN = 128
NOT_A_POINT = 8  # The classes before it are an empty point and the seven kinds of piece.
CLASSES = 9
LOOK_SIZE = 6
SAME_SIDE_DISTANCE = 4.0


class Guesses(NamedTuple):
    """A row for each patch."""

    kinds: np.ndarray  # The log-probability of each class.
    redness: np.ndarray  # The log-odds that a piece is Red's.
    looks: np.ndarray  # Vectors whose squared distance is under SAME_SIDE_DISTANCE within a side.


def cut_patch(image: Image.Image, x: float, y: float, cell: float) -> np.ndarray:
    half = cell * _PATCH_CELLS / 2
    box = (x - half, y - half, x + half, y + half)
    return np.asarray(image.resize((PATCH, PATCH), Image.Resampling.BILINEAR, box))


def normalised(patches: np.ndarray) -> np.ndarray:
    """Brightness and contrast are evened out. Hue is kept, as it tells the sides apart."""
    values = patches.astype(np.float32)
    values -= values.mean(axis=(1, 2, 3), keepdims=True)
    values /= np.sqrt(np.square(values).mean(axis=(1, 2, 3), keepdims=True)) + 12
    return values


@cache
def _layers() -> list[tuple[np.ndarray, np.ndarray]]:
    with np.load(WEIGHTS) as stored:
        arrays = [stored[name].astype(np.float32) for name in stored.files]
    return list(zip(arrays[::2], arrays[1::2], strict=True))


def _windows(values: np.ndarray, kernel: int, stride: int) -> np.ndarray:
    """Each pixel's neighbourhood as one vector, so that a convolution is a matrix product."""
    pad = (kernel // 2, kernel // 2)
    padded = np.pad(values, ((0, 0), pad, pad, (0, 0)))
    views = sliding_window_view(padded, (kernel, kernel), (1, 2))[:, ::stride, ::stride]
    return views.transpose(0, 1, 2, 4, 5, 3).reshape(*views.shape[:3], -1)


def classify(patches: np.ndarray) -> Guesses:
    *convolutions, hidden, last = _layers()
    values = normalised(patches)
    for (weight, bias), (_, kernel, stride) in zip(convolutions, CONVOLUTIONS, strict=True):
        values = np.maximum(np.tensordot(_windows(values, kernel, stride), weight, 1) + bias, 0)
    values = np.maximum(values.reshape(len(values), -1) @ hidden[0] + hidden[1], 0)
    outputs = values @ last[0] + last[1]
    kinds = outputs[:, :CLASSES] - np.logaddexp.reduce(outputs[:, :CLASSES], 1, keepdims=True)
    return Guesses(kinds, outputs[:, CLASSES], outputs[:, CLASSES + 1 :])
