"""What the pictures are made of. A cell is a square of 100."""

from html import escape
from typing import NamedTuple

WOOD = "#ecd3a1"
LINE = "#6b4a25"
DISC = "#fdf4de"
RED = "#b3261e"
INK = "#23201c"
ALARM = "#d7263d"
_MARK_COLOURS = {"fault": ALARM, "check": ALARM, "chased": ALARM, "screen": "#1d6fb8"}
_MARK_COLOURS["unsure"] = "#7b2fbe"
_GOOD = "#1f7a55"

Marked = dict[str, str]  # Kinds of mark, by cell.
Drawing = tuple[int, int, list[str]]  # Width, height and elements.


class View(NamedTuple):
    notation: str = "iccs"
    is_flipped: bool = False


def tag(name: str, body: str = "", /, **attributes: object) -> str:
    """Nothing is escaped. An attribute that is None is left out."""
    given = (f' {key.replace("_", "-")}="{v}"' for key, v in attributes.items() if v is not None)
    return f"<{name}{''.join(given)}>{body}</{name}>"


def svg(drawing: Drawing, label: str, position_text: str | None) -> str:
    """With `position_text` inside it, the checker can read the picture back."""
    width, height, elements = drawing
    note = tag("desc", escape(position_text), id="position") if position_text else ""
    wood = tag("rect", width=width, height=height, rx=min(width, height) // 50, fill=WOOD)
    frame = {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {width} {height}"}
    return tag(
        "svg", "".join([note, wood, *elements]), **frame, role="img", aria_label=escape(label)
    )


def disc(letter: str, radius: int, face: str) -> str:
    rim = tag("circle", cx=50, cy=50, r=radius, fill=DISC, stroke="currentColor", stroke_width=3)
    return tag("g", rim + face, color=RED if letter.isupper() else INK)


def cell(name: str, piece: str, corner: tuple[int, int], body: str, marked: Marked) -> str:
    if kind := marked.get(name):
        pen = {"fill": "none", "stroke": _MARK_COLOURS.get(kind, _GOOD), "stroke_width": 7}
        body += tag("rect", x=2, y=2, width=96, height=96, rx=16, **pen)
    held = None if piece == "." else piece
    place = f"translate({corner[0]} {corner[1]})"
    return tag("g", body, data_cell=name, data_piece=held, data_marks=kind, transform=place)
