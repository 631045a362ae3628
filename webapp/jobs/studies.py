"""Packs and opens studies."""

import zlib

import msgspec

from webapp.checker import exporting
from webapp.checker.reporting import report_on
from webapp.formats import pgn
from webapp.jobs import plain_page, reading
from webapp.jobs.replies import OpenedBook
from webapp.jobs.request_bodies import decode_json
from webapp.records.flat import Book, restore
from webapp.store.packed import PackedBook
from webapp.studies.answers import answer_key
from webapp.studies.books import accept, book_of
from webapp.text import ExplainedError, msg
from webapp.text.search import matches
from webapp.text.user_input import one_line

MOST_ITEMS = 2000
MOST_BYTES = 8 * 1024 * 1024
LONGEST_TITLE = 100
_TOO_LARGE = msg(
    "A study may hold up to {items} positions and games, in {size} MB. Split it into parts.",
    items=MOST_ITEMS,
    size=MOST_BYTES >> 20,
)


class _Tagged(msgspec.Struct):
    """A record without its moves, which are slow to decode."""

    title: str = ""
    tags: dict[str, str] = {}


class _TaggedBook(msgspec.Struct):
    items: list[_Tagged]
    title: str = ""


def _pack(book: Book) -> PackedBook:
    book.title = one_line(book.title, LONGEST_TITLE)
    if len(book.items) > MOST_ITEMS or len(encoded := msgspec.json.encode(book)) > MOST_BYTES:
        raise ExplainedError(_TOO_LARGE)
    problems = frozenset(answer_key(item.place) for item in book.items)
    return PackedBook(book.title, len(book.items), zlib.compress(encoded), problems)


def unpack(stored: bytes) -> Book:
    book = msgspec.json.decode(zlib.decompress(stored), type=Book)
    for item in book.items if book.version == 1 else ():
        item.tags = {pgn.as_tag_name(name): value for name, value in item.tags.items()}
    return book


def pack_paste(paste: reading.Paste, title: str) -> PackedBook:
    found = paste.read()
    if len(found) > MOST_ITEMS:
        raise ExplainedError(_TOO_LARGE)
    if not any(each.start for each in found) and (fault := found[0].root.fault):
        raise ExplainedError(fault.message)
    book = book_of(found)
    book.title = title or book.title or book.items[0].title
    return _pack(book)


def pack_edited(body: bytes, stored: bytes | None) -> PackedBook:
    """What is already in the stored book is not played through again."""
    packed = _pack(book := decode_json(body, Book))
    known = {*map(msgspec.json.encode, unpack(stored).items if stored else ())}
    for item in book.items:
        if msgspec.json.encode(item) not in known:
            accept(item)
    if not any(item.game and item.nodes and item.start for item in book.items):
        raise ExplainedError(msg("There is no position to save."))
    return packed


def reports(stored: bytes, ids: dict[str, str], language: str) -> bytes:
    book = unpack(stored)
    made = [report_on(restore(item), language) for item in book.items]
    return msgspec.json.encode({**ids, "title": book.title, "reports": made})


def examine(stored: bytes, wanted: plain_page.Wanted) -> plain_page.Examination:
    book = unpack(stored)
    items = book.items
    found = plain_page.examine_records(len(items), lambda index: restore(items[index]), wanted)
    found.for_box = b""
    found.script_json = reading.for_script(msgspec.json.encode(OpenedBook(book)))
    return found


def count_matches(stored: bytes, query: str, result: str) -> int:
    book = msgspec.json.decode(zlib.decompress(stored), type=_TaggedBook)
    return sum(
        result in ("", item.tags.get("Result"))
        and matches(query, [book.title, item.title, *item.tags.values()])
        for item in book.items
    )


def as_file(stored: bytes, language: str) -> str:
    records = map(restore, unpack(stored).items)
    return exporting.as_file([each.with_opening_tags(language) for each in records])
