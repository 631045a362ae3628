"""Reads a paste for the web app."""

import base64
import html
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from webapp.checker import exporting
from webapp.checker.report import Report
from webapp.checker.reporting import report_on
from webapp.formats.source import excerpt
from webapp.games.drawing import View
from webapp.games.variant import Variant
from webapp.jobs.links import check_link
from webapp.jobs.replies import OpenedBook, SentScreenshot
from webapp.paste.options import Options
from webapp.paste.reading import Input
from webapp.records.record import Record, Screenshot
from webapp.studies.books import book_of
from webapp.text import ExplainedError, msg

ROWS_PER_SHEET = 100
_LONGEST_IN_BOX, _LARGEST_BOOK = 256 * 1024, 12 * 1024 * 1024


class Paste(NamedTuple):
    body: bytes
    is_file: bool  # Else it is text, in UTF-8.
    options: Options
    language: str
    notation: str = "iccs"

    def read(self) -> Input:
        return Input(self.body if self.is_file else self.body.decode(), self.options)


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


def reports(paste: Paste) -> bytes:
    made = [report_on(each, paste.language) for each in paste.read().one_at_a_time()]
    return msgspec.json.encode({"reports": made})


def read_book(paste: Paste) -> bytes:
    return _opened(paste.read(), paste.options)


def _opened(found: Input, options: Options) -> bytes:
    text = found.text if found.text and len(found.text) <= _LONGEST_IN_BOX else None
    address = check_link(text, options.game, options.k, options.rule) if text else None
    screenshots = {
        index: SentScreenshot(_data_url(shot), shot.unsure, shot.is_flipped)
        for index, record in enumerate(found)
        if (shot := record.screenshot)
    }
    encoded = msgspec.json.encode(OpenedBook(book_of(found), text, address, screenshots))
    if len(encoded) > _LARGEST_BOOK:
        raise ExplainedError(msg("This is too large for the page. Use “qipan check”."))
    return encoded


def _data_url(screenshot: Screenshot) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(screenshot.jpeg).decode()


def examine(paste: Paste, wanted: Wanted) -> Examination:
    found = paste.read()
    result = examine_records(len(found), found.__getitem__, wanted)
    text = found.text
    if text is None:  # A binary file's games as PGN, from which the page can ask for any again.
        records = [*found]
        text = exporting.as_file(records) if any(each.start for each in records) else ""
    result.for_box = for_box(text.encode())
    if result.for_box is not None:
        result.script_json = for_script(_opened(found, paste.options))
    return result


def examine_records(count: int, load: Callable[[int], Record], wanted: Wanted) -> Examination:
    result, (item, sheet, language, notation) = Examination(count), wanted
    if count == 1 or item:
        result.item = min(item or 1, count)
        record = load(result.item - 1)
        result.variant = record.variant
        result.report = report_on(record, language, notation)
        result.report.variations = []
        result.picture = exporting.as_picture(record, language, View(notation))
        result.screenshot = _data_url(record.screenshot) if record.screenshot else ""
        if record.start and len(text := exporting.as_text(record)) <= _LONGEST_IN_BOX:
            result.text = text
    else:
        result.totals = dict(Counter(load(n).verdict for n in range(count)))
        shown = range(count)[(min(sheet, result.sheets) - 1) * ROWS_PER_SHEET :][:ROWS_PER_SHEET]
        result.rows = [_row(n + 1, load(n), language, notation) for n in shown]
    return result


def for_box(text: bytes) -> bytes | None:
    """Escaped for the page's box. None if it is too large to send back."""
    return html.escape(text.decode()).encode() if len(text) <= _LONGEST_IN_BOX else None


def for_script(json: bytes) -> bytes:
    """So that no text in it can end its element."""
    return json.replace(b"<", b"\\u003c")


def gist_of(record: Record, language: str, notation: str) -> str:
    judged = record.judgement
    said = [fault.message for fault in judged.faults] or judged.summary
    return said[0].render(language, notation) if said else ""


def _row(number: int, record: Record, language: str, notation: str) -> TableRow:
    title = record.title or record.variant.name.render(language)
    position = excerpt(record.judgement.position, 70)
    return TableRow(number, title, record.verdict, gist_of(record, language, notation), position)
