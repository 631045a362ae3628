"""Finds the xiangqi boards in a picture: the lines suggest grids, and the network tests them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from PIL import Image

from webapp.vision.grid import GridLines, searches
from webapp.vision.network import NOT_A_POINT, Guesses, classify, cut_patch
from webapp.vision.placement import Placement, place

MOST_BOARDS = 12
RIM = 0.7  # In cells.
_GRIDS_TRIED = 4  # For each board.
_MOST_HIDDEN = 7  # Points that may be covered. A grid that is off by a line has at least 9.
_SMALLEST_CELL = 48  # Larger cells are reduced towards this many pixels.
_PEER_SHARE = 0.7  # A further board's lines score at least this share of the first's.
_CORNERS = [4, 5, -6, -5]  # A patch's pixels that lie within its square, but outside a piece.
_ZOOMS = (1.12, 1.25, 1.4)
_PIECE_KINDS = slice(1, NOT_A_POINT)
_OUTER_FILES = [*range(0, 90, 9), *range(8, 90, 9)]


class FoundBoard(NamedTuple):
    placement: Placement
    crop: Image.Image


class _Candidate(NamedTuple):
    grid: GridLines
    crop: Image.Image
    centres: np.ndarray  # Of its points in the crop, along the rows from the top left.
    guesses: Guesses
    hidden: float  # The expected number of its points that are no board's.


def find_boards(image: Image.Image) -> list[FoundBoard]:
    """In reading order."""
    for grids in searches(image):
        if trials := list(_boards_among(image, grids)):
            height = 10 * trials[0].grid.cell
            top = min(trial.grid.rows[0] for trial in trials)
            trials.sort(key=lambda t: (round((t.grid.rows[0] - top) / height), t.grid.columns[0]))
            return [FoundBoard(place(_closer_guesses(trial)), trial.crop) for trial in trials]
    return []


def _boards_among(image: Image.Image, grids: list[GridLines]) -> Iterator[_Candidate]:
    for _ in range(MOST_BOARDS):
        if not (best := _best_trial(image, grids[:_GRIDS_TRIED])):
            return
        yield best
        least = _PEER_SHARE * best.grid.score
        grids = [grid for grid in grids if grid.score > least and not grid.overlaps(best.grid)]


def _best_trial(image: Image.Image, grids: list[GridLines]) -> _Candidate | None:
    trials = []
    for trial in filter(None, (_try(image, grid) for grid in grids)):
        trials.append(trial)
        if trial.hidden < 1.5:
            break
    sound = [trial for trial in trials if trial.hidden < _MOST_HIDDEN and _has_pieces(trial)]
    return min(sound, key=lambda trial: trial.hidden, default=None)


def _has_pieces(trial: _Candidate) -> bool:
    """Squared paper and go boards have points too."""
    return bool((np.exp(trial.guesses.kinds[:, 1:NOT_A_POINT]).max(1) > 0.9).sum() >= 2)


def _try(image: Image.Image, grid: GridLines) -> _Candidate | None:
    factor = max(int(grid.cell // _SMALLEST_CELL), 1)
    crop = _upright_crop(image, grid, factor)
    rim = RIM * grid.cell
    across, down = ((lines - lines[0] + rim) / factor for lines in (grid.columns, grid.rows))
    centres = np.array([(x, y) for y in down for x in across])
    patches = np.array([cut_patch(crop, x, y, grid.cell / factor) for x, y in centres])
    if grid.is_chequered:
        hidden = _squares_out_of_pattern(patches)
        return (
            _Candidate(grid, crop, centres, _on_squares(patches), hidden)
            if hidden < _MOST_HIDDEN
            else None
        )
    # Most grids are no board, and their outer files show it for a fifth of the work.
    if _hidden(classify(patches[_OUTER_FILES])) >= _MOST_HIDDEN:
        return None
    guesses = classify(patches)
    return _Candidate(grid, crop, centres, guesses, _hidden(guesses))


def _closer_guesses(trial: _Candidate) -> Guesses:
    """Some sets have small characters. The pieces are read again at the zooms that are clearest."""
    kinds = trial.guesses.kinds.copy()
    is_piece = np.logaddexp.reduce(kinds[:, _PIECE_KINDS], 1, keepdims=True)
    held = np.flatnonzero(is_piece > np.log(0.3))
    cell = trial.centres[1, 0] - trial.centres[0, 0]
    views = [kinds[held, _PIECE_KINDS] - is_piece[held]]
    for zoom in _ZOOMS:
        patches = [cut_patch(trial.crop, x, y, cell / zoom) for x, y in trial.centres[held]]
        views.append(classify(np.array(patches)).kinds[:, _PIECE_KINDS])
    views.sort(key=lambda view: -view.max(1).sum())
    mean = np.mean(views[:2], 0)
    kinds[held, _PIECE_KINDS] = is_piece[held] + mean - np.logaddexp.reduce(mean, 1, keepdims=True)
    return trial.guesses._replace(kinds=kinds)


def _hidden(guesses: Guesses) -> float:
    return float(np.exp(guesses.kinds[:, NOT_A_POINT]).sum())


def _on_squares(patches: np.ndarray) -> Guesses:
    """An empty square has no crossing lines, so the network takes it for no point at all."""
    guesses = classify(patches)
    kinds = guesses.kinds
    kinds[:, 0] = np.logaddexp(kinds[:, 0], kinds[:, NOT_A_POINT])
    kinds[:, NOT_A_POINT] = -np.inf
    return guesses


def _squares_out_of_pattern(patches: np.ndarray) -> int:
    corners = patches[:, _CORNERS][:, :, _CORNERS].mean(-1)
    shades = np.median(corners, (1, 2))
    is_odd = np.arange(90) % 2 == 1
    odd, even = np.median(shades[is_odd]), np.median(shades[~is_odd])
    return int((abs(shades - np.where(is_odd, odd, even)) >= 0.45 * abs(odd - even)).sum())


def _upright_crop(image: Image.Image, grid: GridLines, factor: int) -> Image.Image:
    rim = RIM * grid.cell
    left, top = grid.columns[0] - rim, grid.rows[0] - rim
    width, height = (int((np.ptp(at) + 2 * rim) / factor) for at in (grid.columns, grid.rows))
    cos = math.cos(math.radians(grid.angle))
    sin = math.sin(math.radians(grid.angle))
    x = (image.width / 2 + left * cos - top * sin) / factor
    y = (image.height / 2 + left * sin + top * cos) / factor
    return image.reduce(factor).transform(
        (width, height),
        Image.Transform.AFFINE,
        (cos, -sin, x, sin, cos, y),
        Image.Resampling.BILINEAR,
        fillcolor=(128, 128, 128),
    )
