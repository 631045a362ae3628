"""FEN in all its dialects, wherever it stands in a text."""

import re

from webapp.formats.source import Source
from webapp.formats.written_record import WrittenRecord
from webapp.games.faults import BadSetup
from webapp.games.xiangqi.fen import START, Layout, read_rows
from webapp.games.xiangqi.pieces import BLACK, KIND_BY_GLYPH, RED
from webapp.text import msg

_LETTER = "[KABNRCPEHkabnrcpeh1-9]"
# Mail and chat wrap a long line anywhere, so a row may be broken once.
_BREAK = r"[ \t]*\n[ \t]*"
_SLASH = r"\s{0,12}[/\\]\s{0,12}"
_ROW = rf"(?:{_LETTER}{{1,9}}+(?:{_BREAK}{_LETTER}{{1,8}}+)?)"
_BOARD = re.compile(rf"(?:{_ROW}{_SLASH}){{9}}(?P<last>{_LETTER}{{1,9}}+)(?![A-Za-z0-9]|/\w)")
_REST_OF_ROW = re.compile(rf"{_BREAK}{_LETTER}{{1,8}}+(?![A-Za-z0-9/])")
_SIGN = f"[A-Za-z0-9{''.join(KIND_BY_GLYPH)}]"
_DAMAGED = re.compile(rf"{_SIGN}{{1,14}}+(?:[/\\]{{1,2}}\n?{_SIGN}{{1,14}}+){{4,30}}+")
_ANY_ROW = rf"{_SIGN}{{1,14}}+(?:{_BREAK}{_LETTER}{{1,8}}+)?[ ]?"
# Five rows, of which one has a digit or a general.
BEGINNING = (
    rf"(?={_ANY_ROW}[/\\])(?=[\w/\\\s]{{0,40}}?[1-9kK])"
    rf"(?:{_ANY_ROW}[/\\]{{1,2}}\s{{0,12}}){{4}}{_SIGN}"
)

_GAP = r"(?:[ \t_]+|[ \t]*\n[ \t]*|[,;])"
_FIELDS = re.compile(
    rf"/?(?:\[-?\])?(?:{_GAP}(?P<side>[wrbWRB]|(?i:red|black|white)(?![ \t]+[A-Za-z]))"
    rf"(?![A-Za-z0-9]|[-+=.][1-9]|[-+=.]{{2}}[1-9])"
    rf"(?:(?:{_GAP}-{{1,2}}(?![A-Za-z0-9])){{0,2}}"
    rf"(?:(?:(?<=-){_GAP}|[ \t_,;]+)(?P<clock>[0-9]{{1,6}})(?![0-9]|[./)、]\s*\S|-[01])"
    rf"(?:[ \t_,;]+(?P<number>[0-9]{{1,6}})(?![0-9]|\.\s*[^\sA-Z]))?)?)?)?"
)
_UNKNOWN_SIDE = re.compile(r"[ \t]+([^\s-])[ \t]+-[ \t]+-")
NOT_A_FEN = msg("The position is not a FEN.")


def read_fen(source: Source, start: int, item: WrittenRecord) -> int | None:
    """Give `item` the FEN at `start`, and return where it ends; None if none begins there."""
    text = source.text
    board = _board_at(text, start)
    if board is None:
        damaged = _DAMAGED.match(text, start)
        if not damaged or not _resembles_fen(damaged[0]) or _board_further_on(text, damaged):
            return None
        return _refuse(source, damaged, item)
    points, end = board
    fields = _FIELDS.match(text, end)
    assert fields, "every field is optional"
    if unknown := _UNKNOWN_SIDE.match(text, fields.end()):
        cause = msg("The side to move is “{side}”, which is neither w, r nor b.", side=unknown[1])
        item.refuse(source.at(start, cause))
    side = BLACK if (fields["side"] or "w")[0] in "bB" else RED
    item.side_known = fields["side"] is not None
    counters = int(fields["clock"] or 0), int(fields["number"] or 1) or 1
    item.start = Layout(points, side, *counters).fen
    return fields.end()


def _board_at(text: str, start: int) -> tuple[tuple[int, ...], int] | None:
    if not (found := _BOARD.match(text, start)):
        return None
    rest = _REST_OF_ROW.match(text, found.end())
    for end in (found.end(), *([rest.end()] if rest else [])):
        try:
            return read_rows(re.sub(r"\s+", "", text[start:end]).replace("\\", "/")), end
        except BadSetup:
            continue
    return None


def _board_further_on(text: str, damaged: re.Match[str]) -> bool:
    """Whether this is only a path, such as a link's, that leads up to a FEN."""
    rows = damaged[0].split("/")
    if len(rows) <= 10 or len(rows) > 20 or re.fullmatch(f"{_LETTER}+", rows[-11]):
        return False
    return _board_at(text, damaged.end() - len("/".join(rows[-10:]))) is not None


def _resembles_fen(text: str) -> bool:
    signs = re.sub(r"[^\x00-\x7f]", "k", re.sub(r"[/\\]", "", text))  # Pieces may be characters.
    known = len(re.findall(_LETTER, signs))
    has_gap_and_piece = re.search("[1-9]", signs) and re.search("[kKcC]", signs)
    return known >= 0.8 * len(signs) and bool(has_gap_and_piece)


def _refuse(source: Source, damaged: re.Match[str], item: WrittenRecord) -> int:
    rows = damaged[0].replace("\n", "").replace("\\", "/")
    item.start = START  # So that it counts as a position.
    if rows.count("/") == 7 and "9" not in rows:
        cause = msg("This looks like Western chess; a xiangqi FEN has 10 rows of 9 points.")
        item.refuse(source.at(damaged.start(), cause))
    try:
        read_rows(rows)
    except BadSetup as error:
        item.refuse(source.at(damaged.start(), error.message))
    item.refuse(source.at(damaged.start(), NOT_A_FEN))
    return damaged.end()
