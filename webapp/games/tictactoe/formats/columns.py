"""Tables of 3×3 boards, a board a line, under a header that names each cell's column.

The UCI data set of endgames is one. The header decides, so the columns may be in any order.
"""

import re
from collections.abc import Iterator

from webapp.games.grids.lines import delimiter_of, split_cells
from webapp.games.reading import Find, Line, Source
from webapp.games.tictactoe.formats.finds import entry, malformed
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


def _header(line: Line) -> tuple[str, list[int]] | None:
    """The delimiter, and the column of each cell."""
    if not (17 < len(line.text) < _LONGEST_HEADER and (delimiter := delimiter_of([line.text]))):
        return None
    cells = [_cell_named(heading) for heading in split_cells(line.text, delimiter)]
    if any(cells.count(cell) != 1 for cell in range(9)):
        return None
    return delimiter, [cells.index(cell) for cell in range(9)]


def read_columns(source: Source, named: bool) -> Iterator[Find]:
    header = None
    for line in source.lines():
        if found := _header(line):
            header = found
        elif header and re.search(r"\w", line.text):
            delimiter, columns = header
            values = split_cells(line.text, delimiter)
            if len(values) <= max(columns):
                continue
            table = [[values[column] for column in columns[at : at + 3]] for at in (0, 3, 6)]
            if board := as_board(table):
                yield entry(source, board, line.start, line.end, "grid")
            else:
                yield malformed(source, table, [line.start], line.end)
