"""Tells a table of moves that has Black's column to the left of Red's."""

import re

from webapp.paste.xiangqi.movetext import SYNTAX

_OF_MOVES = r"(?:'?s)?(?:[ _]?moves?|[着著走]法)?"
_BLACK = re.compile(rf"(?i)(?:black|黑[方棋]?){_OF_MOVES}")
_RED = re.compile(rf"(?i)(?:red|[红紅][方棋]?){_OF_MOVES}")
_SEPARATOR = re.compile(r"[,;|\t]")


def has_blacks_column_first(above: str, first_row: str) -> bool:
    """Only if a move stands under each heading: the same words may head the players' names."""
    if not (_BLACK.search(above) and _RED.search(above)):
        return False
    separator = _SEPARATOR.search(first_row)
    row = _cells(first_row, separator and separator[0])
    # A rule, or a row of units, may stand between.
    for line in [line for line in above.split("\n") if line.strip()][-2 if separator else -1 :]:
        headings = _cells(line, separator and separator[0])
        unheaded = 0 if separator else len(row) - len(headings)  # The number may have no heading.
        black, red = (_column(side, headings) for side in (_BLACK, _RED))
        if black is not None and red is not None and black < red and unheaded in (0, 1):
            cells = row[black + unheaded : red + unheaded + 1]
            return len(cells) > red - black and _is_move(cells[0]) and _is_move(cells[-1])
    return False


def _cells(line: str, separator: str | None) -> list[str]:
    return [cell.strip(' "*') for cell in line.split(separator)]


def _column(heading: re.Pattern[str], cells: list[str]) -> int | None:
    return next((index for index, cell in enumerate(cells) if heading.fullmatch(cell)), None)


def _is_move(cell: str) -> bool:
    return bool(SYNTAX.mention.fullmatch(cell.rstrip("!?+#")))
