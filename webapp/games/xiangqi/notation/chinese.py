"""Chinese notation, such as 炮二平五 and 前马退６."""

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import origin_of
from webapp.games.xiangqi.notation.points import RED_DIGITS
from webapp.games.xiangqi.notation.relative import (
    BACK,
    FORWARD,
    FRONT,
    MIDDLE,
    REAR,
    SIDEWAYS,
    Relative,
    describe,
    place_among_pawns,
)
from webapp.games.xiangqi.pieces import KIND_BY_GLYPH, RED

_BLACK_DIGITS = "１２３４５６７８９"
_NUMBERS = {
    digit: value
    for digits in (RED_DIGITS, "123456789", "壹贰叁肆伍陆柒捌玖", "壹貳參肆伍陸柒捌玖")
    for value, digit in enumerate(digits, 1)
}
_PLACES = {"前": FRONT, "中": MIDDLE, "后": REAR, "後": REAR}
_DIRECTIONS = {"进": FORWARD, "進": FORWARD, "上": FORWARD, "平": SIDEWAYS, "退": BACK, "下": BACK}
_PIECE, _NUMBER, _PLACE, _DIRECTION = (
    f"[{''.join(glyphs)}]" for glyphs in (KIND_BY_GLYPH, _NUMBERS, _PLACES, _DIRECTIONS)
)
PATTERN = (
    rf"(?:{_PLACE}{_PIECE}(?:{_NUMBER}|\({_NUMBER}\))?"
    f"|{_PIECE} ?(?:{_NUMBER}|{_PLACE})|{_PLACE}{_NUMBER}"
    f"|[一二三四五1-5][兵卒]|[二三四]{_NUMBER}) ?{_DIRECTION} ?{_NUMBER}"
)
# The start of a move that is cut short, or has a wrong character in it.
DAMAGED = (
    rf"(?:{_PIECE}{_NUMBER}|{_PLACE}{_PIECE})(?:{_DIRECTION}\S?|\S?{_NUMBER})|{_PIECE}{_NUMBER}"
    rf"|\S{{1,2}}{_DIRECTION}{_NUMBER}|{_PIECE}\S?{_DIRECTION}\S?"
    rf"|[!-~]?{_PIECE}(?=.*{_NUMBER}.*{_NUMBER})(?=.*{_DIRECTION})\S{{3,4}}"
)

_SIMPLIFIED = ".帅仕相马车炮兵.将士象马车炮卒"
_TO_TRADITIONAL = str.maketrans("帅将马车进后", "帥將馬車進後")


def parse(text: str) -> Relative:
    """Read a text that matches PATTERN. The glyphs say nothing of the colour."""
    *subject, direction, number = (sign for sign in text if sign not in " ()")
    if subject[1] in _PLACES:
        subject.reverse()
    kind = next((KIND_BY_GLYPH[glyph] for glyph in subject if glyph in KIND_BY_GLYPH), None)
    place = _PLACES.get(subject[0]) or _NUMBERS.get(subject[0])
    return Relative(
        kind, _NUMBERS.get(subject[-1]), place, _DIRECTIONS[direction], _NUMBERS[number]
    )


def write(board: Board, move: int) -> str:
    said = describe(board, move)
    digits = RED_DIGITS if board.side == RED else _BLACK_DIGITS
    glyph = _SIMPLIFIED[board.points[origin_of(move)]]
    place = place_among_pawns(board, origin_of(move)) if said.place and said.file else said.place
    if place is None:
        subject = glyph + digits[(said.file or 0) - 1]
    else:
        subject = (RED_DIGITS[place - 1] if place > 0 else "前中后"[-place - 1]) + glyph
    return subject + "平进退"[said.direction] + digits[said.number - 1]


def traditional(text: str) -> str:
    return text.translate(_TO_TRADITIONAL)
