"""The words of a written game: tags, positions, move numbers, moves, comments and results."""

import re

from webapp.formats.xiangqi import fens
from webapp.games.xiangqi.notation import absolute, chinese, wxf
from webapp.records import pgn

DIAGRAM = "\ue000"  # Stands where a diagram has been read.
_BEFORE = "(?<![A-Za-z0-9])"
# A FEN's first row, such as c4a3, can look like a move.
_AFTER = r"(?![A-Za-z0-9]|(?: ?/\s?[KABNRCPEHkabnrcpeh1-9]{1,9}(?![A-Za-z0-9])){2})"
_ENGINE_TALK = (
    r"go (?:depth|movetime|wtime|btime|infinite|nodes|time|ponder|mate|perft|searchmoves)"
    r"|info (?:depth|string|time|currmove|nodes)|bestmove|banmoves|setoption|option name"
    r"|(?:Key|Checkers|Chased|Sfen):"
)
_PLAIN_MOVE = rf"{chinese.PATTERN}|{_BEFORE}(?:{absolute.COORDINATES}|{wxf.PATTERN}){_AFTER}"
_RESULT = (
    r"(?<![\w./-])(?:1-0|0-1|1/2-1/2|½-½|0\.5-0\.5)(?![\w/-])|(?<!\S)\*(?=[ \t]*$)"
    r"|[红紅黑](?:方|先)?[胜勝负負]|和棋|和局|\}\s*END"
)
_KINDS = {
    "tag": pgn.TAG,
    "header": r"^[ \t]*(?P<field>FORMAT|GAME|RED|BLACK|RESULT|DATE|EVENT|SITE|AUTHOR)"
    r"(?P<entry>[ \t].*|$)",
    "skipped": rf"^[ \t]*(?:{_ENGINE_TALK}).*|START\s*\{{|{_BEFORE}moves{_AFTER}",
    "result": _RESULT,
    "move": _PLAIN_MOVE,
    "fen": fens.BEGINNING,
    "startpos": rf"{_BEFORE}startpos{_AFTER}",
    "diagram": DIAGRAM,
    "joined": rf"{_BEFORE}(?:[a-i][0-9][a-i][0-9]){{2,}}+{_AFTER}",
    "doubtful": rf"{_BEFORE}(?:{absolute.ALGEBRAIC}|{wxf.NUMBERED_PAWN}){_AFTER}",
    "number": rf"{_BEFORE}(?P<count>[0-9]{{1,4}})(?: ?\.+|、)",
    "comment": r"\{",
    "variation": r"\(",
    "semicolon": ";",
}
TOKEN = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()), re.M)
ANY_MOVE = re.compile(rf"{_PLAIN_MOVE}|[0-9]\.+ ?{absolute.ALGEBRAIC}{_AFTER}")
NEXT_IS_MOVE = re.compile(rf"[\s,;、。+#!?]*(?:{_PLAIN_MOVE}|{absolute.ALGEBRAIC}{_AFTER})")
DAMAGED_MOVE = re.compile(f"{chinese.DAMAGED}|{wxf.DAMAGED}|{absolute.DAMAGED}")
WORD = re.compile(r"[^\s,;:、。!?\"'`*|()\[\]<>]+")
_LETTER = re.compile(r"[^\W\d_]")
_LABEL = re.compile(r"(?i:red|black|white|position|fen|br|nbsp|p)|[红紅黑]方?")
_NESTING = re.compile(r"[(){]")


def prose(text: str) -> list[re.Match[str]]:
    """The words in a gap between tokens, but for those that only label a move or a position."""
    return [w for w in WORD.finditer(text) if _LETTER.search(w[0]) and not _LABEL.fullmatch(w[0])]


def holds_fen(text: str) -> bool:
    return bool(re.search(r"(?:/[A-Za-z1-9]{1,9}){9}", text))


def variation_end(text: str, start: int) -> int | None:
    """Where the bracket at `start` closes, minding comments and inner brackets."""
    depth, at = 0, start
    while found := _NESTING.search(text, at):
        at = found.end()
        if found[0] == "{":
            if not (at := text.find("}", at) + 1):
                return None
        elif (depth := depth + (1 if found[0] == "(" else -1)) == 0:
            return at
    return None
