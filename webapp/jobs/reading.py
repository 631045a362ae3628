"""Reads a paste for the web app."""

import base64
import html
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from webapp.checker import exporting
from webapp.checker.books import book_of
from webapp.checker.checking import Checked
from webapp.checker.report import Report
from webapp.formats.items import Document, Screenshot
from webapp.formats.source import excerpt
from webapp.games.drawing import View
from webapp.jobs.links import check_link
from webapp.paste.reading import Input, Options, read_input
from webapp.text import ExplainedError, msg

ROWS_PER_SHEET = 1000
_LONGEST_IN_BOX, _LARGEST_BOOK = 256 * 1024, 12 * 1024 * 1024


class Paste(NamedTuple):
    body: bytes
    is_file: bool  # Else it is text, in UTF-8.
    options: Options
    language: str
    notation: str = "iccs"

    def read(self) -> Input:
        return read_input(self.body if self.is_file else self.body.decode(), self.options)


class Wanted(NamedTuple):
    """Which part of a book a page without a script shows."""

    item: int | None
    sheet: int
    language: str
    notation: str


class TableRow(NamedTuple):
    number: int
    title: str
    game: str | None
    k: int | None
    verdict: str
    gist: str
    position: str


@dataclass
class Examination:
    """One position or a table of many, for a page without a script; and the book for one with."""

    count: int
    item: int = 1
    report: Report | None = None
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
    made = [Checked.of(each).report(paste.language) for each in paste.read().documents()]
    return msgspec.json.encode({"reports": made})


def read_book(paste: Paste) -> bytes:
    return _opened(paste.read(), paste.options)


def _opened(found: Input, options: Options) -> bytes:
    """The book, with its text if that fits the box, and its address if it fits one."""
    text = found.text if found.text and len(found.text) <= _LONGEST_IN_BOX else None
    address = check_link(text, options.game, options.k) if text else None
    screenshots = {
        index: {"url": _data_url(shot), "unsure": shot.unsure, "isFlipped": shot.is_flipped}
        for index, document in enumerate(found.documents())
        if (shot := document.screenshot)
    }
    sent = {"book": book_of(found), "text": text, "address": address, "screenshots": screenshots}
    encoded = msgspec.json.encode(sent)
    if len(encoded) > _LARGEST_BOOK:
        raise ExplainedError(msg("This is too large for the page. Use “qipan check”."))
    return encoded


def _data_url(screenshot: Screenshot) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(screenshot.jpeg).decode()


def examine(paste: Paste, wanted: Wanted) -> Examination:
    found = paste.read()
    result = examine_documents(len(found.items), found.load, wanted)
    text = found.text
    if text is None:  # A binary file's games as PGN, from which the page can ask for any again.
        documents = [*found.documents()]
        text = exporting.as_file(documents) if any(each.record for each in documents) else ""
    result.for_box = for_box(text.encode())
    if result.for_box is not None:
        result.script_json = for_script(_opened(found, paste.options))
    return result


def examine_documents(count: int, load: Callable[[int], Document], wanted: Wanted) -> Examination:
    result, (item, sheet, language, notation) = Examination(count), wanted
    if count == 1 or item:
        result.item = min(item or 1, count)
        checked = Checked.of(load(result.item - 1))
        result.report = msgspec.structs.replace(checked.report(language, notation), variations=[])
        result.picture = exporting.as_picture(checked, language, View(notation))
        if screenshot := checked.document.screenshot:
            result.screenshot = _data_url(screenshot)
        record = checked.document.record
        if record and len(text := exporting.as_text(record)) <= _LONGEST_IN_BOX:
            result.text = text
    else:
        rows = [row_of(n + 1, Checked.of(load(n)), language, notation) for n in range(count)]
        result.totals = dict(Counter(row.verdict for row in rows))
        result.rows = rows[(min(sheet, result.sheets) - 1) * ROWS_PER_SHEET :][:ROWS_PER_SHEET]
    return result


def for_box(text: bytes) -> bytes | None:
    """Escaped for the page's box. None if it is too large to send back."""
    return html.escape(text.decode()).encode() if len(text) <= _LONGEST_IN_BOX else None


def for_script(json: bytes) -> bytes:
    """So that no text in it can end its element."""
    return json.replace(b"<", b"\\u003c")


def row_of(number: int, checked: Checked, language: str, notation: str) -> TableRow:
    said = [fault.message for fault in checked.faults[:1]] or (
        checked.judgement.summary[:1] if checked.judgement else []
    )
    gist = " ".join(sentence.render(language, notation) for sentence in said)
    position = excerpt(checked.judgement.position, 70) if checked.judgement else ""
    document, k = checked.document, checked.judgement.k if checked.judgement else None
    return TableRow(number, document.title, document.game, k, checked.verdict, gist, position)
