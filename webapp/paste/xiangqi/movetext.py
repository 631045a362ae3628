"""What xiangqi's moves look like in a text, and what begins another of its records."""

import re
from contextlib import suppress
from itertools import product

from webapp.formats.xiangqi import fens
from webapp.games.faults import IllegalMove
from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.notation import absolute, chinese, vietnamese, wxf
from webapp.games.xiangqi.notation.moves import DIALECTS, legal_readings, parse
from webapp.games.xiangqi.pieces import BLACK, RED
from webapp.paste.moves.syntax import BEFORE, Syntax
from webapp.paste.pasted_text import CLAIMED
from webapp.records.written_tree import WrittenMove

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
DOUBTFUL = f"(?:{absolute.ALGEBRAIC}|{wxf.NUMBERED_PAWN}|{vietnamese.LOWER_CASE}){_AFTER}"
_MISTYPED = (
    rf"{chinese.DAMAGED}|(?=.*[0-9])(?=.*[A-Za-z=])(?!.*[^!-~].*[^!-~])\S{{2,7}}"
    r"|\S?[1-9][-+][1-9]|O-O(?:-O)?|[A-Za-z]{1,2}[+=][A-Za-z]?"
)
BOUNDARY = (
    rf"[{DIAGRAM}{CLAIMED}]|{BEFORE}(?:{fens.BEGINNING}|(?:position )?startpos|position fen)"
    rf"|^(?:{ENGINE_TALK}|FORMAT\s)"
)
_SIDES = {
    "red": r"(?i)(?<![^\s(,])(?:red|[红紅][方棋]?)[\s:)]*\Z",
    "black": r"(?i)(?<![^\s(,])(?:black|黑[方棋]?)[\s:)]*\Z",
}
_SIDE_IN_WORDS = re.compile(
    r"(?:[轮輪]到|[该該])([红紅黑])|([红紅黑])[方棋]?\s?(?:先|走(?![完了])|行棋)"
    r"|(?i:(red|black)(?: to (?:move|play)| moves|'s (?:turn|move)))"
)
_RESULTS = {
    "1-0": "[红紅][方先]?[胜勝]|黑[方先]?[负負]|(?i:red wins|đỏ thắng)",
    "0-1": "黑[方先]?[胜勝]|[红紅][方先]?[负負]|(?i:black wins|đen thắng)",
    "1/2-1/2": "(?:[红紅黑]先)?和[棋局]?|(?i:drawn?|hòa)",
}


def is_nearly_a_move(word: str) -> bool:
    """Whether one sign more, fewer or changed makes it one. An opening's code is a title."""
    if not 3 <= len(word) <= 7 or re.fullmatch("[A-E][0-9]{2}", word):
        return False
    edits = product(range(len(word) + 1), ("", *"a1+C炮平"), (0, 1))
    edited = (word[:at] + sign + word[at + cut :] for at, sign, cut in edits)
    return any(map(SYNTAX.mention.fullmatch, edited))


def _starts_game(moves: list[WrittenMove], line: str, is_apart: bool) -> bool:
    """After a blank line, a move that can open a game does."""
    if not (is_apart and (first := SYNTAX.mention.match(line))):
        return False
    for dialect, first_rank in product(DIALECTS, (0, 1)):
        with suppress(IllegalMove):
            return bool(legal_readings(OPENING.board(), parse(first[0], dialect), first_rank))
    return False


SYNTAX = Syntax(
    move_pattern=f"{chinese.PATTERN}|{_LATIN}|{DOUBTFUL}",
    mention_pattern=MENTION,
    typo_pattern=_MISTYPED,
    boundary_pattern=BOUNDARY,
    starts_game=_starts_game,
    results=_RESULTS,
    sides=_SIDES,
)


def side_in_words(text: str) -> int | None:
    """The mover, if a caption names one and only one."""
    named = {BLACK if "".join(w)[0] in "黑bB" else RED for w in _SIDE_IN_WORDS.findall(text)}
    return named.pop() if len(named) == 1 else None
