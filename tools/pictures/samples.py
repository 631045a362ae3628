"""Labelled patches for training. A row of each array is one board."""

from itertools import product
from pathlib import Path
from random import Random

import numpy as np

from tools.pictures.glyphs import CHARACTERS, Face
from tools.pictures.pieces import CELL
from tools.pictures.scenes import BLANK, draw_position, worn
from webapp.games.xiangqi.pieces import BY_LETTER
from webapp.vision.network import NOT_A_POINT, cut_patch

PIECES = 24  # A board's first patches show its pieces.
_EMPTY, _OUTSIDE = 8, 3
_CELLS = list(product(range(9), range(10)))
_RING = sorted(set(product(range(-1, 10), range(-1, 11))) - set(_CELLS))


def _board_samples(families: list[list[Face]], rng: Random) -> tuple[list[np.ndarray], list[int]]:
    cells = rng.sample(_CELLS, 90)
    taken = rng.choice((PIECES + 1, PIECES + 1, 36))
    placement = {cell: rng.choice(list(CHARACTERS)) for cell in cells[:taken]}
    placement[cells[PIECES]] = BLANK
    faces = [rng.choice(rng.choice(families)) for _ in range(8)]
    board = draw_position(placement, faces, rng.uniform(0, 0.11), rng)
    scale = rng.triangular(0.34, 1, 0.6)
    image = worn(board.image, scale, rng)
    if rng.random() < 0.15:  # A tight crop cuts into the outer pieces.
        rim = rng.uniform(0.3, 0.55)
        left, top = np.multiply(board.centre(-rim, -rim), scale).astype(int)
        right, bottom = np.multiply(board.centre(8 + rim, 9 + rim), scale).astype(int)
        kept = image.crop((left, top, right, bottom))
        image.paste((128, 128, 128), (0, 0, *image.size))
        image.paste(kept, (left, top))
    places: list[tuple[float, float]] = [
        *cells[:PIECES],
        *cells[-_EMPTY:],
        *rng.sample(_RING, _OUTSIDE),
    ]
    column, row = rng.choice(cells)
    across, down = rng.choice(((0.5, 0), (0, 0.5), (0.5, 0.5)))
    places.append(cells[PIECES] if rng.random() < 0.4 else (column + across, row + down))
    labels = [BY_LETTER[placement[cell]] for cell in cells[:PIECES]]
    labels += [0] * _EMPTY + [NOT_A_POINT] * (_OUTSIDE + 1)
    patches = []
    for place in places:
        errors = np.clip([rng.gauss(0, 0.035), rng.gauss(0, 0.035)], -0.1, 0.1)
        x, y = scale * (CELL * errors + board.centre(*place))
        patches.append(cut_patch(image, x, y, scale * CELL * rng.uniform(0.95, 1.05)))
    return patches, labels


def write_part(path: Path, families: list[list[Face]], boards: int) -> None:
    """A label is a piece's number, 0 for an empty point, or NOT_A_POINT."""
    rng = Random(path.name)
    patches, labels = zip(*(_board_samples(families, rng) for _ in range(boards)), strict=True)
    unfinished = path.with_name(f"unfinished-{path.name}")
    np.savez(unfinished, patches=np.array(patches), labels=np.array(labels))
    unfinished.replace(path)
