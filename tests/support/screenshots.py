"""Pictures that `tools.pictures` drew, in fonts that the reader was not trained on."""

import io
from pathlib import Path

from PIL import Image, ImageDraw

ROWS = "2bakab2/9/1cn1c1n2/p1p1p3p/6p2/2P4r1/P3P1P1P/1CN1C1N2/9/1RBAKAB2"
IMPOSSIBLE_ROWS = "3k5/9/9/9/4B4/9/9/RRR6/9/4K4"


def body(name):
    return (Path(__file__).with_name("pictures") / name).read_bytes()


def opened(name="wood.jpg"):
    return Image.open(io.BytesIO(body(name)))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def with_a_piece_covered():
    """The red chariot on b0 is under a sticker."""
    image = opened()
    ImageDraw.Draw(image).rectangle((46, 362, 90, 406), "#3060c0")
    return saved(image)


def with_many_points_covered():
    image = opened()
    draw = ImageDraw.Draw(image)
    for left in range(10, 370, 42):
        for top in (115, 240):
            draw.rectangle((left, top, left + 30, top + 30), "#3060c0")
    return saved(image)
