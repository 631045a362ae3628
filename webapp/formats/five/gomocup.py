"""Gomocup's BOARD command: a line of `column,row,owner` for each stone, and then DONE."""

import re
from collections.abc import Iterator

from webapp.formats.five.boards import bad_size, name_mover, new_record, put_stone
from webapp.formats.five.rule_field import rule_of
from webapp.formats.source import Source, excerpt
from webapp.formats.written_record import WrittenRecord
from webapp.games.five.play import RUN
from webapp.games.five.variant import LARGER_SIZE, USUAL_SIZE
from webapp.games.tictactoe.grid import MAX_SIZE
from webapp.records.replay import not_a_move
from webapp.records.written_tree import WrittenMove
from webapp.text import msg

_START = r"(?im)^[ \t\"]*+(?:yx)?board[ \t\",;]*+$"
_COMMAND = re.compile(
    rf"{_START}(?P<stones>(?:\n[ \t\",;]*+(?:[0-9-].*)?$)*+)(?:\n[ \t\"]*+done\b)?"
    r"|^[ \t\"]*+start (?P<size>[0-9]{1,3})\b|^[ \t\"]*+info rule (?P<rule>[0-9]+)"
)
_STONE = re.compile(
    r'^[ \t"]*([0-9]{1,3})[,;\t] ?([0-9]{1,3})[,;\t] ?([12])[ \t",;]*$|^.*[0-9].*', re.M
)
_OWN = "1"


def read_boards(source: Source) -> Iterator[WrittenRecord]:
    size = rule = None
    for found in _COMMAND.finditer(source.text):
        size, rule = found["size"] or size, found["rule"] or rule
        stones = [*_STONE.finditer(source.text, *found.span("stones"))] if found["stones"] else []
        # Above a grid of digits, the word may be only a caption.
        is_listed = any(line[3] and {line[1], line[2]} - {*"012"} for line in stones)
        if (
            found[0].lower().endswith("done")
            or is_listed
            or (stones and found[0].lstrip().startswith("BOARD"))
        ):
            record = _read_board(source, found.span(), stones, int(size) if size else None)
            record.rule = rule_of(rule or "")
            yield record


def _read_board(
    source: Source, span: tuple[int, int], lines: list[re.Match[str]], named_size: int | None
) -> WrittenRecord:
    stones = [(int(line[2]), int(line[1]), line[3]) for line in lines if line[3]]
    reach = max((max(row, column) for row, column, _ in stones), default=0)
    size = named_size or (USUAL_SIZE if reach < USUAL_SIZE else LARGER_SIZE)
    record = new_record(source, span, "gomocup", min(size, MAX_SIZE))
    if bad := next((line for line in lines if not line[3]), None):
        return record.refuse(not_a_move(excerpt(bad[0])), bad.start())
    if not RUN <= size <= MAX_SIZE:
        return record.refuse(bad_size(MAX_SIZE), span[0])
    if not named_size:
        record.note("size_assumed", msg("No size is given, so {n}×{n} was taken.", n=size))
    owners = "".join(owner for _, _, owner in stones)
    is_sound = reach < size and len({stone[:2] for stone in stones}) == len(stones)
    if not (is_sound and re.search("11|22", owners)):
        for (row, column, _), line in zip(stones, lines, strict=True):
            record.tree.add(record.tree.main, WrittenMove(f"{row},{column}", line.start()))
        return record
    # The stones are in no order. The engine is to move, so it is White if it has fewer.
    own, foe = "OX" if 2 * owners.count(_OWN) < len(owners) else "XO"
    for row, column, owner in stones:
        put_stone(record, row, column, own if owner == _OWN else foe)
    name_mover(record, own.lower())
    return record
