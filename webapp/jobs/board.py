"""What the rules tell the analysis board."""

import msgspec

from webapp.checker import exporting
from webapp.checker.reporting import report_on
from webapp.games.drawing import View
from webapp.games.faults import IllegalMove
from webapp.jobs.reading import gist_of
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


def position(body: bytes, language: str, notation: str) -> bytes:
    """The report, the position as a text, and a picture where the page has no board of its own."""
    record = decode_json(body, Place).record()
    report, view = report_on(record, language, notation), View(notation)
    picture = None if record.variant.is_played else exporting.as_picture(record, language, view)
    start = record.play.as_start if record.is_playable else record.start
    text = exporting.as_text(Record(record.variant, start))
    return msgspec.json.encode({"report": report, "picture": picture, "text": text})


def move(body: bytes, language: str, notation: str) -> bytes:
    """A move's usual name and the report after it, or why it cannot be played."""
    tried = decode_json(body, _TriedMove)
    record = tried.place.record()
    try:
        name = record.play.read_move(tried.text, typed=True)
        record.play.require_in_play(name)
    except IllegalMove as error:
        said = error.message.render(language, notation)
        return msgspec.json.encode({"refusal": said, "blockers": error.blockers})
    spelling = record.play.spell(name)
    record.play.push(name)
    record.end.add(Node(name))
    report = report_on(record, language, notation)
    return msgspec.json.encode({"move": name, "spelling": spelling, "report": report})


def mended(body: bytes, language: str, notation: str) -> bytes:
    """An item's nodes, with as much of its record played as now can be, and notes on that."""
    item, at = decode_json(body, FlatRecord), decode_json(body, _Mending).replacement
    record, line = accept(item), list[Node]()
    nodes = [record.root, *filter(None, record.root.walk())]
    while 0 < at < len(nodes):
        line.append(nodes[at])
        at = item.nodes[at].parent
    if not (read := replace_move(record, [record.root, *reversed(line)]) if line else mend(record)):
        raise ExplainedError(msg("There is nothing to check."))
    return msgspec.json.encode({"nodes": flatten_tree(record.root), "notes": flatten(read).notes})


def spellings(body: bytes, language: str, notation: str) -> bytes:
    """For each node of an item, depth first."""
    return msgspec.json.encode([{}, *accept(decode_json(body, FlatRecord)).spellings().values()])


def outlines(body: bytes, language: str, notation: str) -> bytes:
    """For each of some items, its verdict, a sentence, and how its first moves are spelt."""
    records = map(accept, decode_json(body, list[FlatRecord]))
    return msgspec.json.encode([_outline(each, language, notation) for each in records])


def _outline(record: Record, language: str, notation: str) -> dict[str, object]:
    opening = Record.of_moves(record.variant, record.start, record.moves[:_PLIES_SPELT])
    gist, spelt = gist_of(record, language, notation), [*opening.spellings().values()]
    return {"verdict": record.verdict, "gist": gist, "spellings": spelt}
