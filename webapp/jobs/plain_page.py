"""What the Analysis page shows without a script: one position, or a table of many."""

import html
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.checker import exporting
from webapp.checker.report import Report
from webapp.checker.reporting import report_on
from webapp.formats.source import excerpt
from webapp.games.drawing import View
from webapp.games.variant import Variant
from webapp.jobs.reading import LONGEST_IN_BOX, Paste, data_url, encoded_book, for_script, gist_of
from webapp.records.record import Record
from webapp.text import Notated

ROWS_PER_SHEET = 100


class Wanted(NamedTuple):
    """Which part of a book a page without a script shows."""

    item: int | None
    sheet: int
    language: str
    notation: str


class TableRow(NamedTuple):
    number: int
    title: str
    verdict: str
    gist: str
    position: str


@dataclass
class Examination:
    """One position or a table of many, for a page without a script; and the book for one with."""

    count: int
    item: int = 1
    report: Report | None = None
    variant: Variant | None = None
    moves: list[str] = field(default_factory=list)  # In the reader's notation.
    picture: str = ""
    screenshot: str = ""  # A data URL.
    text: str = ""  # What the report reads back from.
    rows: list[TableRow] = field(default_factory=list)
    totals: dict[str, int] = field(default_factory=dict)
    for_box: bytes | None = None
    script_json: bytes = b""  # Encoded here, as a large tree would hold up the server.

    @property
    def sheets(self) -> int:
        return (self.count - 1) // ROWS_PER_SHEET + 1


def examine(paste: Paste, wanted: Wanted) -> Examination:
    found = paste.read()
    result = examine_records(len(found), found.__getitem__, wanted)
    text = found.text
    if text is None:  # A binary file's games as PGN, from which the page can ask for any again.
        records = [*found]
        text = exporting.as_file(records) if any(each.start for each in records) else ""
    result.for_box = for_box(text.encode())
    if result.for_box is not None:
        result.script_json = for_script(encoded_book(found, paste.options))
    return result


def examine_records(count: int, load: Callable[[int], Record], wanted: Wanted) -> Examination:
    result = Examination(count)
    item, sheet, language, notation = wanted
    if count == 1 or item:
        result.item = min(item or 1, count)
        record = load(result.item - 1)
        result.variant = record.variant
        result.report = report_on(record, language, notation)
        result.report.variations = []
        result.moves = _spelt(record, result.report, notation)
        result.picture = exporting.as_picture(record, language, View(notation))
        result.screenshot = data_url(record.screenshot) if record.screenshot else ""
        if record.start and len(text := exporting.as_text(record)) <= LONGEST_IN_BOX:
            result.text = text
    else:
        result.totals = dict(Counter(load(n).verdict for n in range(count)))
        shown = range(count)[(min(sheet, result.sheets) - 1) * ROWS_PER_SHEET :][:ROWS_PER_SHEET]
        result.rows = [_row(n + 1, load(n), language, notation) for n in shown]
    return result


def _spelt(record: Record, report: Report, notation: str) -> list[str]:
    if not (report.start and report.moves and record.variant.has_spellings):
        return report.moves
    spellings = record.variant.begin(report.start).spell_line(report.moves)
    return [
        str(Notated(*each).spelt(notation)) for each in zip(report.moves, spellings, strict=True)
    ]


def for_box(text: bytes) -> bytes | None:
    """Escaped for the page's box. None if it is too large to send back."""
    return html.escape(text.decode()).encode() if len(text) <= LONGEST_IN_BOX else None


def _row(number: int, record: Record, language: str, notation: str) -> TableRow:
    title = record.title or record.variant.name.render(language)
    position = excerpt(record.judgement.position, 70)
    return TableRow(number, title, record.verdict, gist_of(record, language, notation), position)
