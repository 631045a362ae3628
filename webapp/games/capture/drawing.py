"""A picture of a capture puzzle and its lines of fire. Of a huge board, the part that matters."""

from webapp.games.capture.puzzle import DIRECTIONS, Point, Puzzle
from webapp.games.drawing import ALARM, LINE, Drawing, Marked, cell, disc, tag

_SHOWN_WHOLE = 16
_MOST_POINTS = 9
_MARGIN = 70


def _point(name: str) -> Point:
    row, column = map(int, name.split(","))
    return row, column


def _text(x: int, y: int, size: int, content: object) -> str:
    font = {"font_family": "sans-serif", "font_size": size, "text_anchor": "middle"}
    return tag("text", str(content), x=x, y=y, fill="currentColor", **font)


def _slots(count: int, wanted: set[int]) -> list[int | None]:
    """The rows or columns near those wanted, with one None for each stretch left out."""
    slots: list[int | None] = []
    for index in range(count):
        if count <= _SHOWN_WHOLE or wanted & {index - 1, index, index + 1}:
            slots.append(index)
        elif slots[-1:] != [None]:
            slots.append(None)
    return slots


def _points_that_matter(puzzle: Puzzle, marked: Marked) -> list[Point]:
    points = [_point(name) for name in list(marked)[:_MOST_POINTS]] or [(1, 1)]
    if len(marked) == 1:  # Nothing takes the general, so show what stands nearest to it.
        nearest = (next(puzzle.pieces_from(points[0], way), None) for way in DIRECTIONS)
        points += [point for point, _ in filter(None, nearest)]
    return points


def paint(position: str, shots: list[str], marked: Marked) -> Drawing:
    rows = position.split("/")
    points = _points_that_matter(Puzzle(rows), marked)
    down = _slots(len(rows), {row for row, _ in points})
    across = _slots(len(rows[0]), {column for _, column in points})
    tops = {row: _MARGIN + 100 * i for i, row in enumerate(down) if row is not None}
    lefts = {column: _MARGIN + 100 * i for i, column in enumerate(across) if column is not None}
    labels = [_text(38, 130 + 100 * i, 28, "⋮" if r is None else r) for i, r in enumerate(down)]
    labels += [_text(120 + 100 * i, 50, 28, "…" if c is None else c) for i, c in enumerate(across)]
    elements = [tag("g", "".join(labels), color=LINE)]
    for move in shots:
        path = "L".join(f"{lefts[c] + 50} {tops[r] + 50}" for r, c in map(_point, move.split("-")))
        elements.append(tag("path", d=f"M{path}", stroke=ALARM, stroke_width=10))
    dot = tag("circle", cx=50, cy=50, r=5, fill=LINE)
    for row, y in tops.items():
        for column, x in lefts.items():
            letter = rows[row][column]
            body = dot if letter == "." else disc(letter, 38, _text(50, 66, 48, letter))
            elements.append(cell(f"{row},{column}", letter, (x, y), body, marked))
    return 90 + 100 * len(across), 90 + 100 * len(down), elements
