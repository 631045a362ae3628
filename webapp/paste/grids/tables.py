"""The ways to cut some lines into a square of cells, the plainest first."""

import re
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from math import isqrt

from webapp.games.tictactoe.grid import MAX_SIZE
from webapp.paste.grids.lines import delimiter_of, is_rule, split_cells
from webapp.paste.grids.marks import (
    BLANKS,
    MARKS,
    RARE_BLANKS,
    Table,
    TypedBoard,
    as_board,
    has_mark,
)
from webapp.text import msg

_MOST_LINES = 2 * MAX_SIZE + 5  # With a rule between rows, borders and labels.
# Between bars, perhaps after a label.
_BORDERED = re.compile(r"\s*(?:[0-9]{1,3}|[A-NP-WYZa-np-wyz])?\s*\|.*\|\s*")
_PADDED = "padded_rows", msg("Short rows were filled with empty cells on the right.")
_TRIMMED = "trimmed", msg("Empty rows or columns beside the board were left out.")
_LABELLED = "labels", msg("The labels of the rows and columns were left out.")
_NUMBER, _LETTER = re.compile("[0-9]{1,3}"), re.compile("[A-Za-z]")


def read_lines(rows: list[str]) -> TypedBoard | None:
    if not 1 < len(rows) <= _MOST_LINES:
        return None
    ruled = [row for row in rows if not is_rule(row)]
    # A row of hyphens or of ┼ is a rule in a drawn grid, and empty cells elsewhere.
    drawn = [
        row for row in rows if not (is_rule(row) and re.search(r"[^-_| ]|^(?>.*?--).*\|", row))
    ]
    for kept in {len(each): each for each in (drawn, ruled, rows)}.values():
        if len(kept) > 1 and (board := next(filter(None, _readings(kept)), None)):
            return board
    return None


def plainest_table(rows: list[str]) -> Table:
    """The cutting that an error message should speak of."""
    if delimiter := delimiter_of(rows):
        return next(_delimited(rows, delimiter))
    if all(re.fullmatch(r"\s*\S(?: +\S)+\s*", row) for row in rows):
        return [row.split() for row in rows]
    return [row.strip() for row in rows] if shows_blanks(rows) else rows


def shows_blanks(rows: list[str]) -> bool:
    """Whether empty cells have a sign of their own, so that a space is not one."""
    return not set("".join(rows)).isdisjoint(BLANKS + RARE_BLANKS)


def _readings(rows: list[str]) -> Iterator[TypedBoard | None]:
    if delimiter := delimiter_of(rows):
        tables = list(_delimited(rows, delimiter))
        yield from map(_with_or_without_labels, tables)
        if delimiter != "|":
            yield _from_spreadsheet(tables[0])
        rows = [row.strip(f" {delimiter}") for row in rows]
        if any(delimiter in row for row in rows):
            return
    yield _with_or_without_labels([row.split() for row in rows])
    if shows_blanks(rows):
        yield as_board(["".join(row.split()) for row in rows])
        yield _with_or_without_labels([re.findall(r"^\s*\d+(?=\s)|\S", row) for row in rows])
        if len({len(row) for row in rows}) == 1:
            yield as_board(rows)
    else:
        yield from _with_spaces_for_blanks(rows)


def _delimited(rows: list[str], delimiter: str) -> Iterator[list[list[str]]]:
    if delimiter == "|" and all(map(_BORDERED.fullmatch, rows)):
        inner = [split_cells(row.strip().removeprefix("|")[:-1], "|") for row in rows]
        yield inner
        if not any(inner[0]):  # The header that a Markdown table must have.
            yield inner[1:]
        if all(row.startswith("|") and row.count("|") > 2 for row in rows):
            return  # Those bars are borders, not the edges of two empty columns.
    yield [split_cells(row, delimiter) for row in rows]


def _with_spaces_for_blanks(rows: list[str]) -> Iterator[TypedBoard | None]:
    size = len(rows)
    yield as_board(rows)
    for text in (rows, textwrap.dedent("\n".join(rows)).split("\n")):
        yield as_board(text)
        trimmed = [row.rstrip() for row in text]
        if not any(row[1::2].strip() for row in trimmed) and max(map(len, trimmed)) > size:
            trimmed = [row[::2] for row in trimmed]
        board = as_board([row.ljust(size) for row in trimmed])
        if board and has_mark("".join(rows)):
            yield board.noting(*_PADDED)


def _from_spreadsheet(table: list[list[str]]) -> TypedBoard | None:
    """A sheet drops the empty cells that end a row, or saves spare ones around the board."""
    size = len(table)
    width = max(map(len, table))
    even = all(len(row) == width for row in table)
    table = [row + [""] * (width - len(row)) for row in table]
    if not even and (board := as_board(table)):
        return None if shows_blanks([*map("".join, table)]) else board.noting(*_PADDED)
    used_rows = [index for index, row in enumerate(table) if any(row)]
    used_columns = [index for index in range(width) if any(row[index] for row in table)]
    if not used_rows:
        return None
    spans = used_rows[-1] - used_rows[0] + 1, used_columns[-1] - used_columns[0] + 1
    side = max(spans) if shows_blanks([*map("".join, table)]) else min(size, width)
    top = max(used_rows[-1] + 1 - side, 0)
    left = max(used_columns[-1] + 1 - side, 0)
    board = as_board([row[left : left + side] for row in table[top : top + side]])
    return board.noting(*_TRIMMED) if board and side >= max(*spans, 3) else None


def counts_up_or_down(labels: list[str]) -> bool:
    """Whether these are labels such as 0 1 2, 3 2 1 or A B C (Go boards leave out the I)."""
    if len(labels) < 2:
        return False
    if all(map(_NUMBER.fullmatch, labels)):
        values = [int(label) for label in labels]
    elif all(map(_LETTER.fullmatch, labels)):
        skips_i = "I" not in "".join(labels).upper()
        values = [ord(c.upper()) - (skips_i and c.upper() > "I") for c in labels]
    else:
        return False
    return {b - a for a, b in pairwise(values)} in ({1}, {-1})


def _with_or_without_labels(table: list[list[str]]) -> TypedBoard | None:
    if board := as_board(table):
        return board
    rows = [row for row in table if not counts_up_or_down([c.strip() for c in row if c.strip()])]
    for edge, rest in ((0, slice(1, None)), (-1, slice(-1))):
        if all(rows) and counts_up_or_down([row[edge].strip() for row in rows]):
            rows = [row[rest] for row in rows]
    board = as_board(rows)
    return board and board.noting(*_LABELLED)


def read_flat(row: str) -> TypedBoard | None:
    """Read a whole board from one line."""
    delimiter = delimiter_of([row])
    words = split_cells(row, delimiter) if delimiter else row.split()
    filled = words[: max((i + 1 for i, word in enumerate(words) if word), default=0)]
    for cells in (words, filled, row, row.strip()):
        if len(cells) > 2 and all(len(word) == len(cells) for word in cells):
            return as_board(cells)
        size = isqrt(len(cells))
        if size > 2 and size * size == len(cells) and set(cells) <= MARKS.keys():
            if isinstance(cells, str) and " " in cells and (size > 3 or shows_blanks([row])):
                continue
            board = as_board([cells[i : i + size] for i in range(0, len(cells), size)])
            said = msg("One line was read as {n} rows of {n} cells.", n=size)
            return board and board.noting("one_line", said)
    return None
