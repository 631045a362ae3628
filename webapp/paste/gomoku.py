"""Five in a row as its players write it: h8 i9 h9, with row 1 at the bottom."""

import re

from webapp.formats import pgn
from webapp.formats.source import CLAIMED, Source
from webapp.formats.written import WrittenRecord
from webapp.formats.xiangqi import fens
from webapp.games.five.variant import RUN, USUAL_SIZE
from webapp.games.registry import GAMES
from webapp.games.tictactoe.grid import empty_position
from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.geometry import move_name
from webapp.paste.moves.syntax import BEFORE, Syntax
from webapp.records.record import BOARD_FORMATS
from webapp.records.written import WrittenMove
from webapp.text import msg

_NEAR, _FAR = 200, 5  # In characters; and in points, between stones of one game.
_OTHER_RULE = re.compile(
    r"(?i)renju|[连連]珠|(?<![无無])禁手|exactly (?:five|5)|standard gomoku|\bcaro\b| rule="
)
_NAMED = re.compile(rf"(?i)五子棋|gomoku|(?:five|5)[ -]in[ -]a[ -]row|{_OTHER_RULE.pattern[4:]}")
_SIZE = re.compile(r"(?<![0-9])([5-9]|1[0-9]|2[0-6]) ?[x×*] ?\1(?![0-9])|(1[0-9]) ?路")
_POINT = "[A-Za-z][0-9]{1,4}+(?![0-9/=+]|-[0-9]|[A-Za-z](?![0-9]))"
_LABEL = r"(?:[黑白](?:[0-9]{1,3}:)?|(?:Black|White): ?)"
POINTS = rf"(?:{_POINT}(?:[ ,;、→-]{{0,3}}+|\n){_LABEL}?){{2,}}+|{_POINT}(?=[!?]* [({{])"
_NOT_POINTS = re.compile(r"\b(?:[KQRBNAEHC][a-ix]{1,3}|[a-i]x[a-i])[0-9]|O-O")
_ASIDES = re.compile(r"\{[^{}]*\}|\([^()]*\)")
_OPENING_RUN = re.compile(rf"(?:(?:[\s,;、!?→|-]|{_LABEL}|white|black|[0-9]+[.、])*+{_POINT})++")
_XIANGQI_OPENINGS = {move_name(move) for move in OPENING.board().legal_moves()}

Point = tuple[int, int]  # Column and row, from 1.


def _points(text: str) -> list[Point]:
    found = re.findall("([a-z])([0-9]{1,4})", text.lower())
    return [(ord(letter) - 96, int(row)) for letter, row in found]


def _distance(a: Point, b: Point) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def _starts_game(moves: list[WrittenMove], line: str, is_apart: bool) -> bool:
    """A line begins another game if it takes a taken point, or starts far from every stone."""
    played = _points(" ".join(move.text for move in moves[-400:]))
    following = _points(_ASIDES.sub("", line))
    if len(following) < 3 or not played:
        return False
    nearest = min(_distance(following[0], point) for point in played)
    is_far = nearest >= (2 if is_apart else _FAR - 1)
    return is_far or following[0] == (8, 8) or not set(played).isdisjoint(following)


SYNTAX = Syntax(
    move_pattern=_POINT,
    mention_pattern=BEFORE + _POINT,
    typo_pattern=r"(?=.*[0-9])(?=.*[A-Za-z])[!-~]{2,5}|[b-z]",
    boundary_pattern=rf"{CLAIMED}|</move|{BEFORE}(?:{fens.BEGINNING}|(?:position )?startpos)",
    separator="-(?=[A-Za-z])",
    placeholder="--|white|black",  # PlayOK's choice of colours.
    starts_game=_starts_game,
    results={"1-0": "黑[方棋]?[胜勝]|(?i:black wins)", "0-1": "白[方棋]?[胜勝]|(?i:white wins)"},
)


def begin_from_tags(header: WrittenRecord) -> bool:
    """Set up five in a row, if that is what the tags name."""
    playok = re.match("61(?:,([0-9]{1,2}))?", header.tags.get("GameType", ""))
    names = " ".join(header.tags.get(name, "") for name in ("Game", "Variant"))
    if is_named := bool(playok or _NAMED.search(names)):
        begin(header, int(playok[1]) if playok and playok[1] else _size_in(names) or USUAL_SIZE)
    return is_named


def begin(item: WrittenRecord, size: int) -> None:
    item.variant, item.format, item.root.fault = GAMES["tictactoe"], "gomoku", None
    item.start, item.k = empty_position(size), RUN
    item.title = pgn.title_from(item.tags, ("black", "white"))
    said = msg(
        "The moves were read as five in a row on {n}×{n}, with a1 at the bottom left.", n=size
    )
    item.note("gomoku", said)


def size_for_moves(text: str, at: int, before: str, last_size: int | None) -> int | None:
    """The board's size, if the moves at `at` are five in a row's.

    `last_size` is that of the last game in the same list, and `before` the text since then.
    """
    opening = _OPENING_RUN.match(_ASIDES.sub(" ", text[at : at + _NEAR]))
    points = _points(opening[0]) if opening else []
    if len(points) < 3 or _NOT_POINTS.search(text, at, at + _NEAR):
        return None
    size = _size_in(before) or last_size or USUAL_SIZE
    is_on_board = all(1 <= n <= size for point in points[:2] for n in point)
    if not is_on_board or _opens_xiangqi(text[at : at + 12]):
        return None
    is_meant = last_size or _NAMED.search(before) or _looks_like_opening(points, text[at].isdigit())
    return size if is_meant else None


def opens_in_centre(text: str, at: int) -> bool:
    return _points(text[at : at + 12])[:1] == [(8, 8)]


def _opens_xiangqi(text: str) -> bool:
    move = re.match(r"(?:[0-9]+\.\s*)?([a-i])(10|[0-9])-?([a-i])(10|[0-9])", text.lower())
    return move is not None and any(
        f"{move[1]}{int(move[2]) - first}{move[3]}{int(move[4]) - first}" in _XIANGQI_OPENINGS
        for first in (0, 1)
    )


def _looks_like_opening(points: list[Point], is_numbered: bool) -> bool:
    """Stones begin in the centre, or close together; a1 b2 c3 is a small board, e4 e5 chess."""
    first = points[:4]
    if points[0] == (8, 8):
        is_along_row = points[0][1] == points[1][1] and _distance(*points[:2]) > 2
        return len(points) % 2 == 1 or not is_along_row
    is_chess = is_numbered and points[0][1] in (3, 4) and points[1][1] in (5, 6)
    is_close = all(_distance(a, b) < _FAR for a in first for b in first)
    return is_close and not is_chess and len(set(first)) == len(first) and max(map(max, points)) > 4


def _size_in(caption: str) -> int | None:
    found = _SIZE.search(caption)
    return int(found[1] or found[2]) if found else None


def apply_caption(source: Source, item: WrittenRecord, k: int | None) -> None:
    """Set the run length that was asked for, and the run length and rule that a caption names."""
    around = max(item.offset - _NEAR, 0), min(item.end_offset, item.offset + 10 * _NEAR) + _NEAR
    below, is_large = (item.end_offset, item.end_offset + _NEAR), item.start.count("/") >= RUN
    is_open = k is None and is_large and item.format in BOARD_FORMATS
    if is_open and any(_NAMED.search(source.raw, *span) for span in (around, below)):
        item.note("k_from_words", msg("The caption says that five in a row wins."))
        k = RUN
    item.k = k or item.k
    if is_large and item.k == RUN and (named := _OTHER_RULE.search(source.raw, *around)):
        item.rule = item.rule or named[0]
