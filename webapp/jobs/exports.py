"""Writes files, pictures and links."""

from typing import Literal, NamedTuple

import msgspec

from webapp.checker import exporting
from webapp.formats.five.sgf_writing import write_sgf
from webapp.formats.xiangqi.xqf_writing import write_xqf
from webapp.games.drawing import View
from webapp.jobs.links import check_link
from webapp.jobs.reading import Paste
from webapp.jobs.request_bodies import decode_json
from webapp.records.flat import FlatRecord
from webapp.records.record import Record
from webapp.studies.books import accept
from webapp.text import ExplainedError, msg


class File(NamedTuple):
    body: str | bytes
    name: str
    mimetype: str = "text/plain"


class _ExportRequest(msgspec.Struct):
    items: list[FlatRecord]
    kind: Literal["text", "notation", "picture", "sgf", "xqf"] = "text"
    flipped: bool = False


def _file(records: list[Record], kind: str | None, language: str, view: View) -> File:
    if not (variant := next((each.variant for each in records if each.start), None)):
        raise ExplainedError(msg("There is no position to download."))
    if kind == "picture":
        picture = exporting.as_picture(records[0], language, view, as_file=True)
        return File(picture, f"{variant.key}.svg", "image/svg+xml")
    records = [each.with_opening_tags(language) for each in records]
    if kind == "sgf":
        return File("".join(map(write_sgf, records)), "five.sgf", "application/x-go-sgf")
    if kind == "xqf":
        if len(records) > 1:
            raise ExplainedError(msg("An XQF file holds one game. Download one at a time."))
        return File(write_xqf(records[0]), "xiangqi.xqf", "application/octet-stream")
    # Other programs read only ICCS reliably, so another notation has to be asked for.
    body = exporting.as_file(records, view.notation if kind == "notation" else "iccs")
    return File(body, f"{variant.key}.{variant.file_suffix}")


def from_paste(paste: Paste, kind: str | None) -> File:
    return _file([paste.read()[0]], kind, paste.language, View(paste.notation))


def from_items(body: bytes, language: str, notation: str) -> File:
    asked = decode_json(body, _ExportRequest)
    return _file([*map(accept, asked.items)], asked.kind, language, View(notation, asked.flipped))


def link_to_items(body: bytes) -> str | None:
    """None if it would be too long, or would not lead to the same thing."""
    records = [*map(accept, decode_json(body, _ExportRequest).items)]
    text = exporting.as_file(records)
    k = None
    if len(records) == 1 and (only := records[0]).start:
        text = exporting.as_text(exporting.for_writing(only))
        k = only.variant.k if text == only.start else None
    link = check_link(text, k=k)
    return link if link and exporting.reads_back(text, records, k) else None
