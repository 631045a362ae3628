"""The signs that people use for X, O and an empty cell, and a table of them as a board."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from webapp.paste.grids.lines import stray_cell, uneven_row
from webapp.records.record import Note
from webapp.text import Message, msg

CROSSES = "Xx×✕✖✗✘❌❎╳☓ХхΧχ叉●⚫"
NOUGHTS = "Oo0○◯⭕〇ОоΟο圈⚪🔵🅾"
BLANKS = "._-·•・∙⋅。□☐⬜⬛▫◻◽▢🔲🔳➖口空"
# These stand for an empty cell in a board, but are too common to look for inside a sentence.
RARE_BLANKS = "*?#+~┌┬┐├┼┤└┴┘"
MARKS = (
    dict.fromkeys(CROSSES, "X")
    | dict.fromkeys(NOUGHTS, "O")
    | dict.fromkeys([*BLANKS, *RARE_BLANKS, " ", "", "b", "B"], ".")
)
_NUMBERS = (
    ({"0": ".", "1": "X", "2": "O"}, msg("1 was read as X, 2 as O, and 0 as empty.")),
    ({"0": ".", "1": "X", "-1": "O"}, msg("1 was read as X, -1 as O, and 0 as empty.")),
)

Table = Sequence[Sequence[str]]


class TypedBoard(NamedTuple):
    position: str
    notes: tuple[Note, ...] = ()

    def noting(self, code: str, message: Message) -> "TypedBoard":
        return TypedBoard(self.position, (*self.notes, Note(code, message)))


def has_mark(text: str) -> bool:
    return not set(text).isdisjoint(CROSSES + NOUGHTS.replace("0", ""))


def _sign_for_black(cells: list[str]) -> str | None:
    """One that is usually a blank, on a board that has other blanks and no X for its Os."""
    counts = Counter(cells)
    if not counts.keys() <= MARKS.keys() or "." not in counts:
        return None
    noughts = sum(n for sign, n in counts.items() if MARKS[sign] == "O")
    others = [sign for sign in counts if MARKS[sign] != "O" and sign != "."]
    is_black = len(others) == 1 and others[0] in ("#", "*", "B", "b")
    return others[0] if is_black and noughts and abs(counts[others[0]] - noughts) <= 1 else None


def as_board(table: Table) -> TypedBoard | None:
    """Read a table that is square and holds only known signs."""
    size = len(table)
    if size < 2 or any(len(row) != size for row in table):
        return None
    cells = [cell.strip() for row in table for cell in row]
    signs = set(cells)

    def board(marks: Sequence[str]) -> TypedBoard:
        rows = ("".join(marks[i : i + size]) for i in range(0, size * size, size))
        return TypedBoard("/".join(rows))

    for meanings, said in _NUMBERS:
        if size > 2 and signs <= meanings.keys():
            return board([meanings[cell] for cell in cells]).noting("numbers", said)
    if black := _sign_for_black(cells):
        said = msg("“{sign}” was read as X.", sign=black)
        return board([MARKS[cell] if cell != black else "X" for cell in cells]).noting(
            "stones", said
        )
    if signs <= MARKS.keys():
        read = board([MARKS[cell] for cell in cells])
        if signs & set("●⚫"):
            return read.noting("stones", msg("Black stones were read as X, and white ones as O."))
        return read
    numbered = [MARKS.get(cell) or "." * (cell == str(n)) for n, cell in enumerate(cells, 1)]
    if all(numbered) and has_mark("".join(cells)):
        return board(numbered).noting("numbers", msg("Numbered cells were read as empty."))
    return None


def diagnose(table: Table) -> tuple[int, Message]:
    """Say which row keeps a table from being a board, and why."""
    for index, row in enumerate(table):
        for cell in row:
            if cell.strip() not in MARKS:
                return index, stray_cell(index, cell, "X O .")
    widths = {len(row) for row in table}
    if len(widths) > 1:
        return uneven_row(table, len(table) if len(table) in widths else None)
    shape = {"rows": len(table), "columns": widths.pop()}
    return 0, msg("The board has {rows} rows of {columns} cells, but it must be square.", **shape)
