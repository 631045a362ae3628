"""DhtmlXQ, the tags of dpxq.com. A point is two digits: the file, then the row from the top."""

import html
import re
from collections.abc import Iterator

from webapp.formats.source import Source
from webapp.formats.written_record import WrittenRecord, record_at
from webapp.formats.xiangqi.fens import NOT_A_FEN, read_fen
from webapp.formats.xiangqi.points import move_by_points, place_pieces
from webapp.records.written_tree import MAX_PLIES, WrittenLine, WrittenMove, require_short_record
from webapp.text import msg

# Closing tags can be wrong or missing, so a value ends at the next tag of any name.
_TAG = re.compile(r"\[(/?)DhtmlXQ(?:iFrame|HTML|_(\w{1,40}))?\]", re.I)
_KEPT = {name.lower(): name for name in ("Title", "Event", "Date", "Red", "Black", "Round")}
_RESULTS = {"红胜": "1-0", "黑胜": "0-1", "和棋": "1/2-1/2", "和局": "1/2-1/2"}
_BRANCH = re.compile("move_([0-9]{1,6})_([0-9]{1,6})_([0-9]{1,6})")  # Parent, ply and number.
_COMMENT = re.compile("comment(?:([0-9]{1,6})_)?([0-9]{1,6})")  # Branch and ply.
_ENTITY = re.compile(r"&#?\w{1,10};")


def read_dhtmlxq(source: Source) -> Iterator[WrittenRecord]:
    tags = [tag for tag in _TAG.finditer(source.text) if not source.in_comment(tag.start())]
    values: dict[str, tuple[int, int]] = {}
    start = tags[0].start() if tags else 0
    for index, tag in enumerate(tags):
        name = (tag[2] or "").lower()
        is_repeated = not tag[1] and name in values and name in ("binit", "movelist")
        if values and (not name or is_repeated):
            yield _read(source, values, start, tag.start())
            values = {}
            start = tag.start()
        if name and not tag[1]:
            end = tags[index + 1].start() if index + 1 < len(tags) else len(source.text)
            values[name] = tag.end(), end
        elif not name:
            start = tag.start()
    if values:
        yield _read(source, values, start, max(tags[-1].end(), *(e for _, e in values.values())))


def _point(digits: str) -> int | None:
    return (9 - int(digits[1])) * 9 + int(digits[0]) if digits[0] != "9" else None


def _read(
    source: Source, values: dict[str, tuple[int, int]], start: int, end: int
) -> WrittenRecord:
    def digits(name: str) -> str:
        return re.sub(r"\s+|<br\s*/?>", "", source.text[slice(*values.get(name, (0, 0)))])

    item = record_at(source, (start, end), "xiangqi", "dhtmlxq")
    item.first_rank = 0
    if digits("fen"):
        first = re.compile(r"\S").search(source.text, values["fen"][0])
        if not first or read_fen(source, first.start(), item) is None:
            item.refuse(NOT_A_FEN, values["fen"][0])
    elif binit := digits("binit"):
        if not re.fullmatch("[0-9]{64}", binit):
            cause = msg("binit must be 64 digits; this has {n} characters.", n=len(binit))
            item.refuse(cause, values["binit"][0])
        else:
            points = [_point(binit[i : i + 2]) for i in range(0, 64, 2)]
            place_pieces(item, points, values["binit"][0])
    _add_moves(item, item.tree.main, digits("movelist"), values.get("movelist", (0, 0))[0])
    lines = {0: (0, 1)}  # By a branch's number: its place in the tree, and its first ply.
    named = filter(None, map(_BRANCH.fullmatch, values))
    branches = sorted((int(b[3]), int(b[1]), int(b[2]), b[0]) for b in named)
    for number, parent, ply, name in branches:
        place, first_ply = lines.get(parent, (0, ply + 1))
        # One that begins where no line is gets an index that none reaches, and so a note.
        index = ply - first_ply if ply >= first_ply else MAX_PLIES + 1
        lines[number] = item.tree.branch(place, index), ply
        _add_moves(item, item.tree.lines[-1], digits(name), values[name][0])
    for name, span in values.items():
        raw = source.raw[slice(*span)]
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), raw).strip()
        if (found := _COMMENT.fullmatch(name)) and (line := lines.get(int(found[1] or 0))):
            item.tree.lines[line[0]].comment(text.replace("||", "\n"), int(found[2]) - line[1] + 1)
        elif name == "result" and (
            said := _RESULTS.get(text[:2].replace("勝", "胜").replace("紅", "红"))
        ):
            item.tags["Result"] = said
        elif name in _KEPT and text:
            item.tags[_KEPT[name]] = text
    return item


def _add_moves(item: WrittenRecord, line: WrittenLine, digits: str, offset: int) -> None:
    require_short_record(len(digits) // 4)
    for at in range(0, len(digits), 4):
        if not re.fullmatch("[0-8][0-9][0-8][0-9]", move := digits[at : at + 4]):
            cause = msg("movelist must have four digits for each move, all on the board.")
            item.tree.add(line, WrittenMove(move, offset, cause))
            return
        item.tree.add(line, move_by_points(_point(move[:2]), _point(move[2:])))
