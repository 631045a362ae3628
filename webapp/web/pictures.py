"""A report's board as SVG: for downloads, and for the page where there is no script."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape

from webapp.checker import study
from webapp.checker.finding import GAME_NAMES
from webapp.checker.report import Report
from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.geometry import FILE_OF, NAMES, RANK_OF
from webapp.games.xiangqi.pieces import LETTERS
from webapp.web.files import STATIC

_WOOD, _LINE, _DISC, _RED, _INK = "#ecd3a1", "#6b4a25", "#fdf4de", "#b3261e", "#23201c"
_MARK_COLOURS = {"fault": "#d7263d", "check": "#d7263d", "chased": "#d7263d", "screen": "#1d6fb8"}
_GOOD = "#1f7a55"
_WHOLE_PUZZLE = 16
_ELIDED = -1

Drawing = tuple[int, int, list[str]]  # Width, height and elements.


def draw(report: Report, language: str, *, standalone: bool = False) -> str:
    marked = {cell: kind for kind, cells in report.marks.items() for cell in cells}
    marked |= {cell: "fault" for fault in report.faults for cell in fault.cells}
    painter = {"xiangqi": _xiangqi, "tictactoe": _tictactoe}.get(report.game or "", _capture)
    width, height, elements = painter(report, marked)
    label = escape(GAME_NAMES[report.game or ""].render(language))
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img"'
    # The position rides along, so that the checker can read its own pictures.
    note = f'<desc id="position">{escape(_position_text(report))}</desc>' if standalone else ""
    board = f'<rect width="{width}" height="{height}" rx="{min(width, height) // 50}" fill="{_WOOD}"/>'
    return f'{head} aria-label="{label}">{note}{board}{"".join(elements)}</svg>'


def _position_text(report: Report) -> str:
    if report.game != "tictactoe":
        return report.position or ""
    return study.write(Report(game=report.game, position=report.position, k=report.k), as_file=True)


def _cell(name: str, piece: str, x: int, y: int, body: str, marked: dict[str, str]) -> str:
    held = "" if piece == "." else f' data-piece="{piece}"'
    if kind := marked.get(name):
        colour = _MARK_COLOURS.get(kind, _GOOD)
        held += f' data-marks="{kind}"'
        body += f'<rect x="2" y="2" width="96" height="96" rx="16" fill="none" stroke="{colour}" stroke-width="7"/>'
    return f'<g data-cell="{name}"{held} transform="translate({x} {y})">{body}</g>'


@cache
def _sprite() -> dict[str, str]:
    text = (STATIC / "img" / "xiangqi.svg").read_text(encoding="utf-8")
    return dict(re.findall(r'^<g id="([^"]+)">(.*)</g>$', text, re.M))


def _xiangqi(report: Report, marked: dict[str, str]) -> Drawing:
    sprite = _sprite()
    elements = [f'<g color="{_LINE}">{sprite["lines"]}{sprite["labels-red"]}</g>']
    for point, piece in enumerate(parse_fen(report.position or "").points):
        letter, body = LETTERS[piece], ""
        if piece:
            body = (
                f'<g color="{_RED if letter.isupper() else _INK}"><circle cx="50" cy="50" r="44" '
                f'fill="{_DISC}" stroke="currentColor" stroke-width="3"/>{sprite[f"piece-{letter}"]}</g>'
            )
        x, y = 24 + 100 * FILE_OF[point], 36 + 100 * (9 - RANK_OF[point])
        elements.append(_cell(NAMES[point], letter, x, y, body, marked))
    return 948, 1072, elements


def _tictactoe(report: Report, marked: dict[str, str]) -> Drawing:
    rows = (report.position or "").split("/")
    side = 100 * len(rows)
    lines = "".join(f"M{at} 0V{side}M0 {at}H{side}" for at in range(100, side, 100))
    pen = 'fill="none" stroke-width="11" stroke-linecap="round"'
    shapes = {
        "X": f'<path d="M27 27l46 46m0-46L27 73" stroke="{_RED}" {pen}/>',
        "O": f'<circle cx="50" cy="50" r="25" stroke="{_INK}" {pen}/>',
        ".": "",
    }
    cells = [
        _cell(f"{r},{c}", mark, 100 * c, 100 * r, shapes[mark], marked)
        for r, row in enumerate(rows)
        for c, mark in enumerate(row)
    ]
    return side, side, [f'<path d="{lines}" stroke="{_LINE}" stroke-width="2"/>', *cells]


def _kept(count: int, wanted: set[int]) -> list[int]:
    """The rows or columns that matter, with one _ELIDED for each stretch between them."""
    near = {at + step for at in wanted for step in (-1, 0, 1)}
    kept: list[int] = []
    for index in range(count):
        if count <= _WHOLE_PUZZLE or index in near:
            kept.append(index)
        elif kept[-1:] != [_ELIDED]:
            kept.append(_ELIDED)
    return kept


def _points_that_matter(rows: list[str], marked: dict[str, str]) -> Iterator[tuple[int, int]]:
    points = [(int(r), int(c)) for r, c in (cell.split(",") for cell in [*marked][:8])]
    yield from points or [(1, 1)]
    if len(points) == 1:  # Nothing takes the general, so show what it is that stands nearest.
        row, column = points[0]
        for line, at, across in ((rows[row], column, True), ("".join(r[column] for r in rows), row, False)):
            before, after = len(line[:at].rstrip(".")) - 1, len(line) - len(line[at + 1 :].lstrip("."))
            yield from (((row, i) if across else (i, column)) for i in (before, after) if 0 <= i < len(line))


def _text(x: int, y: int, size: int, colour: str, text: object) -> str:
    font = f'font-family="sans-serif" font-size="{size}" text-anchor="middle"'
    return f'<text x="{x}" y="{y}" {font} fill="{colour}">{text}</text>'


def _capture(report: Report, marked: dict[str, str]) -> Drawing:
    rows = (report.position or "").split("/")
    points = list(_points_that_matter(rows, marked))
    tops = {r: 50 + 100 * i for i, r in enumerate(_kept(len(rows), {r for r, _ in points})) if r != _ELIDED}
    lefts = {c: 70 + 100 * i for i, c in enumerate(_kept(len(rows[0]), {c for _, c in points})) if c != _ELIDED}
    height = 70 + 100 * len(_kept(len(rows), {r for r, _ in points}))
    width = 90 + 100 * len(_kept(len(rows[0]), {c for _, c in points}))
    elements = [_text(38, y + 60, 28, _LINE, r) for r, y in tops.items()]
    elements += [_text(x + 50, 38, 28, _LINE, c) for c, x in lefts.items()]
    elements += [_text(38, y + 60, 28, _LINE, "⋮") for y in range(50, height - 100, 100) if y not in tops.values()]
    elements += [_text(x + 50, 38, 28, _LINE, "…") for x in range(70, width - 100, 100) if x not in lefts.values()]
    for move in report.winning_moves:
        ends = (map(int, cell.split(",")) for cell in move.split("-"))
        path = "L".join(f"{lefts[c] + 50} {tops[r] + 50}" for r, c in ends if r in tops and c in lefts)
        elements.append(f'<path d="M{path}" stroke="{_MARK_COLOURS["check"]}" stroke-width="10"/>')
    for r, y in tops.items():
        for c, x in lefts.items():
            letter, body = rows[r][c], f'<circle cx="50" cy="50" r="5" fill="{_LINE}"/>'
            if letter != ".":
                colour = _RED if letter.isupper() else _INK
                body = f'<circle cx="50" cy="50" r="38" fill="{_DISC}" stroke="{colour}" stroke-width="3"/>'
                body += _text(50, 66, 48, colour, letter)
            elements.append(_cell(f"{r},{c}", letter, x, y, body, marked))
    return width, height, elements
