"""Moves and their numbers, told from the prose around them."""

import re

from webapp.formats.source import excerpt
from webapp.formats.xiangqi.record import SKIPPED_VARIATIONS, Record, WrittenMove
from webapp.formats.xiangqi.text import tokens
from webapp.formats.xiangqi.text.scan import NEAR, Scan, Token
from webapp.games.xiangqi.notation.moves import parse
from webapp.text import msg


def on_number(scan: Scan, token: Token) -> int:
    record, scan.number = scan.record, int(token["count"])
    if record and scan.last_kind in ("move", "number") and scan.number > 1:
        gap = scan.gap_before(token.start())
        if scan.numbering.goes_back(scan.number) and tokens.prose(gap):
            scan.numbering.in_variation = True  # Under a heading such as 变着.
            record.note(*SKIPPED_VARIATIONS)
        elif not scan.numbering.in_variation:
            _mind_gap(scan, record, token.start(), more_follows=False)
    return token.end()


def on_joined(scan: Scan, token: Token) -> int:
    for at in range(token.start(), token.end(), 4):
        _add_move(scan, scan.text[at : at + 4], at)
        scan.last_kind, scan.last_end = "move", at + 4
    return token.end()


def on_doubtful(scan: Scan, token: Token) -> int | None:
    """`e4` or `25=6` is a move only where a move is due."""
    record, text = scan.record, token[0]
    if tokens.prose(scan.line_before(token.start())):
        return None
    after_like = record and record.moves and record.moves[-1].text.isascii()
    in_game = record and record.tags and scan.last_kind != "header"
    leads = (
        text[0].isupper() and len(text) > 2 and tokens.NEXT_IS_MOVE.match(scan.text, token.end())
    )
    gap = scan.gap_before(token.start())
    due = scan.last_kind == "number" or (after_like and scan.follows(token))
    if in_game or leads or (due and not gap.strip(" \t\n.,+#!?")):
        return _add_move(scan, text, token.start())
    return None


def on_move(scan: Scan, token: Token) -> int | None:
    before = scan.line_before(token.start())
    in_prose = tokens.prose(before) and not before.rstrip().endswith(":")
    if not (scan.record and scan.record.moves) and not scan.follows(token):
        in_prose = in_prose or bool(tokens.prose(scan.line_after(token.end())[:2]))
    alone = not scan.follows(token) and not tokens.NEXT_IS_MOVE.match(scan.text, token.end())
    if in_prose and alone and not _is_narrated(scan, token):
        if scan.record:
            said = msg(
                "“{text}” is only mentioned in a sentence, and was not played.", text=token[0]
            )
            scan.record.note("mentioned_move", said)
        return None
    return _add_move(scan, token[0], token.start())


def _is_narrated(scan: Scan, token: Token) -> bool:
    """Whether a sentence tells a game from its start: "I played …, then he played …"."""
    if scan.record:
        return scan.record.format == "moves" and not scan.numbering.last
    following = scan.text[token.end() : token.end() + NEAR]
    has_list = re.search(r"(?m)^\s*1[.、]", following) or tokens.holds_fen(following)
    return not has_list and bool(tokens.ANY_MOVE.search(following.partition("\n")[0]))


def _add_move(scan: Scan, text: str, at: int) -> int:
    record = scan.record
    number = scan.number if scan.last_kind == "number" else None
    if not record or _begins_another(scan, record, number, at):
        record = scan.open(at, "moves")
    elif scan.numbering.in_variation:
        return at + len(text)
    elif scan.among_moves:
        _mind_gap(scan, record, at, more_follows=True)
    if short := scan.numbering.count(number):
        record.mark_malformed(scan.source, at, msg("Move {n} has only one side's move.", n=short))
    record.add(WrittenMove(scan.source.raw[at : at + len(text)], parse(text), at))
    return at + len(text)


def _begins_another(scan: Scan, record: Record, number: int | None, at: int) -> bool:
    if number == 1:
        return len(record.moves) > 1
    if number or scan.numbering.last or record.format != "moves" or len(record.moves) < 4:
        return False
    # Two bare lists, each on a line of its own with a blank line between.
    last_line = scan.text[record.moves[-4].offset : record.moves[-1].offset]
    return "\n" not in last_line and bool(re.search(r"\n\s*\n", scan.text[scan.last_end : at]))


def _mind_gap(scan: Scan, record: Record, at: int, *, more_follows: bool) -> None:
    """Text between moves is skipped with a note, unless it looks like a damaged move."""
    gap = scan.text[scan.last_end : min(at, scan.last_end + 10 * NEAR)]
    if gap.isspace() or not (words := tokens.prose(gap)):
        return
    first = words[0]
    in_moves_place = scan.last_kind == "number" and record.moves and more_follows
    if tokens.DAMAGED_MOVE.fullmatch(first[0]) or (in_moves_place and len(words) == 1):
        scan.not_a_move(record, scan.last_end + first.start(), first[0])
    elif record.moves:
        said = msg("Text between the moves was skipped, such as “{text}”.", text=excerpt(gap))
        record.note("skipped_text", said)
