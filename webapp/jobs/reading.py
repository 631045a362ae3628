"""Reads a paste for the web app."""

import base64
from typing import NamedTuple

import msgspec

from webapp.checker.reporting import report_on
from webapp.jobs.links import check_link
from webapp.jobs.replies import OpenedBook, SentScreenshot
from webapp.paste.options import Options
from webapp.paste.reading import WholeInput
from webapp.records.record import Record, Screenshot
from webapp.studies.books import book_of
from webapp.text import ExplainedError, msg

LONGEST_IN_BOX = 256 * 1024
_LARGEST_BOOK = 12 * 1024 * 1024


class Paste(NamedTuple):
    body: bytes
    is_file: bool  # Else it is text, in UTF-8.
    options: Options
    language: str
    notation: str = "iccs"

    def read(self) -> WholeInput:
        return WholeInput(self.body if self.is_file else self.body.decode(), self.options)


def reports(paste: Paste) -> bytes:
    made = [report_on(each, paste.language) for each in paste.read().one_at_a_time()]
    return msgspec.json.encode({"reports": made})


def read_book(paste: Paste) -> bytes:
    return encoded_book(paste.read(), paste.options)


def encoded_book(found: WholeInput, options: Options) -> bytes:
    text = found.text if found.text and len(found.text) <= LONGEST_IN_BOX else None
    address = check_link(text, options.game, options.k, options.rule) if text else None
    screenshots = {
        index: SentScreenshot(data_url(shot), shot.unsure, shot.is_flipped)
        for index, record in enumerate(found)
        if (shot := record.screenshot)
    }
    encoded = msgspec.json.encode(OpenedBook(book_of(found), text, address, screenshots))
    if len(encoded) > _LARGEST_BOOK:
        raise ExplainedError(msg("This is too large for the page. Use “qipan check”."))
    return encoded


def data_url(screenshot: Screenshot) -> str:
    return "data:image/jpeg;base64," + base64.b64encode(screenshot.jpeg).decode()


def for_script(json: bytes) -> bytes:
    """So that no text in it can end its element."""
    return json.replace(b"<", b"\\u003c")


def gist_of(record: Record, language: str, notation: str) -> str:
    judged = record.judgement
    said = [fault.message for fault in judged.faults] or judged.summary
    return said[0].render(language, notation) if said else ""
