"""From a written record to one whose moves the rules have played."""

import re

from webapp.formats.written import WrittenRecord
from webapp.formats.xiangqi.loading import load_xiangqi
from webapp.games.faults import BadSetup
from webapp.games.registry import UNKNOWN, variant_of
from webapp.games.variant import Setup
from webapp.records.record import Record
from webapp.records.replay import MoveReader, play_line
from webapp.text import Message, msg

_LARGEST_WITH_OBVIOUS_RUN = 5


def load(written: WrittenRecord) -> Record:
    """It changes `written`, so it is called once."""
    if written.screenshot or not written.root.fault:
        if written.result:
            written.tags = {"Result": written.result} | written.tags
        (load_xiangqi if written.variant.game == "xiangqi" else _load_plainly)(written)
    if not written.screenshot and written.root.fault and not written.root.fault.ply:
        written.start = ""
        if written.source:
            written.text = written.source.raw[written.offset : written.end_offset].strip()
    return written


def _load_plainly(written: WrittenRecord) -> None:
    """Where a move has only one meaning."""
    game, rule = written.variant.game, written.tags.get("Rule", written.rule or "").lower()
    variant = variant_of(game, Setup(written.start, k=written.k, rule=rule or None))
    if variant is UNKNOWN:
        variant = variant_of(game, Setup(written.start, k=written.k))
        if not re.fullmatch("free.?style|无禁手|無禁手", rule):
            said = msg(
                "The text names a rule that Qipan does not apply: here any {k} or more in a row "
                "win, and no move is forbidden.",
                k=variant.k,
            )
            written.note("rule_not_applied", said)
    written.variant = variant
    try:
        is_playable = written.is_playable
    except BadSetup as error:
        written.refuse(error.message)
        return
    if not written.k and (variant.k or 0) > _LARGEST_WITH_OBVIOUS_RUN:
        said = msg("No run length was given, so a win takes a whole line of {n}.", n=variant.k)
        written.note("k_assumed", said)
    if is_playable:
        reader = MoveReader(variant, variant.begin(written.start))
        written.keep_played(reader, play_line(reader, written.tree.main), _name)
    else:
        written.keep_unplayed()


def _name(ply: int, text: str) -> Message:
    return msg("Move {n} ({move})", n=ply, move=text)
