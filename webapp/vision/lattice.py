"""Finds an upright, square grid of 11 to 21 lines each way, as a board of stones has."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from webapp.vision.lines import Lines, find_lines

FEWEST_LINES, MOST_LINES = 11, 21
_WORKING_SIDE, _MOST_WORKING_PIXELS = 1100, 3_000_000
_SPACINGS = np.geomspace(13, 100, 700)  # In pixels.
_SPACINGS_TRIED, _MOST_STRETCH = 3, 20  # The latter in steps of those: 6%.
_MISSING = 0.6  # A drawn segment counts 1 less this, so a frame with no lines to it is left out.
_USUAL, _FAVOUR = (13, 15, 19), 2  # In segments.
_FAINTEST = 0.1
_LEAST_DRAWN = 0.62
_HIDDEN = 0.55
_STONE_CONTRAST = 18


class Lattice(NamedTuple):
    """In the picture's pixels."""

    columns: np.ndarray
    rows: np.ndarray


def find_lattice(image: Image.Image) -> Lattice | None:
    largest = (_MOST_WORKING_PIXELS / (image.width * image.height)) ** 0.5
    scale = min(_WORKING_SIDE / min(image.size), largest, 1)
    size = round(image.width * scale), round(image.height * scale)
    if min(size) < FEWEST_LINES * _SPACINGS[0]:
        return None
    lines = find_lines(grey := image.convert("L").resize(size, Image.Resampling.HAMMING))
    found = (_best_square(grey, lines, rows, columns) for rows, columns in _lattices(*lines))
    _, rows, columns = max(found, key=lambda each: each[0], default=(0, None, None))
    if rows is None or columns is None:
        return None
    return Lattice((columns + 0.5) / scale, (rows + 0.5) / scale)


def _peaks(strength: np.ndarray) -> np.ndarray:
    """The root keeps one long line of the surroundings from outweighing several of the board's."""
    totals = np.convolve(strength.sum(1), [0.25, 0.5, 0.25], "same")
    peaks: np.ndarray = np.sqrt((totals - np.convolve(totals, np.ones(11) / 11, "same")).clip(0))
    return peaks


def _combs(peaks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each spacing: how much line the best few evenly spaced rows hold, and their first."""
    beyond = np.zeros(int(FEWEST_LINES * _SPACINGS[-1]), np.float32)
    shifted = sliding_window_view(np.concatenate([peaks.astype(np.float32), beyond]), len(peaks))
    teeth = np.outer(_SPACINGS, np.arange(FEWEST_LINES)).round().astype(int)
    scores = np.array([shifted[each].sum(0) for each in teeth])
    return scores.max(1), scores.argmax(1)


def _lattices(across: np.ndarray, down: np.ndarray) -> Iterator[list[np.ndarray]]:
    """The likeliest rows and columns, which go on past the board."""
    peaks = [*map(_peaks, (across, down))]
    combs = [*map(_combs, peaks)]
    joint = combs[0][0] * combs[1][0]
    for _ in range(_SPACINGS_TRIED):
        if joint[best := int(joint.argmax())] <= 0:
            return
        near = slice(max(best - _MOST_STRETCH, 0), best + _MOST_STRETCH)
        joint[near] = 0
        chosen = [near.start + scores[near].argmax() for scores, _ in combs]
        yield [
            _extended(each, starts[index], _SPACINGS[index])
            for each, (_, starts), index in zip(peaks, combs, chosen, strict=True)
        ]


def _extended(peaks: np.ndarray, first: float, spacing: float) -> np.ndarray:
    """Fitted to the peaks near its rows, and then to those near the rows beyond."""
    more = MOST_LINES - FEWEST_LINES + 1
    for extra in (0, 3):
        steps = np.arange(-extra, FEWEST_LINES + extra)
        near = (first + spacing * steps).round().astype(int)[:, None] + np.arange(-2, 3)
        weights = (
            np.where((near >= 0) & (near < len(peaks)), peaks.take(near, mode="clip"), 0) ** 2
            + 1e-6
        )
        centres = (near * weights).sum(1) / weights.sum(1)
        spacing, first = np.polyfit(steps, centres, 1, w=np.sqrt(weights.sum(1)))
    rows = first + spacing * np.arange(-more, FEWEST_LINES + more)
    kept: np.ndarray = rows[(rows > -1.5) & (rows < len(peaks) + 0.5)]
    return kept


def _segments(strength: np.ndarray, lines: np.ndarray, crossing: np.ndarray) -> np.ndarray:
    """How well each line is drawn between each two that cross it, in either half of that."""
    cell = crossing[1] - crossing[0]

    def along(rows: np.ndarray) -> np.ndarray:
        near = rows.round().astype(int)[:, None] + np.arange(-1, 2)
        running = strength.take(near, 0, mode="clip").max(1).cumsum(1)
        marks = (crossing[:-1, None] + cell * np.array([0.15, 0.45, 0.55, 0.85])).round()
        ends = running.take(marks.astype(int), 1, mode="clip")
        means: np.ndarray = (ends[..., 1::2] - ends[..., ::2]) / (0.3 * cell)
        return means

    beside = np.minimum(along(lines - 0.3 * cell), along(lines + 0.3 * cell))
    drawn: np.ndarray = along(lines) - beside
    return drawn


def _covered(
    grey: Image.Image, rows: np.ndarray, columns: np.ndarray, inside: tuple[slice, slice]
) -> np.ndarray:
    """The points that differ all round from the board, which `inside` is a part of."""
    pixels = np.asarray(grey, np.int16)
    cell = rows[1] - rows[0]

    def at(down: float, right: float) -> np.ndarray:
        ys, xs = (
            (lines + cell * by).round().astype(int)
            for lines, by in ((rows, down), (columns, right))
        )
        return np.asarray(pixels.take(ys, 0, mode="clip").take(xs, 1, mode="clip"))

    board = np.median(at(0.5, 0.5)[inside])
    around = [abs(at(down, right) - board) for down in (-0.24, 0.24) for right in (-0.24, 0.24)]
    covered: np.ndarray = np.min(around, 0) > _STONE_CONTRAST
    return covered


def _drawn(halves: np.ndarray, usual: float, covered: np.ndarray) -> np.ndarray:
    """From 0 to 1 for each segment. Lettering beside a board may look like one half."""
    is_hidden = np.stack([covered[:, :-1], covered[:, 1:]], -1)
    seen = (halves / usual).clip(0, 1)
    seen = np.where(is_hidden, seen[..., ::-1], seen)
    drawn: np.ndarray = np.where(is_hidden.all(-1), _HIDDEN, (seen.min(-1) + seen.mean(-1)) / 2)
    return drawn


def _best_square(
    grey: Image.Image, lines: Lines, rows: np.ndarray, columns: np.ndarray
) -> tuple[float, np.ndarray | None, np.ndarray | None]:
    best: tuple[float, np.ndarray | None, np.ndarray | None] = 0, None, None
    if min(len(rows), len(columns)) < FEWEST_LINES:
        return best
    across = _segments(lines.horizontal, rows, columns)
    down = _segments(lines.vertical, columns, rows)
    # The smallest square that has most line shows what the board and its lines are like.
    smallest = FEWEST_LINES, FEWEST_LINES - 1
    means = [sliding_window_view(each.max(-1), smallest).mean((2, 3)) for each in (across, down)]
    least = np.minimum(means[0], means[1].T)
    if least.max() < _FAINTEST:
        return best
    top, left = np.unravel_index(least.argmax(), least.shape)
    covered = _covered(
        grey, rows, columns, np.s_[top : top + FEWEST_LINES - 1, left : left + FEWEST_LINES - 1]
    )
    flat = _drawn(across, 0.7 * least.max(), covered)
    upright = _drawn(down, 0.7 * least.max(), covered.T)
    for count in range(FEWEST_LINES, min(MOST_LINES, len(rows), len(columns)) + 1):
        shares = [
            sliding_window_view(each, (count, count - 1)).mean((2, 3)) for each in (flat, upright)
        ]
        share = (shares[0] + shares[1].T) / 2
        top, left = np.unravel_index(share.argmax(), share.shape)
        score = (share[top, left] - _MISSING) * count * (count - 1) + _FAVOUR * (count in _USUAL)
        if score > best[0] and share[top, left] > _LEAST_DRAWN:
            best = score, rows[top:][:count], columns[left:][:count]
    return best
