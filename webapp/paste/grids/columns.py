"""Tables of 3×3 boards, a board a record, under a header that names each cell's column."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from webapp.formats.written_record import WrittenRecord
from webapp.paste.grids.boards import board_item, malformed, refusal
from webapp.paste.grids.lines import PUNCTUATION, delimiter_of, is_rule, split_cells, uneven_row
from webapp.paste.grids.marks import as_board
from webapp.paste.pasted_text import PastedText, TextLine

_PLACE = re.compile(
    r"(t|top|m|middle|b|bottom)[-_. ]?(l|left|m|middle|r|right)(?:[-_. ]square)?"
    r"|(?:v|cell|square|pos)[-_ ]?([1-9])"
)
_RECORD = re.compile(r'(?:[^"\n]++|(?<![^,;\t| \n"])"[^"]*+")++(?=\n|\Z)')
# The last cell's heading, such as BR or cell9. Beginning with a class makes the search quick.
HINT = r"[bBvVcCsSpP](?i:(?<=\bb)(?:ottom)?[-_. ]?r|(?:(?<=v)|ell|quare|os)[-_ ]?9)"
_LONGEST_HEADER, _LONGEST_RECORD = 1000, 10_000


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


def _header(line: TextLine) -> _Header | None:
    if not (17 < len(line.text) < _LONGEST_HEADER and (delimiter := delimiter_of([line.text]))):
        return None
    cells = [_cell_named(heading) for heading in split_cells(line.text, delimiter)]
    if any(cells.count(cell) != 1 for cell in range(9)) or len(cells) >= 16:
        return None
    columns = [cells.index(cell) for cell in range(9)]
    # V1 to V9 and beyond, in order, may as well be the columns of one large board.
    numbered = "9" in line.text and columns == [*range(columns[0], columns[0] + 9)]
    return None if numbered else _Header(delimiter, len(cells), columns)


def _read_row(
    source: PastedText, line: TextLine, values: list[str], header: _Header
) -> WrittenRecord:
    if len(values) <= max(header.columns):
        _, cause = uneven_row([values], header.width)
        return refusal(source, cause, line.start, line.end)
    table = [[values[column] for column in header.columns[at : at + 3]] for at in (0, 3, 6)]
    if board := as_board(table):
        return board_item(source, board, line.start, line.end, "grid")
    return malformed(source, table, [line.start], line.end)


def _record_at(text: str, line: TextLine) -> TextLine:
    """A quoted remark may run on over several lines."""
    found = _RECORD.match(text, line.start, line.start + _LONGEST_RECORD)
    return TextLine(line.start, found[0]) if found else line


def _values(record: TextLine, delimiter: str) -> list[str]:
    fields = csv.reader([record.text[:_LONGEST_RECORD]], delimiter=delimiter, skipinitialspace=True)
    try:
        return [value.strip(" \t'`") for value in next(fields)]
    except csv.Error:  # A line break between quotes that enclose no field.
        return split_cells(record.text, delimiter)


def read_columns(source: PastedText) -> Iterator[WrittenRecord]:
    header, after_gap, done = None, False, 0
    for line in source.lines():
        if line.start < done or is_rule(line.text):
            continue
        is_blank = not line.text.strip(PUNCTUATION)
        if found := _header(line):
            header = found
        elif header and not is_blank:
            record = _record_at(source.text, line)
            values = _values(record, header.delimiter)
            if len(values) == header.width or (len(values) > 1 and not after_gap):
                done = record.end
                yield _read_row(source, record, values, header)
            else:
                header = None
        after_gap = is_blank
