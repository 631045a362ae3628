"""Hands each token of a text to its handler, and yields the records that they fill."""

import re
from collections.abc import Callable, Iterator

from webapp.formats.source import ParsedItem, Source, excerpt
from webapp.formats.xiangqi.diagrams import read_diagrams
from webapp.formats.xiangqi.links import unwrap_links
from webapp.formats.xiangqi.text import asides, framing, moves, tokens
from webapp.formats.xiangqi.text.scan import Scan, Token
from webapp.games.xiangqi.pieces import SIDES
from webapp.records import pgn
from webapp.text import msg

# Each returns where its token ends, or None to leave it as ordinary text.
_HANDLERS: dict[str, Callable[[Scan, Token], int | None]] = {
    "tag": framing.on_tag,
    "header": framing.on_header,
    "skipped": framing.on_skipped,
    "result": framing.on_result,
    "startpos": framing.on_startpos,
    "diagram": framing.on_diagram,
    "fen": framing.on_fen,
    "number": moves.on_number,
    "joined": moves.on_joined,
    "doubtful": moves.on_doubtful,
    "move": moves.on_move,
    "comment": asides.on_comment,
    "variation": asides.on_variation,
    "semicolon": asides.on_semicolon,
}
_WORTH_SCANNING = re.compile(r'[0-9进進退平上下]|startpos|\[\w+ "|START')
_OUR_VARIANTS = re.compile("xiang|chinese|象棋|^standard$|^$")


def read_records(source: Source, named: bool) -> Iterator[ParsedItem]:
    diagrams = {diagram.start: diagram for diagram in read_diagrams(source)}
    source.overwrite((found.start, found.end, tokens.DIAGRAM) for found in diagrams.values())
    if not diagrams and not _WORTH_SCANNING.search(source.text):
        return
    scan, at = Scan(source, diagrams, unwrap_links(source)), 0
    while token := tokens.TOKEN.search(scan.text, at):
        kind = token.lastgroup or ""
        if (end := _HANDLERS[kind](scan, token)) is not None:
            scan.last_kind, scan.last_end = "move" if kind == "doubtful" else kind, end
            if scan.record and kind not in ("number", "skipped"):
                scan.record.end = max(end, scan.record.end)
        at = max(end or 0, token.start() + 1 if kind == "fen" else token.end())
        yield from _finished(scan)
    scan.close(len(scan.text))
    yield from _finished(scan)


def _finished(scan: Scan) -> Iterator[ParsedItem]:
    while scan.done:
        record = scan.done.pop(0)
        tags = {name.lower(): value.lower() for name, value in record.tags.items()}
        if not _OUR_VARIANTS.search(variant := tags.get("variant", "")):
            cause = msg("This is a game of {name}, not of xiangqi.", name=excerpt(variant))
            record.damage = scan.source.at(record.start, cause)
        if tags.get("format") == "iccs":
            record.first_rank = 0
        record.title = pgn.title_from(record.tags, SIDES) or record.title
        if record.moves or record.has_layout or record.damage or tags.keys() & {"game", "red"}:
            yield record.finished()
