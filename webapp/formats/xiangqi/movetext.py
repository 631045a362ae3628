"""What xiangqi's moves look like in a text, and what begins another of its records."""

from webapp.formats.source import CLAIMED
from webapp.formats.xiangqi import fens
from webapp.games.xiangqi.notation import absolute, chinese, vietnamese, wxf
from webapp.records.syntax import BEFORE, Syntax

DIAGRAM = "\ue000"  # Stands where a diagram has been read.
ENGINE_TALK = (
    r"go (?:depth|movetime|wtime|btime|infinite|nodes|time|ponder|mate|perft|searchmoves)"
    r"|info (?:depth|string|time|currmove|nodes)|bestmove|banmoves|setoption|option name"
    r"|(?:Key|Checkers|Chased|Sfen):"
)
_AFTER = "(?![A-Za-z0-9])"
_JOINED = "[a-i][0-9][a-i][0-9](?=[a-i][0-9][a-i][0-9])"
_LATIN = f"{_JOINED}|(?:{absolute.COORDINATES}|{wxf.PATTERN}|{vietnamese.PATTERN}){_AFTER}"
MENTION = f"{chinese.PATTERN}|{BEFORE}(?:{_LATIN})"
# `e4` and `25=6` are moves only where one is due.
DOUBTFUL = f"(?:{absolute.ALGEBRAIC}|{wxf.NUMBERED_PAWN}){_AFTER}"
_MISTYPED = (
    rf"{chinese.DAMAGED}|(?=.*[0-9])(?=.*[A-Za-z=])(?!.*[^!-~].*[^!-~])\S{{2,7}}"
    r"|\S?[1-9][-+][1-9]|O-O(?:-O)?|[A-Za-z]{1,2}[+=][A-Za-z]?"
)
BOUNDARY = (
    rf"[{DIAGRAM}{CLAIMED}]|{BEFORE}(?:{fens.BEGINNING}|(?:position )?startpos|position fen)"
    rf"|^(?:{ENGINE_TALK}|FORMAT\s)"
)
SYNTAX = Syntax(
    move=f"{chinese.PATTERN}|{_LATIN}|{DOUBTFUL}",
    mention=MENTION,
    mistyped=_MISTYPED,
    boundary=BOUNDARY,
)
