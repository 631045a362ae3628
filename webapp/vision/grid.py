"""Finds nine files and ten ranks of evenly spaced lines, at any size and a few degrees askew."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from webapp.vision.lines import (
    MOST_SLOPE,
    Lines,
    find_edges,
    find_lines,
    likely_angles,
)

# The picture's shorter side is scaled to each of these in turn, until a board's cells fit.
_WORKING_SIDES = (560, 1150, 2300)
_MOST_WORKING_PIXELS = 7_000_000
_SPACINGS = np.geomspace(16, 72, 48 * 9).reshape(48, 9)  # In bands of about 3%.
_RIVER_EXCESS = np.linspace(0, 0.45, 16)  # In cells. Some boards have a wider river.
_BEST_IN_A_BAND = 6
_ROW_OFFSETS = np.array([0, -0.5, -0.3, 0.3, 0.5])  # In cells: a line, and four rows beside it.
_ROW_WEIGHTS = np.array([1, -0.25, -0.25, -0.25, -0.25], np.float32)
_MOST_STRETCH = 1.22
_LEAST_SCORE = 0.12
_MOST_GRIDS = 60


class GridLines(NamedTuple):
    """Pixels are counted from the picture's middle, once it is turned by `angle`."""

    angle: float
    columns: np.ndarray
    rows: np.ndarray
    score: float
    is_chequered: bool  # Then `columns` and `rows` run through the middles of the squares.

    @property
    def cell(self) -> float:
        return float(self.columns[1] - self.columns[0] + self.rows[1] - self.rows[0]) / 2

    def overlaps(self, other: "GridLines") -> bool:
        pairs = ((self.columns, other.columns), (self.rows, other.rows))
        return all(ours[0] < theirs[-1] and theirs[0] < ours[-1] for ours, theirs in pairs)


def searches(image: Image.Image) -> Iterator[list[GridLines]]:
    """The grids of each search, the best first. The cheapest and likeliest searches come first."""
    # Turning adds corners, which are most of the area if the picture is long and thin.
    area = image.width * image.height + MOST_SLOPE * (image.width**2 + image.height**2)
    grey = image.convert("L")
    largest = (_MOST_WORKING_PIXELS / area) ** 0.5
    for scale in sorted({min(side / min(image.size), largest, 1) for side in _WORKING_SIDES}):
        size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
        if min(size) < 9 * _SPACINGS.min():
            continue
        scaled = grey.resize(size, Image.Resampling.HAMMING)
        lines = find_lines(scaled)
        for angle in likely_angles(lines):
            yield _grids(lines, angle, scale, is_chequered=False)
        edges = find_edges(scaled)
        yield _grids(edges, likely_angles(edges)[0], scale, is_chequered=True)


def _grids(lines: Lines, angle: float, scale: float, *, is_chequered: bool) -> list[GridLines]:
    level = lines.turned(angle)
    grids = []
    y, x = (np.array(level.horizontal.shape) - 1) / 2
    for columns, rows, score in _best_grids(level, is_chequered):
        across, down = ((at[1:] + at[:-1]) / 2 if is_chequered else at for at in (columns, rows))
        grids.append(
            GridLines(angle, (across - x) / scale, (down - y) / scale, score, is_chequered)
        )
    return grids


def _best_grids(lines: Lines, is_chequered: bool) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """Squares have one edge more, each way, than a board has lines."""
    files = _combs(lines.vertical, (5, 4 + is_chequered), _RIVER_EXCESS[:1])
    ranks = _combs(
        lines.horizontal, (5, 5 + is_chequered), _RIVER_EXCESS[: 1 if is_chequered else None]
    )
    stretch = (ranks[None, :, 1] - ranks[None, :, 0]) / (files[:, None, 1] - files[:, None, 0])
    file_choice, rank_choice = np.nonzero(abs(np.log(stretch)) < np.log(_MOST_STRETCH))
    columns = files[file_choice]
    rows = ranks[rank_choice]
    scores = _agreement(lines.horizontal, ranks, rank_choice, columns)
    scores += _agreement(lines.vertical, files, file_choice, rows)
    scores /= 2
    ends = np.hstack([columns[:, [0, -1]], rows[:, [0, -1]]])
    for _ in range(_MOST_GRIDS):
        if not len(scores) or scores[best := scores.argmax()] < _LEAST_SCORE:
            return
        yield columns[best], rows[best], float(scores[best])
        cell = columns[best, 1] - columns[best, 0]
        scores[abs(ends - ends[best]).max(1) < cell / 2] = 0


def _combs(strength: np.ndarray, halves: tuple[int, int], excesses: np.ndarray) -> np.ndarray:
    """Sets of evenly spaced rows that hold much line, a few of each spacing."""
    totals = strength.sum(1)
    length = len(strength)
    peaks = np.convolve(totals, [0.25, 0.5, 0.25], "same") - np.convolve(
        totals, np.ones(13) / 13, "same"
    )
    # The root keeps one long line of the surroundings from outweighing several of the board's.
    peaks = np.sqrt(peaks.clip(0)).astype(np.float32)
    beyond = np.full(int(11 * _SPACINGS.max()), -np.inf, np.float32)
    shifted = sliding_window_view(np.concatenate([peaks, beyond]), length)
    found = []
    near = np.arange(halves[0])
    count = sum(halves)
    steps = np.arange(count) + np.outer(excesses, np.arange(count) >= len(near))
    for band in _SPACINGS:
        offsets = (steps[:, None] * band[:, None]).reshape(-1, count)
        scores = shifted[offsets.round().astype(int)].sum(1)
        scores[len(band) :] *= 0.94  # An ordinary river is likelier.
        best = scores.max(0)
        for _ in range(_BEST_IN_A_BAND):
            if best[start := best.argmax()] > 0:
                found.append(start + offsets[scores[:, start].argmax()])
                best[max(start - 6, 0) : start + 7] = 0
    return np.array(found).reshape(-1, count)


def _agreement(
    strength: np.ndarray, combs: np.ndarray, choice: np.ndarray, crossing: np.ndarray
) -> np.ndarray:
    """How well each chosen comb is drawn between its outer crossing lines, and only there."""
    running = _running_contrast(strength, combs)
    cell = (combs[:, 1] - combs[:, 0])[choice]

    def drawn(start: np.ndarray, end: np.ndarray) -> np.ndarray:
        x0, x1 = (x.round().astype(int).clip(0, strength.shape[1] - 1) for x in (start, end))
        sums = (running[choice, :, x1] - running[choice, :, x0]).clip(0)
        strengths: np.ndarray = np.sqrt(sums).mean(1) / np.sqrt(end - start)
        return strengths

    first, last = crossing[:, 0], crossing[:, -1]
    overrun = drawn(first - 0.9 * cell, first - 0.4 * cell) + drawn(
        last + 0.4 * cell, last + 0.9 * cell
    )
    scores: np.ndarray = drawn(first, last) - 0.2 * overrun
    return scores


def _running_contrast(strength: np.ndarray, combs: np.ndarray) -> np.ndarray:
    """Along each line of each comb, the running sum of its strength less that of rows beside it."""
    thick = np.maximum(strength, np.maximum(np.roll(strength, 1, 0), np.roll(strength, -1, 0)))
    running = thick.cumsum(1)
    contrast = np.empty((*combs.shape, strength.shape[1]), np.float32)
    cells = combs[:, 1] - combs[:, 0]
    rows = (combs[..., None] + cells[:, None, None] * _ROW_OFFSETS).round().astype(int)
    for index, each in enumerate(rows.clip(0, len(running) - 1)):
        contrast[index] = _ROW_WEIGHTS @ running[each]
    return contrast
