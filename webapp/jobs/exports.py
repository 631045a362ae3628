"""Writes files, pictures and links."""

from typing import Literal, NamedTuple

import msgspec

from webapp.checker import exporting
from webapp.checker.adapters import ADAPTERS
from webapp.checker.books import Item, checked_document
from webapp.checker.checking import Checked
from webapp.formats.items import Document
from webapp.games.drawing import View
from webapp.jobs.links import check_link
from webapp.jobs.reading import Paste
from webapp.jobs.request_bodies import decode_json
from webapp.text import ExplainedError, msg


class File(NamedTuple):
    body: str
    name: str
    mimetype: str = "text/plain"


class _Asked(msgspec.Struct):
    items: list[Item]
    kind: Literal["text", "notation", "picture"] = "text"
    flipped: bool = False


def _file(documents: list[Document], kind: str | None, language: str, view: View) -> File:
    if not (game := next((each.game for each in documents if each.record), None)):
        raise ExplainedError(msg("There is no position to download."))
    if kind == "picture":
        picture = exporting.as_picture(Checked.of(documents[0]), language, view, as_file=True)
        return File(picture, f"{game}.svg", "image/svg+xml")
    # Other programs read only ICCS reliably, so another notation has to be asked for.
    body = exporting.as_file(documents, view.notation if kind == "notation" else "iccs")
    return File(body, f"{game}.{ADAPTERS[game].file_suffix}")


def from_paste(paste: Paste, kind: str | None) -> File:
    return _file([paste.read().load(0)], kind, paste.language, View(paste.notation))


def from_items(body: bytes, language: str, notation: str) -> File:
    asked = decode_json(body, _Asked)
    documents = [*map(checked_document, asked.items)]
    return _file(documents, asked.kind, language, View(notation, asked.flipped))


def link_to_items(body: bytes) -> str | None:
    """None if it would be too long, or would not lead to the same thing."""
    documents = [*map(checked_document, decode_json(body, _Asked).items)]
    text, k = exporting.as_file(documents), None
    if len(documents) == 1 and (record := exporting.whole_record(documents[0])):
        text = exporting.as_text(record)
        k = record.setup.k if text == record.setup.position else None
    link = check_link(text, k=k)
    return link if link and exporting.reads_back(text, documents, k) else None
