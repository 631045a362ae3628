"""Boards drawn in text: with brackets for the colours, with a glyph each, or with FEN letters."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from webapp.formats.written_record import WrittenRecord, record_at
from webapp.formats.xiangqi.points import with_mover
from webapp.games.xiangqi.fen import START, Layout
from webapp.games.xiangqi.pieces import BLACK, BY_LETTER, KIND_BY_GLYPH, RED, piece_of
from webapp.paste.captions import split_gap
from webapp.paste.pasted_text import PastedText, TextLine
from webapp.paste.xiangqi.movetext import side_in_words
from webapp.records.record import Reading
from webapp.text import msg

_GLYPH = f"[{''.join(KIND_BY_GLYPH)}]"
_PIECE = rf"[\[(【]\s?{_GLYPH}\s?[\])】]|{_GLYPH}|[{''.join(BY_LETTER)}]"
# Each style: the signs for an empty point, and what may stand between two points.
_STYLES = [
    (re.compile(rf"{_PIECE}|[{empty}]"), re.compile(rf"(?:{_PIECE}|[{empty}{joiner}\s])*+"))
    for empty, joiner in (
        ("┌┬┐├┼┤┴└┘※┏┯┓┠┨┗┷┛╔╤╗╟╢╚╧╝╋┳┣┫┻╳", r"─━═\-"),
        ("+十*x", r"─\-"),
        (r"\-.·・_口。", ","),
    )
]
_EMPTY_POINTS = re.compile(r"[┌-╳※+十*x|\-.·・_口。](?:[ ,─\-]{0,4}[┌-╳※+十*x|\-.·・_口。]){2}")
_SPACER = re.compile(r"[\s│┃║|/\\╲╱╳Xx×+\-=─~楚河汉漢界┌┬┐├┼┤┴└┘]*")
_RANK_BEGINS = re.compile(rf"\s*+(?:[0-9]{{1,2}}\s++)?(?:[^\w\s]|[_十口x]|{_PIECE})")
_RULE = re.compile(r"\s*[+┌├└].{2,}[+┐┤┘]\s*|[-_\s]+")
_LABEL = re.compile(r"\s*(?:[0-9]{1,2}\s)?")
_RED_GLYPHS, _SHARED_GLYPHS = "帅帥仕相兵砗硨码碼俥傌伡㐷", "车車马馬炮"


class _Rank(NamedTuple):
    line: TextLine
    points: list[str]


def _points_of(text: str) -> list[str] | None:
    """The points of a line that looks like a rank, even with a few too many or too few."""
    if not 7 <= len(text) <= 160 or re.search("[A-Za-z0-9]/[A-Za-z0-9]", text):
        return None  # A FEN can begin like a rank.
    if not _RANK_BEGINS.match(text):
        return None
    if text.count("|") >= 9 and not re.search(r"[/\\]", text):
        cells = [cell.strip() for cell in text.split("|")[1:-1]]
        if len(cells) >= 9 or any(cells):
            known = all(re.fullmatch(f"{_PIECE}|[.*]?", cell) for cell in cells)
            return cells if known else None
    label = _LABEL.match(text)
    near = None
    for point, body in _STYLES:
        drawn = body.match(text, label.end() if label else 0)
        assert drawn, "the pattern can match nothing"
        # A legend may stand to the right, set off by two spaces.
        points = point.findall(re.sub(rf"(?<=\S)\s{{2,}}(?:{_GLYPH}\s*){{1,2}}$", "", drawn[0]))
        points = points if len(points) == 9 else point.findall(drawn[0])
        if re.match(r"[A-Za-z]", text[drawn.end() : drawn.end() + 1]):
            continue
        if len(points) == 9:
            return points
        if 7 <= len(points) <= 11 and (re.search(_GLYPH, text) or not _RULE.fullmatch(text)):
            near = near or points
    return near


def _stacks(source: PastedText) -> Iterator[list[_Rank]]:
    stack: list[_Rank] = []
    for line in source.lines():
        if points := _points_of(line.text):
            stack.append(_Rank(line, points))
        elif stack and not _SPACER.fullmatch(line.text):
            yield stack
            stack = []
    yield stack


def read_diagrams(source: PastedText) -> Iterator[WrittenRecord]:
    if not re.search(f"{_GLYPH}|[kK]", source.text) or not _EMPTY_POINTS.search(source.text):
        return
    found: list[WrittenRecord] = []
    for stack in _stacks(source):
        signs = "".join(point for rank in stack for point in rank.points)
        if len(stack) >= 6 and re.search(f"{_GLYPH}|[kK]", signs):
            size = 10 if len(stack) % 10 == 0 else len(stack)
            found += (_read(source, stack[i : i + size]) for i in range(0, len(stack), size))
    above = source.text[: found[0].offset] if found else ""
    for item, following in zip(found, [*found[1:], None], strict=False):
        gap = source.text[item.end_offset : following.offset if following else None]
        below, next_above = split_gap(gap) if following else (gap, "")
        _name_mover(item, source.text, above, below)
        above = next_above
        yield item


def _name_mover(item: WrittenRecord, text: str, above: str, below: str) -> None:
    """A legend may stand to the right of the last rank."""
    last_rank = text[item.offset : item.end_offset].rpartition("\n")[2]
    under = [line for line in (last_rank + below[:200]).split("\n") if line.strip()][:3]
    side = side_in_words("\n".join([*above[-200:].rstrip().split("\n")[-2:], *under]))
    if side is not None and (item.readings or not item.root.fault):
        item.start = with_mover(item.start, side)
        item.side_known = True


def _read(source: PastedText, ranks: list[_Rank]) -> WrittenRecord:
    start = ranks[0].line.start
    end = ranks[-1].line.end
    item = record_at(source, (start, end), "xiangqi", "diagram")
    item.start, item.side_known = START, False
    for number, rank in enumerate(ranks, 1):
        if len(rank.points) != 9:
            cause = msg("Row {row} has {n} points instead of 9.", row=number, n=len(rank.points))
            item.refuse(cause, rank.line.start)
    if len(ranks) != 10:
        item.refuse(msg("The diagram has {n} ranks instead of 10.", n=len(ranks)), start)
    if item.root.fault:
        return item
    signs = [sign for rank in reversed(ranks) for sign in rank.points]
    layout = _layout(signs, _side_by_glyph)
    if not _glyphs_tell_colour(signs, source.text[start:end]):
        cause = msg("Both sides' pieces are written alike, so their colours cannot be told.")
        item.refuse(cause, start, "ambiguous")
        by_half = _layout(signs, lambda _, point: RED if point < 45 else BLACK)
        item.readings = [
            Reading(msg("Each piece belongs to the half it stands in"), by_half.fen),
            Reading(msg("车 and 马 are Black's, and 炮 is Red's"), layout.fen),
        ]
    points = layout.points
    if BY_LETTER["K"] in points[63:] and BY_LETTER["k"] in points[:27]:
        layout = Layout(points[::-1])
        item.note("turned", msg("Red was at the top, so the diagram was turned round."))
    item.start = layout.fen
    return item


def _side_by_glyph(glyph: str, point: int) -> int:
    return RED if glyph == "炮" else BLACK


def _layout(signs: list[str], side_of_shared: Callable[[str, int], int]) -> Layout:
    red_on_top = any(sign in ("帅", "帥") for sign in signs[45:])
    points = []
    for point, sign in enumerate(signs):
        glyph = sign.strip("[]()【】 ")
        if glyph not in KIND_BY_GLYPH:
            points.append(BY_LETTER.get(glyph, 0))
            continue
        if glyph != sign:
            side = RED if sign[0] == "(" else BLACK
        elif glyph in _SHARED_GLYPHS:
            side = side_of_shared(glyph, point)
        elif glyph == "士" and "仕" not in signs:
            side = RED if (point < 45) != red_on_top else BLACK
        else:
            side = RED if glyph in _RED_GLYPHS else BLACK
        points.append(piece_of(side, KIND_BY_GLYPH[glyph]))
    return Layout(tuple(points))


def _glyphs_tell_colour(signs: list[str], drawing: str) -> bool:
    """A set that has separate glyphs for the sides shows it, on the board or in a legend."""
    shared = [sign for sign in signs if sign and sign in _SHARED_GLYPHS]
    if any(shared.count(glyph) > 2 for glyph in shared):
        return False
    if not shared or re.search("[砗硨码碼俥傌伡㐷包]", drawing):
        return True
    return set(shared) == {"炮"} and "砲" in signs
