"""Tables of 3×3 boards, a board a line, whose header puts the cells' columns in an unusual order.

In the usual order, as in the UCI data set of endgames, each line is a board by itself.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from webapp.games.grids.lines import PUNCTUATION, delimiter_of, split_cells, uneven_row
from webapp.games.reading import Find, Line, Source
from webapp.games.tictactoe.formats.finds import entry, malformed, refusal
from webapp.games.tictactoe.formats.marks import as_board

_PLACE = re.compile(
    r"(t|top|m|middle|b|bottom)[-_. ]?(l|left|m|middle|r|right)(?:[-_. ]square)?"
    r"|(?:v|cell|square|pos)[-_ ]?([1-9])"
)
_LONGEST_HEADER = 1000


def _cell_named(heading: str) -> int | None:
    if not (found := _PLACE.fullmatch(heading.lower())):
        return None
    return (
        int(found[3]) - 1 if found[3] else 3 * "tmb".index(found[1][0]) + "lmr".index(found[2][0])
    )


class _Header(NamedTuple):
    delimiter: str
    width: int
    columns: list[int]  # Of each cell.


def _header(line: Line) -> _Header | None:
    if not (17 < len(line.text) < _LONGEST_HEADER and (delimiter := delimiter_of([line.text]))):
        return None
    cells = [_cell_named(heading) for heading in split_cells(line.text, delimiter)]
    if any(cells.count(cell) != 1 for cell in range(9)) or len(cells) >= 16:
        return None
    columns = [cells.index(cell) for cell in range(9)]
    in_order = columns == [*range(columns[0], columns[0] + 9)]
    return None if in_order else _Header(delimiter, len(cells), columns)


def _read_row(source: Source, line: Line, values: list[str], header: _Header) -> Find:
    if len(values) <= max(header.columns):
        _, cause = uneven_row([values], header.width)
        return refusal(source, "malformed", cause, line.start, line.start, line.end)
    table = [[values[column] for column in header.columns[at : at + 3]] for at in (0, 3, 6)]
    if board := as_board(table):
        return entry(source, board, line.start, line.end, "grid")
    return malformed(source, table, [line.start], line.end)


def read_columns(source: Source, named: bool) -> Iterator[Find]:
    header, after_gap = None, False
    for line in source.lines():
        is_blank = not line.text.strip(PUNCTUATION)
        if found := _header(line):
            header = found
        elif header and not is_blank:
            values = split_cells(line.text, header.delimiter)
            if len(values) == header.width or (len(values) > 1 and not after_gap):
                yield _read_row(source, line, values, header)
            else:
                header = None
        after_gap = is_blank
