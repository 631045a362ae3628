"""What the readers of boards share: telling a row from prose, and making their items."""

import re
from collections.abc import Sequence

from webapp.formats.items import ParsedItem, unreadable
from webapp.formats.source import Source
from webapp.formats.tictactoe.item import TicTacToeItem
from webapp.games.tictactoe.grid import MAX_SIZE
from webapp.paste.grids import tables
from webapp.paste.grids.lines import PUNCTUATION
from webapp.paste.grids.marks import MARKS, Table, TypedBoard, diagnose, has_mark
from webapp.text import Message, msg

_DROP_PUNCTUATION = str.maketrans("", "", PUNCTUATION)
DROP_SIGNS = str.maketrans("", "", "".join(MARKS) + "0123456789")
_TOO_LARGE = msg("The board is larger than {most}×{most}.", most=MAX_SIZE)


def could_be_row(text: str) -> bool:
    cells = text.translate(_DROP_PUNCTUATION)
    strays = cells.translate(DROP_SIGNS)
    if 3 * len(strays) <= len(cells):
        return not strays or strays.isalnum()
    words = re.findall(r"[^\s|,;]+", text[:1000])
    one_stray = len(strays) == 1 and has_mark(cells) and all(len(word) == 1 for word in words)
    return one_stray or tables.counts_up_or_down(words)


def board_item(source: Source, board: TypedBoard, start: int, end: int, format_: str) -> ParsedItem:
    if board.position.count("/") >= MAX_SIZE:
        return refusal(source, "too_large", _TOO_LARGE, start, start, end)
    notes = list(board.notes)
    return TicTacToeItem(start=start, end=end, format=format_, position=board.position, notes=notes)


def refusal(source: Source, code: str, cause: Message, at: int, start: int, end: int) -> ParsedItem:
    message = source.at(at, cause)
    return unreadable(code, message, start, end, "tictactoe")


def malformed(source: Source, table: Table, starts: Sequence[int], end: int) -> ParsedItem:
    if max(len(table), *map(len, table)) > MAX_SIZE + 1:
        return refusal(source, "too_large", _TOO_LARGE, starts[0], starts[0], end)
    row, cause = diagnose(table)
    return refusal(source, "malformed", cause, starts[min(row, len(starts) - 1)], starts[0], end)
