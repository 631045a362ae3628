"""Boards whose rows are not lines: in an array, or joined by slashes."""

import re
from collections.abc import Iterator

from webapp.formats.written_record import WrittenRecord
from webapp.paste.grids import lines as grid
from webapp.paste.grids import tables
from webapp.paste.grids.arrays import find_arrays
from webapp.paste.grids.boards import DROP_SIGNS, board_item, could_be_row, malformed, refusal
from webapp.paste.grids.marks import BLANKS, CROSSES, NOUGHTS, as_board, has_mark
from webapp.paste.pasted_text import PastedText, TextLine

_SIGN = f"[{re.escape(CROSSES + NOUGHTS + BLANKS)}…]".translate(str.maketrans("", "", "。叉圈口空"))
_SLASHED = re.compile(rf"(?<![A-Za-z0-9/])(?<!{_SIGN}){_SIGN}++(?:/{_SIGN}++)++(?![A-Za-z0-9/])")
_WORD = re.compile("[A-NP-WYZa-np-wyz]{2}")


def read_arrays(source: PastedText) -> Iterator[WrittenRecord]:
    for array in find_arrays(source.text, square=True):
        table = [row.replace("…", "...") if isinstance(row, str) else row for row in array.rows]
        signs = "".join(map("".join, table))
        strays = signs.translate(DROP_SIGNS)
        board = as_board(table) if array.closed else None
        if board and (has_mark(signs) or len(table) > 2 or source.game):
            yield board_item(source, board, array.start, array.end, "array")
        elif has_mark(signs) and len(signs) > 3 and len(table) > 1 and 3 * len(strays) < len(signs):
            if array.closed:
                yield malformed(source, table, [array.start], array.end)
            else:
                yield refusal(source, grid.UNCLOSED_ARRAY, array.start, array.end)


def read_slashed(source: PastedText) -> Iterator[WrittenRecord]:
    for line in source.lines():
        if "/" not in line.text:
            continue
        text = grid.strip_markup(line.text)
        rows = text.rstrip(",;").removeprefix("/").removesuffix("/").split("/")
        whole = len(rows) > 1 and all(map(could_be_row, rows))
        spaced = whole and any(" " in row.strip() or row.isspace() for row in rows)
        board = whole and (as_board(rows) or as_board([row.strip() for row in rows]))
        if board := board or (spaced and not _SLASHED.search(text) and tables.read_lines(rows)):
            if has_mark(text) or tables.shows_blanks(rows) or source.game:
                yield board_item(source, board, line.start, line.end, "rows")
        elif inside := list(_slashed_inside(source, line)):
            yield from inside
        elif whole and has_mark(text) and len(text.strip()) > 4 and not _WORD.search(text):
            yield malformed(source, tables.plainest_table(rows), [line.start], line.end)


def _slashed_inside(source: PastedText, line: TextLine) -> Iterator[WrittenRecord]:
    for found in _SLASHED.finditer(line.text):
        rows = found[0].replace("…", "...").split("/")
        if len(rows[-1]) == len(rows) + 1 and line.text[: found.start()].strip():
            rows[-1] = rows[-1].removesuffix(".")  # The full stop of the sentence around it.
        start, end = line.start + found.start(), line.start + found.end()
        if (board := as_board(rows)) and (has_mark(found[0]) or "..." in found[0]):
            yield board_item(source, board, start, end, "rows")
        elif has_mark(found[0]) and len(found[0]) > 6:
            yield malformed(source, rows, [start], end)
