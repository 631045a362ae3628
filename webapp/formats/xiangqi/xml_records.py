"""Records in XML: CCBridge's CBF and Pengfei's PFC. Any other that has moves is refused."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from webapp.formats.source import Source
from webapp.formats.written_record import WrittenRecord, record_at
from webapp.formats.xiangqi.fens import BEGINNING, NOT_A_FEN, read_fen
from webapp.formats.xiangqi.points import move_by_points
from webapp.records.movetext import RESULTS
from webapp.records.written_tree import WrittenMove
from webapp.text import msg

UNKNOWN_MOVES = msg("This has moves in a form that Qipan does not read. Save it as PGN.")
_ROOT = re.compile(r"<(ChineseChessRecord|n(?= [^<>]{0,300}\bm=))\b")
_OTHER_MOVES = re.compile(r"(?i)<(?:(?:move|step|ply)\w{0,10}|mv?)[ >]|<\w[^<>]{0,200}? moves?=")
_TAGS = {"Name": "Title", "Contest": "Event"} | {
    name: name for name in ("Round", "Date", "Site", "Red", "Black")
}


def read_xml(source: Source) -> Iterator[WrittenRecord]:
    text = source.text
    done = 0
    while root := _ROOT.search(text, done):
        if source.in_comment(root.start()):
            done = root.end()
            continue
        closing = f"</{root[1]}>"
        end = text.rfind(closing, done) if root[1] == "n" else text.find(closing, root.start())
        done = end + len(closing) if end > root.start() else len(text)
        format_ = "pfc" if root[1] == "n" else "cbf"
        item = record_at(source, (root.start(), done), "xiangqi", format_)
        item.first_rank = 0
        try:
            # Cut at its root, it has no DOCTYPE, and so no entities to expand.
            element = ElementTree.fromstring(source.raw[root.start() : done])
        except ElementTree.ParseError as error:
            item.refuse(msg("The XML is damaged: {cause}", cause=str(error)), root.start())
        else:
            (_read_pfc if item.format == "pfc" else _read_cbf)(element, item)
        yield item
    moves = not done and re.match(r"\s*+<", text) and _OTHER_MOVES.search(text)
    if moves and re.search(BEGINNING, text):
        item = record_at(source, (0, len(text)), "xiangqi")
        yield item.refuse(UNKNOWN_MOVES, moves.start(), "unrecognised")


def _set_position(item: WrittenRecord, fen: str | None) -> None:
    if fen and fen.strip():
        if read_fen(Source(fen.strip()), 0, item) is None:
            item.refuse(NOT_A_FEN)
        item.side_known = item.side_known and not item.tree.size  # A first move outranks it.


def _read_cbf(root: ElementTree.Element, item: WrittenRecord) -> None:
    for name, tag in _TAGS.items():
        if text := root.findtext(f"Head/{name}", "").strip():
            item.tags[tag] = text
    if (result := root.findtext("Head/RecordResult")) in ("1", "2", "3"):
        item.tags["Result"] = RESULTS[int(result) - 1]
    more = True
    for index, element in enumerate(root.iterfind("MoveList/Move")):
        value = element.get("value", "")
        comment = element.text or ""
        if value == "00-00" and (index == 0 or not more):
            item.tree.main.comment(comment)
            continue
        if not more:
            item.tree.add(item.tree.main, WrittenMove("", problem=UNKNOWN_MOVES))
            break
        points = re.fullmatch("([0-8])([0-9])-([0-8])([0-9])", value)
        origin, target = (
            9 * (9 - int(points[i + 1])) + int(points[i]) if points else None for i in (1, 3)
        )
        flags = {
            "is_last": element.get("end") == "1",
            "has_alternative": element.get("branch") == "1",
        }
        more = item.tree.add_depth_first(move_by_points(origin, target, comment), **flags)
    _set_position(item, root.findtext("Head/FEN"))


def _read_pfc(root: ElementTree.Element, item: WrittenRecord) -> None:
    item.tree.main.comment(root.get("c", ""))
    stack = [(child, index > 0) for index, child in enumerate(reversed(root))]
    while stack:
        element, has_alternative = stack.pop()
        comment = element.get("c", "").strip()
        move = WrittenMove(element.get("m", "")[:40], comments=[comment] if comment else [])
        item.tree.add_depth_first(move, is_last=len(element) == 0, has_alternative=has_alternative)
        stack += [(child, index > 0) for index, child in enumerate(reversed(element))]
    _set_position(item, root.get("m"))
