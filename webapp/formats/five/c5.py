"""C5, of China's computer games contests: `{[C5][Black][White][result][date][event];B(H,8)}`."""

import re
from collections.abc import Iterator

from webapp.formats.five.records import new_record
from webapp.formats.source import Source, excerpt
from webapp.formats.written import WrittenRecord
from webapp.records.replay import not_a_move
from webapp.records.written import WrittenMove

HINT = r"(?i)\{\s*+\[C5\]"
_RECORD = re.compile(rf"{HINT}(?P<fields>(?:\s*+\[[^\]]*+\])*+)(?P<moves>[^{{}}]*+)\}}?")
_MOVE = re.compile(r"(?i)([BW]) ?\( ?([A-Z]) ?, ?([0-9]{1,2}) ?\)(?: ?MARK\[(-?[12])\])?|[^;\s]+")
_MARKS = {"1": "!", "2": "!!", "-1": "?", "-2": "??"}
_RESULTS = {"先": "1-0", "后": "0-1", "後": "0-1", "平": "1/2-1/2", "和": "1/2-1/2"}


def read_c5(source: Source) -> Iterator[WrittenRecord]:
    """The contests play with renju's bans."""
    for found in _RECORD.finditer(source.text):
        record = new_record(source, found.span(), "c5")
        fields = re.findall(r"\[([^\]]*)\]", source.raw[slice(*found.span("fields"))])
        tags = dict(zip(("Black", "White", "Result", "Date", "Event"), fields, strict=False))
        record.result, record.rule = _RESULTS.get(tags.pop("Result", "")[:1]), "renju"
        record.tags = {name: value for name, value in tags.items() if value}
        record.title = " – ".join(filter(None, fields[:2]))
        for move in _MOVE.finditer(source.text, *found.span("moves")):
            side, column, row, mark = move.groups()
            written = WrittenMove("", move.start(), not_a_move(excerpt(move[0])))
            if side:
                mover = "x" if side in "Bb" else "o"
                written = WrittenMove(column + row, move.start(), None, mover, _MARKS.get(mark, ""))
            record.tree.add(record.tree.main, written)
        yield record
