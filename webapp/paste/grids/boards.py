"""What the readers of boards share: telling a row from prose, and making their items."""

import re
from collections.abc import Sequence

from webapp.formats.written_record import WrittenRecord, record_at
from webapp.games.tictactoe.grid import MAX_SIZE
from webapp.paste.grids import tables
from webapp.paste.grids.lines import PUNCTUATION
from webapp.paste.grids.marks import MARKS, Table, TypedBoard, diagnose, has_mark
from webapp.paste.pasted_text import PastedText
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


def board_item(
    source: PastedText, board: TypedBoard, start: int, end: int, format_: str
) -> WrittenRecord:
    if board.position.count("/") >= MAX_SIZE:
        return refusal(source, _TOO_LARGE, start, end, "too_large")
    item = record_at(source, (start, end), "tictactoe", format_)
    item.start = board.position
    item.notes = list(board.notes)
    return item


def refusal(
    source: PastedText, cause: Message, start: int, end: int, code: str = "malformed"
) -> WrittenRecord:
    return record_at(source, (start, end), "tictactoe").refuse(cause, start, code)


def malformed(source: PastedText, table: Table, starts: Sequence[int], end: int) -> WrittenRecord:
    if max(len(table), *map(len, table)) > MAX_SIZE + 1:
        return refusal(source, _TOO_LARGE, starts[0], end, "too_large")
    row, cause = diagnose(table)
    item = record_at(source, (starts[0], end), "tictactoe")
    return item.refuse(cause, starts[min(row, len(starts) - 1)])
