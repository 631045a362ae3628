"""C5, of China's computer games contests: `{[C5][Black][White][result][date][event];B(H,8)}`."""

import re
from collections.abc import Iterator

from webapp.formats.five.boards import new_record
from webapp.formats.source import Source, excerpt
from webapp.formats.written_record import WrittenRecord
from webapp.records.replay import not_a_move
from webapp.records.written_tree import WrittenMove

_START = r"(?i)\{\s*+\[C5\]"
_RECORD = re.compile(rf"{_START}(?P<fields>(?:\s*+\[[^\]]*+\])*+)(?P<moves>[^{{}}]*+)\}}?")
_MOVE = re.compile(r"(?i)([BW]) ?\( ?([A-Z]) ?, ?([0-9]{1,2}) ?\)(?: ?MARK\[(-?[12])\])?|[^;\s]+")
_MARKS = {"1": "!", "2": "!!", "-1": "?", "-2": "??"}
_RESULTS = {
    "1-0": "(?:先手|黑[方棋]?)[胜勝]|(?:[后後]手|白[方棋]?)[负負]",
    "0-1": "(?:先手|黑[方棋]?)[负負]|(?:[后後]手|白[方棋]?)[胜勝]",
    "1/2-1/2": "[平和][局棋]?",
}


def read_c5(source: Source) -> Iterator[WrittenRecord]:
    """The contests play with renju's bans."""
    for found in _RECORD.finditer(source.text):
        record = new_record(source, found.span(), "c5")
        fields = re.findall(r"\[([^\]]*)\]", source.raw[slice(*found.span("fields"))])
        tags = dict(zip(("Black", "White", "Result", "Date", "Event"), fields, strict=False))
        said = tags.get("Result", "")
        record.rule = "renju"
        tags["Result"] = next(
            (r for r, words in _RESULTS.items() if re.fullmatch(words, said)), said
        )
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
