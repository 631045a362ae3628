"""Reads capture puzzles: arrays, rows on lines, and rows joined by slashes."""

import re
from collections.abc import Iterator, Sequence

from webapp.formats.written_record import WrittenRecord, record_at
from webapp.games.capture.puzzle import LETTERS, MAX_SIZE
from webapp.paste.grids import lines as grid
from webapp.paste.grids.arrays import find_arrays
from webapp.paste.pasted_text import PastedText, TextLine
from webapp.text import msg

_DROP_LETTERS = str.maketrans("", "", LETTERS)
_DROP_PUNCTUATION = str.maketrans("", "", grid.PUNCTUATION)
_SLASHED = re.compile(r"(?<![A-Za-z0-9./])[JPCBjpcb.]++(?:/[JPCBjpcb.]++)++(?![A-Za-z0-9/])")


def _cells(row: str) -> str:
    return row.replace("…", "...").translate(_DROP_PUNCTUATION)


def _could_be_row(text: str) -> bool:
    cells = _cells(text)
    strays = cells.translate(_DROP_LETTERS)
    return 3 * len(strays) <= len(cells) and (not strays or strays.isalnum())


def _is_puzzle(rows: Sequence[str], named: str | None) -> bool:
    cells = "".join(rows)
    strays = len(cells.translate(_DROP_LETTERS))
    if not cells or 3 * strays > len(cells):
        return False
    if named:
        return len(cells) > 1
    if "J" in cells and "j" in cells:
        return "." in cells or len(rows) > 1 or not strays
    if "J" in cells or "j" in cells:
        return "." in cells and (len(rows) > 1 or (len(cells) > 4 and not strays))
    return len(rows) > 1 and not strays and "." in cells and bool(re.search("[PCpc]", cells))


def _read(
    source: PastedText, rows: list[str], starts: list[int], end: int, format_: str
) -> WrittenRecord:
    item = record_at(source, (starts[0], end), "capture", format_)
    if max(len(rows), *map(len, rows)) > MAX_SIZE:
        cause = msg("The board is larger than {most}×{most}.", most=MAX_SIZE)
        return item.refuse(cause, starts[0], "too_large")
    problems = (
        (index, grid.stray_cell(index, strays[0], " ".join(LETTERS)))
        for index, row in enumerate(rows)
        if (strays := row.translate(_DROP_LETTERS))
    )
    if problem := next(problems, None) or (len({*map(len, rows)}) > 1 and grid.uneven_row(rows)):
        return item.refuse(problem[1], starts[min(problem[0], len(starts) - 1)])
    item.start = "/".join(rows)
    return item


def read_arrays(source: PastedText) -> Iterator[WrittenRecord]:
    if not source.game and not re.search("[Jj]", source.text):
        return
    for array in find_arrays(source.text, square=False):
        rows = [
            _cells(row) if isinstance(row, str) else "".join(cell.strip() or "." for cell in row)
            for row in array.rows
        ]
        if _is_puzzle(rows, source.game) and array.closed:
            yield _read(source, rows, [array.start], array.end, "array")
        elif _is_puzzle(rows, source.game):
            item = record_at(source, (array.start, array.end))
            yield item.refuse(grid.UNCLOSED_ARRAY, array.start)


def read_slashed(source: PastedText) -> Iterator[WrittenRecord]:
    for line in source.lines():
        if "/" not in line.text:
            continue
        rows = [_cells(row) for row in grid.strip_markup(line.text).strip().strip("/").split("/")]
        if len(rows) > 1 and all(map(_could_be_row, rows)) and _is_puzzle(rows, source.game):
            yield _read(source, rows, [line.start], line.end, "rows")
            continue
        for found in _SLASHED.finditer(line.text):
            rows = found[0].split("/")
            if rows[-1].endswith(".") and len(rows[-1]) == len(rows[0]) + 1:
                rows[-1] = rows[-1][:-1]  # The full stop of the sentence around it.
            if len(rows[0]) > 1 and _is_puzzle(rows, source.game):
                start, end = line.start + found.start(), line.start + found.end()
                yield _read(source, rows, [start], end, "rows")


def read_rows(source: PastedText) -> Iterator[WrittenRecord]:
    if not source.game and not re.search("[JjPCpc]", source.text):
        return
    for run in grid.runs_of_rows(source, _could_be_row):
        for block, joined in _blocks(run):
            rows = _rows_of(block)
            block = [line for line, row in zip(block, rows, strict=True) if row]
            rows = [*filter(None, rows)]
            if len(rows) > 2 and rows[0].translate(_DROP_LETTERS) and len(rows[0]) != len(rows[1]):
                block, rows = block[1:], rows[1:]  # A title that looks a little like a row.
            if _is_puzzle(rows, source.game):
                item = _read(source, rows, [line.start for line in block], block[-1].end, "rows")
                if joined:
                    item.note(*grid.JOINED)
                yield item


def _blocks(run: list[TextLine]) -> Iterator[tuple[list[TextLine], bool]]:
    """A blank line parts two boards, unless they are as wide and have one set of generals."""
    block: list[TextLine] = []
    generals: set[str] = set()
    joined = False
    for first, last in grid.paragraphs(run):
        paragraph = run[first:last]
        rules = [n for n, line in enumerate(paragraph) if grid.is_rule(line.text)]
        if rules == [1] and not paragraph[0].text.strip("| "):  # A Markdown table's empty header.
            paragraph = paragraph[1:]
        if not (lines := [line for line in paragraph if not grid.is_rule(line.text)]):
            continue
        own = {general for general in "Jj" for line in lines if general in line.text}
        if block and (own & generals or len(_cells(lines[0].text)) != len(_cells(block[-1].text))):
            yield block, joined
            block = []
            generals = set()
        joined = bool(block)
        block += lines
        generals |= own
    if block:
        yield block, joined


def _rows_of(block: list[TextLine]) -> list[str]:
    texts = [grid.strip_markup(line.text) for line in block]
    delimiter = grid.delimiter_of(texts)
    if delimiter is None or any("." in text for text in texts):
        return [_cells(text) for text in texts]
    if delimiter == "|" and all(re.fullmatch(r"\s*\|.*\|\s*", text) for text in texts):
        texts = [text.strip()[1:-1] for text in texts]
    return ["".join(cell or "." for cell in grid.split_cells(text, delimiter)) for text in texts]
