"""A position on a board, and the wear of being scaled, printed and saved."""

import io
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from tools.pictures import colours, marks
from tools.pictures.boards import Board, write
from tools.pictures.glyphs import OTHER_TEXT, Face
from tools.pictures.pieces import TILE, PieceSet

Cell = tuple[int, int]  # Column and row, from the top left.
BLANK = "o"  # A disc with no character, such as a go stone.


def draw_position(placement: dict[Cell, str], faces: list[Face], bend: float, rng: Random) -> Board:
    """Each piece is written in one of `faces`."""
    board = Board(rng, faces[0])
    pieces = PieceSet(rng)
    pen = ImageDraw.Draw(board.image, "RGBA")

    def any_cell() -> Cell:
        return rng.choice([*placement, *[(rng.randrange(9), rng.randrange(10))] * len(placement)])

    for cell in [any_cell() for _ in range(rng.choice((0, 1, 2, 5)))]:
        marks.highlight(pen, board.centre(*cell), rng, is_empty=True)
    for cell, letter in sorted(placement.items()):
        if letter == BLANK:
            tile = pieces.blank(rng.random() < 0.5)
        else:
            tile = pieces.piece(letter, rng.choice(faces), bend)
        x, y = np.add(board.centre(*cell), pieces.offset) - TILE / 2
        board.image.paste(tile, (round(x), round(y)), tile)
    for cell in [any_cell() for _ in range(rng.choice((0, 1, 2)))]:
        marks.highlight(pen, board.centre(*cell), rng, cell not in placement)
    for _ in range(rng.choice((0, 0, 1, 2, 4))):
        marks.arrow(pen, board.centre(*rng.choice(list(placement))), board.centre(*any_cell()), rng)
    return board


def surround(board: Board, rng: Random, face: Face) -> Image.Image:
    """The board by itself, or in a phone's screen, a window or a page, among text and boxes."""
    bare = board.image.crop(
        (*board.centre(-board.rim, -board.rim), *board.centre(8 + board.rim, 9 + board.rim))
    )
    across, down = rng.choice(((1, 1), (1.03, 2), (2.2, 1.2), (1.5, 1.8)))
    size = round(bare.width * across), round(bare.height * down)
    scene = Image.new("RGB", size, rng.choice((colours.white, colours.anything))(rng))
    pen = ImageDraw.Draw(scene)
    for _ in range(12):
        x, y = rng.randrange(size[0]), rng.randrange(size[1])
        box = (x, y, x + rng.randint(60, 500), y + rng.randint(30, 90))
        pen.rounded_rectangle(box, 8, colours.anything(rng), colours.black(rng))
    for y in range(20, size[1], rng.randint(36, 120)):
        text = "".join(rng.choices(OTHER_TEXT, k=rng.randint(4, 50)))
        write(scene, text, (rng.randrange(size[0] // 2), y), 30, colours.black(rng), face)
    scene.paste(bare, (rng.randint(0, size[0] - bare.width), rng.randint(0, size[1] - bare.height)))
    return scene


def worn(image: Image.Image, scale: float, rng: Random) -> Image.Image:
    size = round(image.width * scale), round(image.height * scale)
    image = image.resize(size, rng.choice((Image.Resampling.BILINEAR, Image.Resampling.LANCZOS)))
    if rng.random() < 0.1:
        image = image.convert("L").convert("RGB")
    if rng.random() < 0.3:
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.3, 1.3) * scale))
    if rng.random() < 0.2:
        noise = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(2, 12), size[::-1])
        image = Image.fromarray(
            np.clip(np.asarray(image) + noise[..., None], 0, 255).astype(np.uint8)
        )
    if rng.random() < 0.7:
        saved = io.BytesIO()
        image.save(saved, "JPEG", quality=rng.randint(35, 92))
        image = Image.open(saved).convert("RGB")
    return image
