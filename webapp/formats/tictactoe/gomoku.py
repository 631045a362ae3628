"""Five in a row as its players write it: h8 i9 h9, on 15×15, with row 1 at the bottom."""

import re
from collections.abc import Iterator

from webapp.formats.source import ParsedItem, Source, require_short_record
from webapp.formats.tictactoe.entry import Entry, empty_position
from webapp.formats.tictactoe.finds import refusal
from webapp.text import msg

NAMED = re.compile("五子棋|(?i:gomoku|(?:five|5)[ -]in[ -]a[ -]row)")
_SIZE, _RUN, _NEAR = 15, 5, 200
_COMMENT = r"\{[^{}]{0,500}\}|\([^()]{0,500}\)"
_LINE_BREAK = r"\n(?![ \t]*(?:\n|(?:1\. ?)?h8))"  # A blank line or a new opening ends a list.
_GAP = rf"(?:[ \t,;、!?]|{_LINE_BREAK}|{_COMMENT}){{0,40}}+"
_MOVE = r"(?:[0-9]{1,3}(?:\.+|、) ?)?[a-z][0-9]{1,4}+(?![0-9/=+-]|[a-z](?![0-9]))"
_LIST = re.compile(rf"(?<![a-z0-9/=-])(?:{_MOVE}{_GAP})++", re.I | re.A)
_POINT = re.compile("([a-z])([0-9]+)", re.I | re.A)
_BROKEN_OFF = re.compile(rf" ?(?:[0-9]+\. ?)?(?P<word>[a-z0-9]{{1,6}}),? {_MOVE}.*", re.I | re.A)
_LATER_NUMBER = re.compile(r"(?!1\D)[0-9]")
_XIANGQI = re.compile(r'(?:/[A-Za-z1-9]{1,9}){9}|\b[KAEHRC][a-ix]{1,3}[0-9]|startpos|\[\w+ "')
_NOTE = msg("The moves were read as five in a row on 15×15, with a1 at the bottom left.")

Point = tuple[int, int]


def _points(written: str) -> list[Point]:
    found = _POINT.findall(written)
    return [(_SIZE - int(number), ord(letter.lower()) - ord("a")) for letter, number in found]


def _opens_a_game(written: str, before: str) -> bool:
    points = _points(written[:_NEAR])
    if len(points) < 3 or not all(0 <= n < _SIZE for point in points[:2] for n in point):
        return False
    fits_xiangqi = all(row >= _SIZE - 10 and column < 9 for row, column in points)
    in_pairs = re.search("[0-9][A-Za-z]", written) and len(_POINT.findall(written)) % 2 == 0
    if (fits_xiangqi and in_pairs) or _XIANGQI.search(before):
        return False
    return points[0] == (_SIZE // 2, _SIZE // 2) or bool(NAMED.search(before))


def _finished(source: Source, game: Entry) -> ParsedItem:
    if not (broken := _BROKEN_OFF.match(source.text, game.end)):
        return game
    cause = msg("“{text}” is not a move.", text=broken["word"])
    return refusal(source, "malformed", cause, broken.start("word"), game.start, broken.end())


def read_moves(source: Source, named: bool) -> Iterator[ParsedItem]:
    game, done = None, 0
    for found in _LIST.finditer(source.text):
        start, written = found.start(), re.sub(_COMMENT, " ", found[0])
        # A remark may interrupt a numbered game.
        if not (game and _LATER_NUMBER.match(written) and start - done < _NEAR):
            if not _opens_a_game(written, source.text[max(start - _NEAR, done) : start]):
                continue
            if game:
                yield _finished(source, game)
            game = Entry(start=start, format="gomoku", position=empty_position(_SIZE), k=_RUN)
            game.note("gomoku", _NOTE)
        game.moves = [*(game.moves or ()), *(f"{row},{column}" for row, column in _points(written))]
        require_short_record(len(game.moves))
        game.end = done = start + len(found[0].rstrip())
    if game:
        yield _finished(source, game)
