"""What the rules tell the analysis board."""

import msgspec

from webapp.checker import exporting
from webapp.checker.adapters import ADAPTERS
from webapp.checker.books import Item, checked_document, flatten, item_of
from webapp.checker.checking import Checked
from webapp.checker.places import Place, read_move
from webapp.checker.spelling import spell_line
from webapp.games.drawing import View
from webapp.games.faults import IllegalMove
from webapp.games.registry import GAMES
from webapp.jobs.reading import row_of
from webapp.jobs.request_bodies import decode_json
from webapp.studies.mending import mend
from webapp.text import ExplainedError, msg

_PLIES_SPELT = 60  # As many as a worksheet prints.


class _Attempt(msgspec.Struct):
    place: Place
    text: str


def position(body: bytes, language: str, notation: str) -> bytes:
    """The report, with a picture where the page has no board of its own."""
    checked = decode_json(body, Place).check()
    has_board = checked.document.game in GAMES
    picture = None if has_board else exporting.as_picture(checked, language, View(notation))
    return msgspec.json.encode({"report": checked.report(language, notation), "picture": picture})


def move(body: bytes, language: str, notation: str) -> bytes:
    """A move's usual name and the report after it, or why it cannot be played."""
    attempt = decode_json(body, _Attempt)
    place, before = attempt.place, attempt.place.check()
    try:
        name = read_move(before, attempt.text)
    except IllegalMove as error:
        said = error.message.render(language, notation)
        return msgspec.json.encode({"refusal": said, "blockers": error.blockers})
    assert before.judgement
    spellings = spell_line(place.game, before.judgement.setup, [name])
    report = place.after(name).check().report(language, notation)
    return msgspec.json.encode({"move": name, "spelling": [*spellings, {}][0], "report": report})


def mended(body: bytes, language: str, notation: str) -> bytes:
    """An item's nodes, with as much of its record played as now can be, and notes on that."""
    record = checked_document(decode_json(body, Item)).record
    if not (record and (read := mend(record))):
        raise ExplainedError(msg("There is nothing to check."))
    return msgspec.json.encode({"nodes": flatten(record.root), "notes": item_of(read).notes})


def spellings(body: bytes, language: str, notation: str) -> bytes:
    """For each node of an item, depth first."""
    record = checked_document(decode_json(body, Item)).record
    spelt = ADAPTERS[record.game].spell(record) if record else {}
    return msgspec.json.encode([{}, *spelt.values()])


def outlines(body: bytes, language: str, notation: str) -> bytes:
    """For each of some items, its verdict, a sentence, and how its first moves are spelt."""
    checked = (Checked.of(checked_document(item)) for item in decode_json(body, list[Item]))
    return msgspec.json.encode([_outline(each, language, notation) for each in checked])


def _outline(checked: Checked, language: str, notation: str) -> dict[str, object]:
    row, spelt = row_of(0, checked, language, notation), []
    if record := checked.document.record:
        spelt = spell_line(record.game, record.setup, record.moves_to(checked.path[:_PLIES_SPELT]))
    return {"verdict": row.verdict, "gist": row.gist, "spellings": spelt}
