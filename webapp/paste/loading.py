"""From a written record to one whose moves the rules have played."""

from msgspec.structs import replace

from webapp.formats.pgn import write_game
from webapp.formats.written_record import WrittenRecord
from webapp.games.faults import BadSetup
from webapp.games.five.play import RenjuPlay
from webapp.games.five.rules import Rule, natural_mover, split_start
from webapp.games.registry import UNKNOWN, variant_of
from webapp.games.variant import Setup, Variant
from webapp.paste.xiangqi.readings import load_xiangqi
from webapp.records.record import Reading, Record
from webapp.records.replay import MoveReader, play_line
from webapp.text import Message, Notated, msg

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
    written.variant = variant = _variant_of(written)
    try:
        is_playable = written.is_playable
    except BadSetup as error:
        written.refuse(error.message)
        return
    if not written.k and (variant.k or 0) > _LARGEST_WITH_OBVIOUS_RUN:
        said = msg("No run length was given, so a win takes a whole line of {n}.", n=variant.k)
        written.note("k_assumed", said)
    if is_playable and (written.tree.main.moves or written.tree.size):
        reader = MoveReader(variant, variant.begin(written.start))
        written.keep_played(reader, play_line(reader, written.tree.main), _name)
        _note_unclaimed(written)
    else:
        written.keep_unplayed()
    _offer_movers(written)


def _variant_of(written: WrittenRecord) -> Variant:
    """A note says which rule is used, unless the caller named it."""
    game = written.variant.game
    setup = Setup(written.start, k=written.k)
    variant = variant_of(game, replace(setup, rule=written.rule))
    if variant is UNKNOWN:
        variant = variant_of(game, setup)
        if written.rule != Rule.FREESTYLE:
            said = msg(
                "The text names a rule that Qipan does not apply: here any {k} or more in a row "
                "win, and no move is forbidden.",
                k=variant.k,
            )
            written.note("rule_not_applied", said)
        return variant
    if written.rule:  # The variant keeps it from here on.
        written.tags = {
            name: text
            for name, text in written.tags.items()
            if name.lower() not in ("rule", "rules")
        }
    if variant.has_stones and not written.is_rule_asked:
        if written.rule:
            written.note("rule", msg("The rule was taken from the text. {rule}", rule=variant.gist))
        elif written.format != "record":
            written.note("rule", msg("No rule is named. {rule}", rule=variant.gist))
    return variant


def _note_unclaimed(written: WrittenRecord) -> None:
    if written.variant.rule and isinstance(play := written.variant.begin(written.start), RenjuPlay):
        for number, move in enumerate(written.moves[:-1], 1):
            play.push(move)
            if play.broken_ban():
                said = msg(
                    "{move} was forbidden, but the game went on.",
                    move=_name(number, play.notated(move)),
                )
                return written.note("unclaimed", said)
    return None


def _offer_movers(written: WrittenRecord) -> None:
    """For a board of stones whose numbers fit no game, or do not fit the mover that is named."""
    variant = written.variant
    rows, named = split_start(written.start)
    if variant.has_stones and not written.tree.size and (named or not natural_mover(rows)):
        for side in (side for side in variant.sides if side != named):
            problem = Record(variant, rows if side == natural_mover(rows) else f"{rows} {side}")
            if problem.is_playable:
                label = msg("Solve it with {side} to move", side=variant.side_name(side))
                written.readings.append(Reading(label, write_game(problem)))


def _name(ply: int, text: str | Notated) -> Message:
    return msg("Move {n} ({move})", n=ply, move=text)
