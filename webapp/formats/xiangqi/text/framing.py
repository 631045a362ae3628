"""The tokens that begin and end a record: tags, positions and results."""

from dataclasses import replace

from webapp.formats.xiangqi.fens import read_fen, side_in_words
from webapp.formats.xiangqi.record import Record
from webapp.formats.xiangqi.text import tokens
from webapp.formats.xiangqi.text.scan import NEAR, Scan, Token
from webapp.records import pgn
from webapp.text import msg


def _for_tag(scan: Scan, name: str, start: int, format_: str) -> Record:
    record = scan.record
    if not record or record.format != format_ or record.moves or name in record.tags:
        return scan.open(start, format_)
    return scan.open(start, format_) if name == "FEN" and record.has_layout else record


def on_tag(scan: Scan, token: Token) -> int:
    name = "FEN" if token["name"].upper() == "FEN" else token["name"]
    record = _for_tag(scan, name, token.start(), "pgn")
    value = token["value"]
    first = token.end("value") - len(value.lstrip())
    if name != "FEN":
        record.tags[name] = pgn.unescape(scan.source.raw[slice(*token.span("value"))])
    elif value.strip() and read_fen(scan.source, first, record) is None:
        record.mark_malformed(scan.source, token.start(), msg("The position is not a FEN."))
    return token.end()


def on_header(scan: Scan, token: Token) -> int | None:
    if not scan.is_wxf:
        return token.end() if not tokens.holds_fen(token[0]) and not scan.record else None
    name = token["field"].title()
    record = _for_tag(scan, name, token.start(), "wxf")
    record.tags[name] = scan.source.raw[slice(*token.span("entry"))].split(";")[0].strip()[:500]
    return token.end()


def on_skipped(scan: Scan, token: Token) -> int | None:
    if token[0].startswith("START") and not scan.record:
        scan.open(token.start(), "wxf")
    return token.end() if token[0] != "moves" or scan.record else None


def on_result(scan: Scan, token: Token) -> int | None:
    record = scan.record
    if not record or not (record.moves or (record.tags and token[0].isascii())):
        return None
    record.end = token.end()
    scan.close(token.start())
    return token.end()


def on_startpos(scan: Scan, token: Token) -> int:
    scan.open(token.start(), "engine").has_layout = True
    return token.end()


def on_diagram(scan: Scan, token: Token) -> int | None:
    if token.start() not in scan.diagrams:
        return None
    scan.open(token.start(), "diagram")
    scan.record = scan.diagrams[token.start()]
    return scan.record.end


def on_fen(scan: Scan, token: Token) -> int | None:
    start, before = token.start(), scan.line_before(token.start())
    format_ = "link" if start in scan.links else "engine" if "position" in before else "fen"
    read = Record(start=start, format=format_)
    if (end := read_fen(scan.source, start, read)) is None:
        return None
    record = scan.record
    headed = record and record.tags and not record.has_layout
    pictured = record and record.format == "diagram" and record.layout.points == read.layout.points
    if not record or record.moves or not (headed or pictured):
        record = scan.open(start, format_)
    record.layout, record.side_known = read.layout, read.side_known
    record.has_layout, record.damage = True, read.damage
    _mind_caption(scan, record, start, end)
    return end


def _mind_caption(scan: Scan, record: Record, start: int, end: int) -> None:
    """A mover may be named on the FEN's line, the one above, or else the one below."""
    floor = max(start - NEAR, scan.last_end, scan.caption_end)
    above = scan.text[floor:start].split("\n")[-2:]
    rest, below, *_ = [*scan.text[end : end + NEAR].split("\n"), ""]
    side, scan.caption_end = side_in_words(" ".join([*above, rest])), end + len(rest)
    if side is None and not record.side_known and not tokens.holds_fen(below):
        side = side_in_words(below)
        scan.caption_end += 0 if side is None else len(below) + 1
    if side is not None and not record.side_known:
        record.layout, record.side_known = replace(record.layout, side=side), True
        record.note("side_from_words", msg("The side to move was taken from the caption."))
    elif side not in (None, record.layout.side):
        said = msg("The caption names the other side to move; the FEN was followed.")
        record.note("caption_differs", said)
