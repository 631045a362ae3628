"""Boards written a row a line: where each begins and ends among the lines around it."""

import re
from collections.abc import Iterator

from webapp.formats.written_record import WrittenRecord
from webapp.games.tictactoe.grid import MAX_SIZE
from webapp.paste.grids import lines as grid
from webapp.paste.grids import tables
from webapp.paste.grids.boards import board_item, could_be_row, malformed, refusal
from webapp.paste.grids.marks import CROSSES, MARKS, NOUGHTS, Table, as_board, has_mark
from webapp.paste.pasted_text import PastedText, TextLine
from webapp.records.record import Reading
from webapp.text import msg

_ROW_HINT = re.compile(f"[{CROSSES}{NOUGHTS.replace('0', '')}…]|...|,,|\t\t")
_WITHOUT_MARKS = re.compile(r"[.·□⬜\s|,]++|[012\s,-]++")


def read_rows(source: PastedText) -> Iterator[WrittenRecord]:
    for run in grid.runs_of_rows(source, could_be_row):
        if not (source.game or any(_ROW_HINT.search(line.text) for line in run)):
            continue
        bounds = list(grid.paragraphs(run))
        ends = {last for _, last in bounds}
        done = 0
        for first, last in bounds:
            if first < done:
                continue
            for low, high, lines in _blocks(run, first, last, done, ends):
                if items := _read_block(source, lines):
                    done = max(high, last)
                    items[0].offset = run[low].start
                    if len(lines) < high - low:
                        items[0].note(*grid.JOINED)
                    yield from items
                    break
            else:
                done = last
                yield from _explain(source, run[first:last])


def _blocks(
    run: list[TextLine], first: int, last: int, floor: int, ends: set[int]
) -> Iterator[tuple[int, int, list[TextLine]]]:
    """The lines that a board beginning with a paragraph might take up, the likeliest first."""
    width = len(run[first].text)
    low = first
    high = last
    while low > floor and len(run[low - 1].text) == width and first - low < width:
        low -= 1
    while high < len(run) and len(run[high].text) == width and high - low < width:
        high += 1
    if high - low == width and (low, high) != (first, last):
        yield low, high, run[low:high]  # Some rows are all spaces.
    text = grid.strip_markup(run[first].text)
    delimited = len(re.split("[,;\t]", text))
    if last - first < delimited < 9:
        yield from _across_blank_lines(run, first, delimited, ends)
    yield first, last, run[first:last]
    for size in sorted({len(text.strip()), len(text.split()), len(text.split("|")), delimited}):
        if last - first < size <= MAX_SIZE:
            yield from _across_blank_lines(run, first, size, ends)
    for size in range(max(last - first + 2, 3), 6):
        if first + size in ends:
            yield first, first + size, run[first : first + size]  # An empty row lost its spaces.


def _across_blank_lines(
    run: list[TextLine], first: int, size: int, ends: set[int]
) -> Iterator[tuple[int, int, list[TextLine]]]:
    nearby = range(first, min(first + 2 * size, len(run)))
    filled = [index for index in nearby if run[index].text.strip(" ")][:size]
    if len(filled) == size > 2 and filled[-1] + 1 in ends:
        yield first, filled[-1] + 1, [run[index] for index in filled]


def _read_block(source: PastedText, lines: list[TextLine]) -> list[WrittenRecord]:
    rows = [grid.strip_markup(line.text) for line in lines]
    text = "".join(rows)
    if not (has_mark(text) or source.game or _could_be_board_without_marks(rows, text)):
        return []
    board = None if re.search(r"[,;\t]b\b", text) and len(rows) == 9 else tables.read_lines(rows)
    spaces_for_blanks = not tables.shows_blanks(rows) and not grid.delimiter_of(rows)
    if board and len(rows) == 2 and spaces_for_blanks and ("." in board.position or " " in text):
        return []  # It may be 3×3 with a blank row lost.
    if board and (has_mark(text) or len(rows) > 2 or source.game):
        return [board_item(source, board, lines[0].start, lines[-1].end, "grid")]
    flat = [tables.read_flat(row) if has_mark(row) and len(row) < 50_000 else None for row in rows]
    if all(flat) and (len(rows) < 4 or len(text) <= 9 * len(rows) or grid.delimiter_of(rows)):
        return [
            board_item(source, board, line.start, line.end, "grid")
            for line, board in zip(lines, flat, strict=True)
            if board
        ]
    source.count_false_start(4 + len(rows) // 2)
    for edge, rest in ((0, lines[1:]), (-1, lines[:-1])):
        if len(rest) > 1 and len(lines) < 2 * MAX_SIZE and _is_caption(rows, edge):
            return _read_block(source, rest)
    return []


def _could_be_board_without_marks(rows: list[str], text: str) -> bool:
    """An empty board, or one in numbers. Either has three rows of three cells."""
    wide = sum(len(row) > 2 or "," in row or "\t" in row for row in rows)
    return wide > 2 and bool(_WITHOUT_MARKS.fullmatch(text))


def _is_caption(rows: list[str], edge: int) -> bool:
    """Whether the first or last line is a title or an underline that merely resembles a row."""
    line = rows[edge].strip()
    neighbour = rows[1 if edge == 0 else -2].strip()
    if grid.is_rule(line):
        return len(line) != len(neighbour)
    unlike = not set(line) <= MARKS.keys() | set(grid.PUNCTUATION)
    return unlike and (len(line) != len(neighbour) or not has_mark(line) or line[-1].isdigit())


def _explain(source: PastedText, lines: list[TextLine]) -> Iterator[WrittenRecord]:
    """Say why lines that look like a board are none."""
    lines = [ln for ln in lines if not grid.is_rule(ln.text) or re.fullmatch("[-_]+", ln.text)]
    rows = [grid.strip_markup(line.text) for line in lines]
    if not has_mark("".join(rows)) or (len(rows) < 2 and not source.game):
        return
    flat = [tables.read_flat(row) if len(row) < 200 else None for row in rows]
    if 2 * sum(map(bool, flat)) > len(rows) and len(rows) != len(rows[0].strip()):
        for line, row, board in zip(lines, rows, flat, strict=True):
            if board:
                yield board_item(source, board, line.start, line.end, "grid")
            elif has_mark(row):
                table = tables.plainest_table([row])
                yield malformed(source, table, [line.start], line.end)
    elif choices := list(_lost_row_choices(rows)):
        cause = msg(
            "A blank row may have been lost in pasting, so the board could be any of these."
        )
        item = refusal(source, cause, lines[0].start, lines[-1].end, "ambiguous")
        item.readings = choices
        yield item
    else:
        starts = [line.start for line in lines]
        table = tables.plainest_table(rows)
        item = malformed(source, table, starts, lines[-1].end)
        item.readings = list(_stacked_choices(table))
        yield item


def _stacked_choices(table: Table) -> Iterator[Reading]:
    """Several boards may stand one on another, with no blank line between."""
    size = len(table[0])
    if size > 2 and len(table) > size and len(table) % size == 0:
        boards = [as_board(table[top : top + size]) for top in range(0, len(table), size)]
        if all(boards):
            label = msg("Read it as {n} boards", n=len(boards))
            yield Reading(label, "\n".join(board.position for board in boards if board))


def _lost_row_choices(rows: list[str]) -> Iterator[Reading]:
    if len(rows) != 2 or tables.shows_blanks(rows) or grid.delimiter_of(rows):
        return
    if all(len(row) == 3 and " " not in row for row in rows):
        return
    for padded in (rows, [*rows, ""], ["", *rows]):
        if board := as_board([row.rstrip().ljust(len(padded)) for row in padded]):
            yield Reading(msg("Read it as {position}", position=board.position), board.position)
