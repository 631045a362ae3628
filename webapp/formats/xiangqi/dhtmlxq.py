"""DhtmlXQ, the tags of dpxq.com. A point is two digits: the file, then the row from the top."""

import html
import re
from collections.abc import Iterator

from webapp.formats.source import ParsedItem, Source, require_short_record
from webapp.formats.xiangqi.fens import read_fen
from webapp.formats.xiangqi.record import SHARED_POINT, SKIPPED_VARIATIONS, Record
from webapp.games.xiangqi.pieces import SIDES
from webapp.records import pgn
from webapp.text import msg

# Closing tags can be wrong or missing, so a value ends at the next tag of any name.
_TAG = re.compile(r"\[(/?)DhtmlXQ(?:iFrame|HTML|_(\w{1,40}))?\]", re.I)
_KEPT = {name.lower(): name for name in ("Title", "Event", "Date", "Red", "Black", "Round")}


def read_dhtmlxq(source: Source, named: bool) -> Iterator[ParsedItem]:
    tags = list(_TAG.finditer(source.text))
    values: dict[str, tuple[int, int]] = {}
    start = tags[0].start() if tags else 0
    for index, tag in enumerate(tags):
        name = (tag[2] or "").lower()
        if values and (not name or (not tag[1] and name in values.keys() & {"binit", "movelist"})):
            yield _read(source, values, start, tag.start())
            values, start = {}, tag.start()
        if name and not tag[1]:
            end = tags[index + 1].start() if index + 1 < len(tags) else len(source.text)
            values[name] = tag.end(), end
        elif not name:
            start = tag.start()
    if values:
        yield _read(source, values, start, max(tags[-1].end(), *(e for _, e in values.values())))


def _point(digits: str) -> int | None:
    return (9 - int(digits[1])) * 9 + int(digits[0]) if digits[0] != "9" else None


def _read(source: Source, values: dict[str, tuple[int, int]], start: int, end: int) -> ParsedItem:
    def digits(name: str) -> str:
        return re.sub(r"\s+|<br\s*/?>", "", source.text[slice(*values.get(name, (0, 0)))])

    record = Record(start=start, end=end, format="dhtmlxq", first_rank=0)
    if digits("fen"):
        first = re.compile(r"\S").search(source.text, values["fen"][0])
        if not first or read_fen(source, first.start(), record) is None:
            record.mark_malformed(source, values["fen"][0], msg("The position is not a FEN."))
    elif binit := digits("binit"):
        if not re.fullmatch("[0-9]{64}", binit):
            cause = msg("binit must be 64 digits; this has {n} characters.", n=len(binit))
            record.mark_malformed(source, values["binit"][0], cause)
        elif not record.place([_point(binit[i : i + 2]) for i in range(0, 64, 2)]):
            record.mark_malformed(source, values["binit"][0], SHARED_POINT)
    moves = digits("movelist")
    require_short_record(len(moves) // 4)
    if re.fullmatch("(?:[0-8][0-9][0-8][0-9])*", moves):
        for i in range(0, len(moves), 4):
            record.add_by_points(_point(moves[i : i + 2]) or 0, _point(moves[i + 2 : i + 4]) or 0)
    else:
        cause = msg("movelist must have four digits for each move, all on the board.")
        record.mark_malformed(source, values["movelist"][0], cause)
    for name, span in values.items():
        text = html.unescape(source.raw[slice(*span)]).strip()
        if found := re.fullmatch("comment(?:0_)?([0-9]{1,5})", name):
            record.comment(int(found[1]), text.replace("||", "\n"))
        elif name.startswith("move_") and text:
            record.note(*SKIPPED_VARIATIONS)
        elif name in _KEPT and text:
            record.tags[_KEPT[name]] = text[:500]
    record.title = record.tags.get("Title") or pgn.title_from(record.tags, SIDES)
    return record.finished()
