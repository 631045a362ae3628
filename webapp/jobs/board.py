"""What the rules tell the analysis board."""

import msgspec

from webapp.checker import exporting
from webapp.checker.reporting import faults_of, opening_of
from webapp.games.drawing import View
from webapp.games.faults import IllegalMove
from webapp.jobs.reading import gist_of
from webapp.jobs.replies import AcceptedMove, BoardReport, Mended, Outline, RefusedMove
from webapp.jobs.request_bodies import decode_json
from webapp.records.flat import FlatRecord, Place, flatten, flatten_tree
from webapp.records.record import Record
from webapp.records.tree import Node
from webapp.studies.books import accept
from webapp.studies.mending import mend, replace_move
from webapp.text import ExplainedError, msg

_PLIES_SPELT = 60  # As many as a worksheet prints.


class _TriedMove(msgspec.Struct):
    place: Place
    text: str


class _Mending(msgspec.Struct):
    replacement: int = 0  # The node whose move is to replace the record's own.


def _report_on(record: Record, language: str, notation: str) -> BoardReport:
    judged, variant = record.judgement, record.variant
    result, winner, _ = judged.outcome or (None, None, None)
    start = record.play.as_start if record.is_playable else record.start
    is_out_of_turn = variant.is_out_of_turn(start)
    has_order = judged.moves and not record.root.children
    return BoardReport(
        verdict=record.verdict,
        faults=faults_of(record, language, notation),
        facts=[
            each.render(language, notation) for each in judged.summary if each is not judged.spoiler
        ],
        position=start,
        text=exporting.as_text(Record(variant, start)),
        to_move=judged.to_move,
        result=result,
        winner=winner,
        can_search=variant.is_played and record.is_searchable and result == "continue",
        can_play_on=record.verdict == "valid" and result == "continue" and not is_out_of_turn,
        legal_moves=judged.legal_moves,
        marks=judged.marks,
        cycle_from=judged.cycle_from,
        answer=judged.answer,
        returns=judged.returns,
        opening=opening_of(record, language),
        order=Place.of(Record(variant, judged.start or ""), judged.moves) if has_order else None,
        picture="" if variant.is_played else exporting.as_picture(record, language, View(notation)),
    )


def position(body: bytes, language: str, notation: str) -> bytes:
    return msgspec.json.encode(_report_on(decode_json(body, Place).record(), language, notation))


def move(body: bytes, language: str, notation: str) -> bytes:
    tried = decode_json(body, _TriedMove)
    record = tried.place.record()
    try:
        name = record.play.read_move(tried.text, typed=True)
        record.play.require_in_play(name)
    except IllegalMove as error:
        said = error.message.render(language, notation)
        return msgspec.json.encode(RefusedMove(said, [*error.blockers]))
    spelling = record.play.spell(name)
    record.extend(name)
    return msgspec.json.encode(AcceptedMove(name, spelling, _report_on(record, language, notation)))


def mended(body: bytes, language: str, notation: str) -> bytes:
    """An item's nodes, with as much of its record played as now can be, and notes on that."""
    item = decode_json(body, FlatRecord)
    at = decode_json(body, _Mending).replacement
    record = accept(item)
    line = list[Node]()
    nodes = [record.root, *filter(None, record.root.walk())]
    while 0 < at < len(nodes):
        line.append(nodes[at])
        at = item.nodes[at].parent
    if not (read := replace_move(record, [record.root, *reversed(line)]) if line else mend(record)):
        raise ExplainedError(msg("There is nothing to check."))
    return msgspec.json.encode(Mended(flatten_tree(record.root), flatten(read).notes))


def spellings(body: bytes, language: str, notation: str) -> bytes:
    """For each node of an item, depth first."""
    return msgspec.json.encode([{}, *accept(decode_json(body, FlatRecord)).spellings().values()])


def outlines(body: bytes, language: str, notation: str) -> bytes:
    records = map(accept, decode_json(body, list[FlatRecord]))
    return msgspec.json.encode([_outline(each, language, notation) for each in records])


def _outline(record: Record, language: str, notation: str) -> Outline:
    opening = Record.of_moves(record.variant, record.start, record.moves[:_PLIES_SPELT])
    gist = gist_of(record, language, notation)
    spelt = [*opening.spellings().values()]
    named = record.opening
    return Outline(record.verdict, gist, spelt, named.shown() if named else None)
