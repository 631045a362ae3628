"""Boards written a row a line: finding the lines, and cutting them into cells."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from webapp.formats.source import excerpt
from webapp.paste.pasted_text import PastedText, TextLine
from webapp.text import Message, msg

BARS = "|│┃║"
_BOX = "─━═┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛╔╦╗╠╬╣╚╩╝"
_RULE = re.compile(rf"[+: {BARS}]*+[-=_{_BOX}][-=_+: {BARS}{_BOX}]*+")
_QUOTED = re.compile(r"""\s*(["'`])([^"'`]*)\1[\s,;]*""")
# A spreadsheet's column of remarks or classes, at either end of a row.
_REMARK = r"(?=[^,;\t|]*[^\W\d_XOxoJPCBjpcb]{2})[^,;\t|]{2,200}"
_CELL = r' *+"?+[^,;\t" ]?+"?+ *+'
_BESIDE_REMARKS = re.compile(
    rf"(?:{_REMARK}[,;\t])?((?:{_CELL}[,;\t]){{2,100}}?{_CELL})"
    rf"(?:(?:[,;\t]{_REMARK})+[,;\t ]*+)?"
)
_BAR = re.compile(f"[{BARS}]")
_BOXES = re.compile(r"\s*(?:\[.?\] ?){2,}\s*")
PUNCTUATION = f"{BARS},;\t \"'`[]/"


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text))


def strip_markup(text: str) -> str:
    """Take off what code, Markdown or a spreadsheet puts around a row."""
    text = _BAR.sub("|", text.replace("…", "..."))
    if len(text) < 3:
        return text
    if len(text) < 600 and (row := _BESIDE_REMARKS.fullmatch(text)) and row[1].strip(PUNCTUATION):
        text = row[1]
    if quoted := _QUOTED.fullmatch(text):
        return quoted[2]
    if _BOXES.fullmatch(text):
        return "|".join(re.findall(r"\[(.?)\]", text))
    return text


def runs_of_rows(
    source: PastedText, could_be_row: Callable[[str], bool]
) -> Iterator[list[TextLine]]:
    """Yield each stretch of lines that holds only possible rows, rules and blank lines."""
    run: list[TextLine] = []
    for line in source.lines():
        if not line.text.strip() or is_rule(line.text) or could_be_row(strip_markup(line.text)):
            run.append(line)
        elif run:
            yield run
            run = []
    if run:
        yield run


def paragraphs(lines: Sequence[TextLine]) -> Iterator[tuple[int, int]]:
    """The bounds of each stretch without a blank line. A line of tabs is a row of empty cells."""
    first = None
    for index, line in enumerate([*lines, TextLine(0, "")]):
        if not line.text.strip(" "):
            if first is not None:
                yield first, index
            first = None
        elif first is None:
            first = index


def delimiter_of(rows: Sequence[str]) -> str | None:
    for delimiter in "|,;\t":
        trimmed = [row.strip() if delimiter == "\t" and "." in row else row for row in rows]
        if sum(delimiter in row for row in trimmed) * 2 > len(rows):
            return delimiter
    return None


def split_cells(row: str, delimiter: str) -> list[str]:
    cells = [cell.strip(" \t\"'`") for cell in row.split(delimiter)]
    # Underscores may draw a cell's floor, and stars make its mark bold.
    return [cell.strip("_*") if len(cell) > 1 else cell for cell in cells]


def uneven_row(rows: Sequence[Sequence[str]], expected: int | None = None) -> tuple[int, Message]:
    """Point at the first row that is not as long as most are."""
    usual = expected or Counter(map(len, rows)).most_common(1)[0][0]
    index = next((i for i, row in enumerate(rows) if len(row) != usual), 0)
    counts = {"row": index + 1, "n": len(rows[index]), "usual": usual}
    return index, msg("Row {row} has {n} cells, where {usual} were expected.", **counts)


def stray_cell(row: int, cell: str, allowed: str) -> Message:
    words = {"row": row + 1, "cell": excerpt(cell), "allowed": allowed}
    return msg("Row {row} has “{cell}”, which is none of {allowed}", **words)


JOINED = "joined", msg("Blank lines inside the board were skipped.")
UNCLOSED_ARRAY = msg("The list of rows is cut short: its closing bracket is missing.")
