"""Whole pictures of played positions, from 250 px wide and up to 4 degrees askew, read back."""

import io
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from PIL import Image, ImageOps

from tools.pictures.glyphs import Face
from tools.pictures.pieces import CELL
from tools.pictures.scenes import draw_position, surround, worn
from webapp.checker import check
from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.pieces import LETTERS
from webapp.vision.boards import find_boards

_PHONE = (1170, 2532)
_TIMED = 30


def played_position(rng: Random) -> list[int]:
    board = OPENING.board()
    for _ in range(rng.randrange(200)):
        if moves := sorted(board.legal_moves()):
            board.make(rng.choice(moves))
    return board.points[:90]


def picture_of(points: list[int], face: Face, rng: Random) -> Image.Image:
    seen = points[::-1] if rng.random() < 0.3 else points
    placement = {(at % 9, 9 - at // 9): LETTERS[piece] for at, piece in enumerate(seen) if piece}
    scene = surround(draw_position(placement, [face], 0, rng), rng, face)
    if rng.random() < 0.3:
        scene = scene.rotate(rng.uniform(-4, 4), Image.Resampling.BICUBIC, True, fillcolor="white")
    return worn(scene, rng.uniform(250, 900) / (9 * CELL), rng)


def _seconds_as_screenshot(image: Image.Image) -> float:
    """The CPU time of a whole check, with the picture as a PNG of a phone's screen."""
    png = io.BytesIO()
    ImageOps.pad(image, _PHONE, color="white").save(png, "PNG")
    began = time.process_time()
    check(png.getvalue())
    return time.process_time() - began


def measure(families: list[list[Face]], pictures: int, keep: Path | None) -> str:
    count = Counter[str]()
    seconds = []
    for number in range(pictures):
        rng = Random(number)
        points = played_position(rng)
        image = picture_of(points, rng.choice(rng.choice(families)), rng)
        if number < _TIMED:
            seconds.append(_seconds_as_screenshot(image))
        boards = find_boards(image)
        if len(boards) == 1:
            read = boards[0].placement
            wrong = {at for at, piece in enumerate(points) if read.points[at] != piece}
            count.update(found=1, right=not wrong, wrong_cells=len(wrong), unsure=len(read.unsure))
            count.update(caught=len(wrong & set(read.unsure)))
        if keep and (len(boards) != 1 or wrong):
            image.save(keep / f"{number}.png")
    return (
        f"Of {pictures} pictures, the board was found in {count['found']}, and the whole position "
        f"was right in {count['right']}.\n{count['wrong_cells']} cells were wrong, of which "
        f"{count['caught']} were marked as unsure; {count['unsure']} were marked in all.\n"
        f"CPU time as a phone's screenshot: median {median(seconds):.2f} s, "
        f"worst of {len(seconds)} {max(seconds):.2f} s."
    )
