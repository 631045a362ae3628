"""PSQ, the files of Piskvork and Gomocup: a line for each move, as `column,row,milliseconds`."""

import re
from collections.abc import Iterator

from webapp.formats.five.boards import bad_size
from webapp.formats.source import Source, excerpt
from webapp.formats.written_record import WrittenRecord, record_at
from webapp.games.five.play import RUN
from webapp.games.tictactoe.grid import MAX_SIZE, empty_position
from webapp.records.replay import not_a_move
from webapp.records.written_tree import WrittenMove

_HEADER = re.compile(r'^[ \t"]*+Piskvorky? ([0-9]{1,3})x([0-9]{1,3}).*', re.M)
_GROUP = re.compile(r"(?i)[,;\t] ?(freestyle|standard|renju|caro)")
_CLOSING = re.compile(r"^-1.*(?:\n[0-9].*)?|\n\n(?=\s*+[^0-9\s])", re.M)
# After the moves come the players' names, -1 and perhaps a result.
_LINE = re.compile(
    r"^[ \t]*+(?:(?P<column>[0-9]{1,3})[,;\t] ?(?P<row>[0-9]{1,3})"
    r"(?:[,;\t] ?-?[0-9]++)?[,; \t]*$|(?P<other>[^,;\s].*))",
    re.M,
)


def read_psq(source: Source) -> Iterator[WrittenRecord]:
    headers = [each for each in _HEADER.finditer(source.text) if not source.in_comment(each.end())]
    limits = [*(each.start() for each in headers[1:]), len(source.text)]
    for header, limit in zip(headers, limits, strict=False):
        item = record_at(source, (header.start(), limit), "tictactoe", "psq")
        other = None
        if header[1] != header[2] or not RUN <= int(header[1]) <= MAX_SIZE:
            yield item.refuse(bad_size(MAX_SIZE), header.start())
            continue
        item.start = empty_position(int(header[1]))
        item.k = RUN
        closing = _CLOSING.search(source.text, header.end(), limit)
        end, item.end_offset = closing.span() if closing else (limit, limit)
        group = closing and _GROUP.search(closing[0])
        item.rule = group[1].lower() if group else None
        for line in _LINE.finditer(source.text, header.end(), end):
            if line["other"]:
                other = other or line
                if line["other"].count(",") < 2 or line is not other:
                    continue
            if other:
                problem = not_a_move(excerpt(other["other"]))
                item.tree.add(item.tree.main, WrittenMove("", other.start("other"), problem))
                break
            cell = f"{int(line['row']) - 1},{int(line['column']) - 1}"
            item.tree.add(item.tree.main, WrittenMove(cell, line.start("row")))
        yield item
