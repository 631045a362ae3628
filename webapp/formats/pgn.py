"""Qipan's own record of a game of tic-tac-toe: PGN tags, then the cells played."""

import re
from contextlib import suppress

from webapp.formats.items import ItemWithMoves
from webapp.formats.source import CLAIMED, Source
from webapp.formats.tictactoe.item import TicTacToeItem, empty_position
from webapp.games.faults import Fault, IllegalMove
from webapp.games.tictactoe.grid import BAD_SIZE, MAX_SIZE
from webapp.games.tictactoe.names import Names
from webapp.games.tictactoe.play import start_of
from webapp.paste.moves.syntax import BEFORE, Syntax
from webapp.records import pgn
from webapp.records.tree import Record

_CELL = "[0-9]{1,6}, ?[0-9]{1,6}(?![0-9A-Za-z]|,[0-9])"
SYNTAX = Syntax(
    move=_CELL, mention=BEFORE + _CELL, mistyped=r"(?=.*[0-9])\S{1,9}", boundary=CLAIMED
)


def item_for(source: Source, header: ItemWithMoves) -> TicTacToeItem | None:
    """The game that a header's tags begin, if they name this one."""
    if header.tags.get("Game", "").lower() != "tic-tac-toe":
        return None
    tags = dict(header.tags)
    _, size, k, position = (tags.pop(name, "") for name in ("Game", "Size", "K", "Position"))
    item = TicTacToeItem(
        start=header.start, end=header.end, format="record", tags=tags, tree=header.tree
    )
    size, k = size or "3", k or "3"
    if not re.fullmatch("[0-9]{1,3} [0-9]{1,3}", f"{size} {k}") or not 2 <= int(size) <= MAX_SIZE:
        item.fault = Fault("malformed", source.at(header.start, BAD_SIZE))
    else:
        item.position, item.k = position or empty_position(int(size)), int(k)
    item.title = pgn.title_from(tags, ("x", "o"))
    return item


def write_record(record: Record) -> str:
    start = start_of(record.setup)
    own = {"Game": "Tic-tac-toe", "Size": str(start.size), "K": str(start.k)}
    head = pgn.write_tags(own | record.tags | own)
    if start.cells.strip("."):
        head += f'[Position "{start.position}"]\n'

    def as_written(text: str) -> str | None:
        with suppress(IllegalMove):
            if point := Names(start.size, start.k).read_point(text):
                return f"{point[0]},{point[1]}"
        return text if re.fullmatch(_CELL, text) else None

    moves = pgn.write_moves(
        record.root, int(start.mover == "O"), lambda node: node.move, as_written
    )
    return head + moves + pgn.write_result(record.tags)
