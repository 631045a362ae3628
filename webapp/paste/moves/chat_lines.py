"""One message of a chat or row of a table of plies: who it is from, and what move it holds."""

import re
from typing import NamedTuple

from webapp.paste.moves.remarks import Found
from webapp.paste.moves.syntax import Syntax

LONGEST_LABEL = 80
TIME = r"[0-9]{1,2}(?::[0-9]{2}){1,2}(?: ?[AaPp][Mm]\b)?"
_WHEN = re.compile(rf"[上下]午|{TIME}|[0-9]{{1,4}}(?:[-/年月][0-9]{{1,4}}){{2}}日?")
_CELL = re.compile(r'(?P<text>[^:,;|\t\n]*+)(?P<separator>[:,;|\t\n])[ "\n]*+')
_NUMBER = re.compile(r"[0-9]{1,7}(?:\.0)?")
_MOVE_NUMBER = re.compile(r"(?:[0-9]{1,3}\.{1,3} ?)?")
_NAME = re.compile(r"[^\W\d_][\w .'-]*+(?:\([^()]*+\))?")


# Any other words after a move might take it back.
_COURTESY = r"your (?:turn|move|go)|check(?:mate)?|mate|good luck|gl|gg|[该該到]你了?|[将將][军軍]?"
_AFTER_MESSAGE = re.compile(rf"(?i)[\W_]*+(?:(?:{_COURTESY})[\W_]*+)?\Z")
_AFTER_CELL = re.compile(r'[!?+#]*+[ "]*+(?:[,;|\t]|\Z)')


class LogLine(NamedTuple):
    start: int
    end: int
    names: list[str]  # What could be its player's name, from the left.
    numbers: list[int]
    said: int  # Where the label ends.
    move: Found | None  # The first, wherever it stands.
    is_plain: bool  # It gives a move, rather than speaks of one.


def read_line(syntax: Syntax, text: str, start: int, end: int) -> LogLine:
    move = syntax.mention.search(text, start, end)
    label = text[start : min(move.start() if move else end, start + LONGEST_LABEL)]
    names, numbers, said = [], [], start
    for cell in _CELL.finditer(_WHEN.sub(lambda time: "|" * len(time[0]), label)):
        said = start + cell.end()
        if _NUMBER.fullmatch(content := cell["text"].strip(' "')):
            numbers.append(int(float(content)))
        elif name := "".join(_NAME.findall(content)[-1:]).strip(" .") or content.strip(" -]"):
            names.append(name.title())
        if names and (cell["separator"] == ":" or "\n" in cell[0]):
            break
    if not move:
        return LogLine(start, end, names, numbers, said, None, False)
    is_first = _MOVE_NUMBER.fullmatch(text, said, move.start())
    is_chat = text[start:said].rstrip(' "')[-1:] in (":", "\n")
    rest = (_AFTER_MESSAGE if is_chat else _AFTER_CELL).match(text, move.end(), end)
    return LogLine(start, end, names, numbers, said, move, bool(is_first and rest))
