"""What stands beside the main line: comments, variations and titles."""

import re

from webapp.formats.xiangqi.record import SKIPPED_VARIATIONS
from webapp.formats.xiangqi.text import tokens
from webapp.formats.xiangqi.text.scan import NEAR, Scan, Token
from webapp.text import msg

_JSON_OBJECT = re.compile(r'\{\s*"\w{1,40}"\s*:')
_FIRST_NUMBER = re.compile(r"\s*1\.")


def on_comment(scan: Scan, token: Token) -> int | None:
    start = token.start()
    if not (scan.record and scan.record.tags) and _JSON_OBJECT.match(scan.text, start):
        return None
    # A full-width brace inside a comment must not end it.
    haystack = scan.source.raw if scan.source.raw[start] == "{" else scan.text
    end = 0 if "{" in scan.unclosed else haystack.find("}", start) + 1
    if not end:
        scan.unclosed.add("{")
        if scan.record and (scan.record.moves or scan.record.tags):
            scan.record.mark_malformed(
                scan.source, start, msg("A comment is opened but never closed.")
            )
        return None
    if not scan.record:
        if not _FIRST_NUMBER.match(scan.text, end):
            if end - start > 100 * NEAR:  # No comment, and too costly to search for again.
                scan.unclosed.add("{")
            return None
        scan.open(start, "moves")
    assert scan.record
    scan.record.comment(len(scan.record.moves), scan.source.raw[start + 1 : end - 1])
    return end


def on_variation(scan: Scan, token: Token) -> int | None:
    record, start = scan.record, token.start()
    if not record or not record.moves or "(" in scan.unclosed:
        return None
    if (end := tokens.variation_end(scan.text, start)) is None:
        scan.unclosed.add("(")
        if tokens.ANY_MOVE.search(scan.line_after(start)):
            record.mark_malformed(
                scan.source, start, msg("A variation is opened but never closed.")
            )
        return None
    inside = scan.text[start + 1 : end - 1]
    if not record.tags and len(inside) < NEAR and tokens.holds_fen(inside):
        return None
    if tokens.ANY_MOVE.search(inside) or tokens.NEXT_IS_MOVE.match(inside):
        record.note(*SKIPPED_VARIATIONS)
    elif scan.follows(token) and tokens.prose(inside):
        record.comment(len(record.moves), scan.source.raw[start + 1 : end - 1])
    return end


def on_semicolon(scan: Scan, token: Token) -> int | None:
    """A title after a FEN, a comment in PGN, and mere punctuation elsewhere."""
    record, rest = scan.record, scan.line_after(token.end())
    end = token.end() + len(rest)
    if record and record.format == "pgn":
        record.comment(len(record.moves), scan.source.raw[token.end() : end].strip(";"))
        return end
    if not record or scan.last_kind != "fen" or tokens.holds_fen(rest):
        return None
    if "\n" in scan.gap_before(token.start()):
        return None
    if re.match(r"\s*(?:1\.|moves)", rest) or tokens.NEXT_IS_MOVE.match(rest):
        return None
    record.title = scan.source.raw[token.end() : end].strip(' \t;"')
    return end
