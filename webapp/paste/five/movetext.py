"""Five in a row as its players write it: h8 i9 h9, with row 1 at the bottom."""

import re

from webapp.formats import pgn
from webapp.formats.written_record import WrittenRecord
from webapp.formats.xiangqi import fens
from webapp.games.five.play import PASS_WORDS, RUN
from webapp.games.five.variant import LARGER_SIZE, LARGEST_LETTERED, USUAL_SIZE
from webapp.games.registry import GAMES
from webapp.games.tictactoe.grid import empty_position
from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.geometry import move_name
from webapp.paste.five.rule_words import RULE_WORDS
from webapp.paste.moves.syntax import BEFORE, Syntax
from webapp.paste.pasted_text import CLAIMED, PastedText
from webapp.records.written_tree import WrittenMove
from webapp.text import msg

_NEAR, _FAR = 200, 5  # In characters; and in points, between stones of one game.
NAMED = re.compile(
    rf"(?i)五子[棋连連]|五目|gomoku|swap ?2|(?:five|5)[ -]in[ -]a[ -]row|{RULE_WORDS}"
)
_WHITE_STARTS = re.compile(r"(?i)白[方棋]?先|white (?:moves |plays |goes )?first|white starts")
_NUMERALS = "一二三四五六七八九"
_SIZE = re.compile(
    r"(?<![0-9])([5-9]|1[0-9]|2[0-6]) ?(?:[x×*]|by) ?\1(?![0-9])"
    # 路 also names one line of the board.
    rf"|(?<![在第])(?:(1[0-9]) ?路|(?<![{_NUMERALS}])十([{_NUMERALS}])路(?=\W|$|棋?[盘盤]|五子棋))"
)
_POINT = "[A-Za-z][0-9]{1,4}+(?![0-9/=+]|-[0-9]|[A-Za-z](?![0-9]))"
_PASS = rf"(?:\(?(?:{PASS_WORDS})\)?)(?![A-Za-z]{{2}}|[ \t]++[A-Za-z]{{2}}(?!(?i:ss)))"
_LABEL = r"(?:[黑白][方棋]?(?:[0-9]{0,3}:)? ?|(?:Black|White): ?)"
# Games in an array, and games whose points run together, may share a line.
_NEXT_IN_LIST = (
    rf"""["'](?=\s*+,\s*+["']{_POINT} ?{_POINT}|\]\s*+,\s*+\[)|</move"""
    rf"|(?:(?<=[0-9][A-Za-z][0-9])|(?<=[0-9][A-Za-z][0-9]{{2}}))"
    rf"(?:[,;] ?| (?=[Hh]8))(?:{_POINT}){{3}}"
)
_GAP = rf"(?:(?!{_NEXT_IN_LIST})[ \t|,;、→\"'-]){{0,4}}+"
_COLUMN = rf"{_POINT}(?:[ \t]*+\n{_LABEL}?{_POINT}){{2}}[ \t]*+$"
POINTS = rf"(?:{_POINT}(?:{_GAP})(?:{_LABEL}|{_PASS} )?){{2,}}+|{_POINT}(?=[!?]* [({{])|{_COLUMN}"
_XIANGQI = rf"{BEFORE}(?:{fens.BEGINNING}|(?:position )?startpos)"
_NOT_POINTS = re.compile(r"\b(?:[KQRBNAEHC][a-ix]{1,3}|[a-i]x[a-i])[0-9]|O-O")
_LINE_END = re.compile(r"[ \t]*+$", re.M)
_ASIDES = re.compile(r"\{[^{}]*\}|\([^()]*\)")
_OPENING_RUN = re.compile(
    rf"(?:(?:[\s,;、!?→|\"'-]|{_LABEL}|white|black|{_PASS}|[0-9]+[.、])*+{_POINT})++"
)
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
        return len(following) == 2 and following[0] in played[:1]
    nearest = min(_distance(following[0], point) for point in played)
    is_far = nearest >= (2 if is_apart else _FAR - 1)
    return is_far or following[0] == (8, 8) or not set(played).isdisjoint(following)


SYNTAX = Syntax(
    move_pattern=rf"{_POINT}|{_PASS}",
    mention_pattern=BEFORE + _POINT,
    typo_pattern=r"(?=.*[0-9])(?=.*[A-Za-z])[!-~]{2,5}|[b-z]",
    boundary_pattern=rf"{CLAIMED}|{_NEXT_IN_LIST}|{_XIANGQI}",
    separator="-(?=[A-Za-z])",
    placeholder="--|white|black",  # PlayOK's choice of colours.
    starts_game=_starts_game,
    results={"1-0": "黑[方棋]?[胜勝]|(?i:black wins)", "0-1": "白[方棋]?[胜勝]|(?i:white wins)"},
    # In English only with a colon, as the bare word may be a choice of colours.
    sides={
        "x": r"(?:黑[方棋]?|(?i:black) ?:)[\s:]*\Z",
        "o": r"(?:白[方棋]?|(?i:white) ?:)[\s:]*\Z",
    },
)


def begin_from_tags(header: WrittenRecord) -> bool:
    """Set up five in a row, if that is what the tags name."""
    playok = re.match("61(?:,([0-9]{1,2}))?", header.tags.get("GameType", ""))
    names = " ".join(header.tags.get(name, "") for name in ("Game", "Variant"))
    if is_named := bool(playok or NAMED.search(names)):
        stated = header.tags.get("Size") or header.tags.get("BoardSize") or ""
        size = size_in(f"{stated} {stated}x{stated} {names}") or USUAL_SIZE
        begin(header, int(playok[1]) if playok and playok[1] else size)
    return is_named


def begin(item: WrittenRecord, size: int) -> None:
    item.variant = GAMES["tictactoe"]
    item.format = "gomoku"
    item.root.fault = None
    item.start = empty_position(size)
    item.k = RUN
    item.title = pgn.title_from(item.tags, ("black", "white"))
    said = msg(
        "The moves were read as five in a row on {n}×{n}, with a1 at the bottom left.", n=size
    )
    item.note("gomoku", said)


def size_to_hold(text: str) -> int:
    reach = max((max(point) for point in _points(text)), default=0)
    return max(reach, LARGER_SIZE) if USUAL_SIZE < reach <= LARGEST_LETTERED else USUAL_SIZE


def size_for_moves(source: PastedText, at: int, before: str, last_size: int | None) -> int | None:
    """The board's size, if the moves at `at` are five in a row's.

    `last_size` is that of the last game in the same list, and `before` the text since then.
    """
    text = source.text
    is_named = source.is_five or bool(NAMED.search(before))
    opening = _OPENING_RUN.match(_ASIDES.sub(" ", text[at : at + _NEAR]))
    points = _points(opening[0]) if opening else []
    # A line that holds nothing else needs fewer points to be told from prose.
    is_whole = bool(
        opening
        and not before.rpartition("\n")[2].strip()
        and _LINE_END.match(text, at + opening.end())
    )
    is_central = is_whole and text[at : at + 3].lower() == "h8 "
    least = 1 if source.is_five else 2 if is_named or last_size or is_central else 3
    if not opening or len(points) < least or _NOT_POINTS.search(text, at, at + _NEAR):
        return None
    first = " ".join(re.findall(_POINT, opening[0])[:2])
    usual = size_to_hold(first) if last_size in (None, USUAL_SIZE) else last_size
    is_odd = (usual or 0) > LARGER_SIZE and not last_size  # As in headings such as V1, V2 and V3.
    size = size_in(before) or (USUAL_SIZE if is_odd else usual or USUAL_SIZE)
    is_on_board = all(1 <= n <= size for point in points[:2] for n in point)
    if not is_on_board or (_opens_xiangqi(text[at : at + 12]) and not source.is_five):
        return None
    is_meant = last_size or is_named or _looks_like_opening(opening[0], 3 if is_whole else 5)
    return size if is_meant else None


def opens_in_centre(text: str, at: int) -> bool:
    return _points(text[at : at + 12])[:1] == [(8, 8)]


def right_column_starts(text: str, moves: list[WrittenMove], caption: str) -> bool:
    """Whether a table of two columns may be one in which the player on the right began."""
    if len(moves) < 2 or _WHITE_STARTS.search(caption) or opens_in_centre(moves[0].text, 0):
        return False

    def indent(move: WrittenMove) -> tuple[int, int]:
        before = text[text.rfind("\n", 0, move.offset) + 1 : move.offset]
        return len(re.findall("[,;|\t]", before)), len(before)

    left, right, last = map(indent, (moves[0], moves[1], moves[-1]))
    is_table = "\n" in text[moves[1].offset : moves[2].offset] if moves[2:] else True
    has_lone_stone_on_the_right = last[0] == right[0] > left[0] or last[1] >= right[1]
    return is_table and (len(moves) % 2 == 0 or has_lone_stone_on_the_right)


def _opens_xiangqi(text: str) -> bool:
    move = re.match(r"(?:[0-9]+\.\s*)?([a-i])(10|[0-9])-?([a-i])(10|[0-9])", text.lower())
    return move is not None and any(
        f"{move[1]}{int(move[2]) - first}{move[3]}{int(move[4]) - first}" in _XIANGQI_OPENINGS
        for first in (0, 1)
    )


def _looks_like_opening(text: str, fewest_far: int) -> bool:
    """Stones begin in the centre, or close together; a1 b2 c3 is a small board, e4 e5 chess."""
    points = _points(text)
    is_numbered = text[0].isdigit()
    first, rest = points[:4], points[:12]
    # With points that no other game has, it may open anywhere. Xiangqi's come in pairs.
    is_paired = re.search("[0-9]-?[A-Za-z][0-9]", text) and not (text.isalnum() and len(points) % 2)
    most = (9, 10) if is_paired else (8, 8)
    is_wide = any(column > most[0] or row > most[1] for column, row in rest)
    if (
        is_wide
        and len(set(rest)) == len(rest) >= fewest_far
        and all(0 < n <= USUAL_SIZE for each in rest for n in each)
    ):
        return True
    if points[0] == (8, 8):
        is_along_row = points[0][1] == points[1][1] and _distance(*points[:2]) > 2
        return len(points) % 2 == 1 or not is_along_row
    is_chess = is_numbered and points[0][1] in (3, 4) and points[1][1] in (5, 6)
    is_close = all(_distance(a, b) < _FAR for a in first for b in first)
    return is_close and not is_chess and len(set(first)) == len(first) and max(map(max, points)) > 4


def size_in(caption: str) -> int | None:
    found = _SIZE.search(caption)
    if found and found[3]:
        return 11 + _NUMERALS.index(found[3])
    return int(found[1] or found[2]) if found else None
