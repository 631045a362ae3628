"""From a written record to one whose moves the rules have played."""

from webapp.formats.written import WrittenRecord
from webapp.formats.xiangqi.loading import load_xiangqi
from webapp.games.faults import BadSetup
from webapp.games.registry import variant_of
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
    setup = Setup(written.start, k=written.k, rule=written.rule)
    written.variant = variant = variant_of(written.variant.game, setup)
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
