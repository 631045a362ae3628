"""Tells a table of moves that has the second player's column to the left of the first's."""

import re

from webapp.paste.moves.syntax import Syntax

_OF_MOVES = r"(?:'?s)?(?:[ _]?moves?|[着著走]法)?"
BLACK = re.compile(rf"(?i)(?:black|黑[方棋]?){_OF_MOVES}")
RED = re.compile(rf"(?i)(?:red|[红紅][方棋]?){_OF_MOVES}")
WHITE = re.compile(rf"(?i)(?:white|白[方棋]?){_OF_MOVES}")
_SEPARATOR = re.compile(r"[,;|\t]")


def is_left_of(
    one: re.Pattern[str], other: re.Pattern[str], *, above: str, first_row: str, syntax: Syntax
) -> bool:
    """Only if a move stands under each heading: the same words may head the players' names."""
    if not (one.search(above) and other.search(above)):
        return False
    separator = _SEPARATOR.search(first_row)
    row = _cells(first_row, separator and separator[0])
    # A rule, or a row of units, may stand between.
    for line in [line for line in above.split("\n") if line.strip()][-2 if separator else -1 :]:
        headings = _cells(line, separator and separator[0])
        unheaded = 0 if separator else len(row) - len(headings)  # The number may have no heading.
        left, right = (_column(side, headings) for side in (one, other))
        if left is not None and right is not None and left < right and unheaded in (0, 1):
            cells = row[left + unheaded : right + unheaded + 1]
            return len(cells) > right - left and all(_is_move(cells[at], syntax) for at in (0, -1))
    return False


def _cells(line: str, separator: str | None) -> list[str]:
    return [cell.strip(' "*') for cell in line.split(separator)]


def _column(heading: re.Pattern[str], cells: list[str]) -> int | None:
    return next((index for index, cell in enumerate(cells) if heading.fullmatch(cell)), None)


def _is_move(cell: str, syntax: Syntax) -> bool:
    return bool(syntax.mention.fullmatch(cell.rstrip("!?+#")))
