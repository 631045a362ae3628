"""The checker's work for the web app. It runs in worker processes, so it imports no Flask."""

import html
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from webapp.checker import exporting
from webapp.checker.adapters import ADAPTERS
from webapp.checker.checking import Checked
from webapp.checker.report import Report
from webapp.formats.detection import Input, Options, read_input
from webapp.formats.items import Document
from webapp.formats.source import excerpt
from webapp.games.faults import IllegalMove
from webapp.games.registry import GAMES
from webapp.records.tree import Record
from webapp.text import ExplainedError, msg

ROWS_PER_SHEET = 1000
_LONGEST_IN_BOX, _LONGEST_RECORD = 256 * 1024, 2 * 1024 * 1024


class Paste(NamedTuple):
    body: bytes
    is_file: bool  # Else it is text, in UTF-8.
    options: Options
    language: str
    notation: str = "iccs"

    def read(self) -> Input:
        return read_input(self.body if self.is_file else self.body.decode(), self.options)


class Place(msgspec.Struct):
    """A position reached on the checker's board, and perhaps a move to try from it."""

    game: str
    start: str
    k: int | None = None
    moves: list[str] = []
    attempt: str | None = None


class TableRow(NamedTuple):
    number: int
    title: str
    game: str | None
    verdict: str
    gist: str
    position: str


class Refused(NamedTuple):
    refusal: str
    blockers: list[str]


@dataclass
class PositionView:
    """One report, as the page shows it."""

    report: Report
    text: str = ""  # What it reads back from.
    picture: str = ""
    script_json: str = ""  # Encoded here, as a large tree would hold up the server.


@dataclass
class Examination:
    """One position, or a table of many."""

    count: int
    for_box: bytes | None = None
    study: PositionView | None = None
    item: int = 1
    rows: list[TableRow] = field(default_factory=list)
    totals: dict[str, int] = field(default_factory=dict)

    @property
    def sheets(self) -> int:
        return (self.count - 1) // ROWS_PER_SHEET + 1


def reports(paste: Paste) -> bytes:
    made = [Checked.of(each).report(paste.language) for each in paste.read().documents()]
    return msgspec.json.encode({"reports": made})


def _study(checked: Checked, language: str, notation: str) -> PositionView:
    report, record = checked.report(language, notation), checked.document.record
    if not record:
        return PositionView(report)
    text, spelt = exporting.as_text(record), ADAPTERS[record.game].spell(record)
    if len(text) > _LONGEST_RECORD:
        raise ExplainedError(msg("This record is too large for the page. Use “qipan check”."))
    spellings = [[spelt[node] for node in line.nodes] if spelt else [] for line in record.lines()]
    parts = {"report": report, "text": text, "spellings": spellings}
    script_json = msgspec.json.encode(parts).decode().replace("<", "\\u003c")
    return PositionView(
        msgspec.structs.replace(report, variations=[]), text, script_json=script_json
    )


def examine(paste: Paste, item: int | None, sheet: int) -> Examination:
    found = paste.read()
    result = Examination(len(found.items))
    if result.count == 1 or item:
        result.item = min(item or 1, result.count)
        checked = Checked.of(found.load(result.item - 1))
        result.study = _study(checked, paste.language, paste.notation)
        result.study.picture = exporting.as_picture(checked, paste.language, paste.notation)
    else:
        rows = [
            _row(number, Checked.of(each), paste)
            for number, each in enumerate(found.documents(), 1)
        ]
        result.totals = dict(Counter(row.verdict for row in rows))
        result.rows = rows[(min(sheet, result.sheets) - 1) * ROWS_PER_SHEET :][:ROWS_PER_SHEET]
    result.for_box = for_box((_as_text(found) if found.text is None else found.text).encode())
    return result


def _as_text(binary: Input) -> str:
    """A binary file's games as PGN, from which the page can ask for any of them again."""
    records = [document.record for document in binary.documents()]
    if not any(records):
        return ""
    # A game that cannot be read keeps its place, so that the others keep their numbers.
    return "\n".join(
        ADAPTERS[each.game].write(each) if each else '[FEN "?"]\n*\n' for each in records
    )


def for_box(text: bytes) -> bytes | None:
    """Escaped for the page's box. None if it is too large to send back."""
    return html.escape(text.decode()).encode() if len(text) <= _LONGEST_IN_BOX else None


def _row(number: int, checked: Checked, paste: Paste) -> TableRow:
    said = [fault.message for fault in checked.faults[:1]] or (
        checked.judgement.summary[:2] if checked.judgement else []
    )
    gist = " ".join(sentence.render(paste.language, paste.notation) for sentence in said)
    position = excerpt(checked.judgement.position, 70) if checked.judgement else ""
    document = checked.document
    return TableRow(number, document.title, document.game, checked.verdict, gist, position)


def explore(place: Place, language: str, notation: str) -> PositionView | Refused:
    """The study of a place, or why its last move cannot be played."""
    checked = Checked.of(read_input(place.start, Options(place.game, place.k)).load(0))
    record = checked.document.record
    if moves := place.moves if place.attempt is None else [*place.moves, place.attempt]:
        try:
            if not (
                record and record.game in GAMES and checked.judgement and checked.judgement.outcome
            ):
                raise IllegalMove(msg("No move can be played in an impossible position."))
            play, played = GAMES[record.game].begin(record.setup), []
            for move in moves:
                played.append(play.read_move(move, typed=True))
                play.push(played[-1])
        except IllegalMove as error:
            return Refused(error.message.render(language, notation), list(error.blockers))
        record = Record.of_moves(record.game, record.setup, played)
        checked = Checked.of(Document(game=record.game, record=record))
    return _study(checked, language, notation)


def export(paste: Paste, as_picture: bool) -> tuple[str, str, str]:
    """A file's body, name and type."""
    checked = Checked.of(paste.read().load(0))
    if not (record := checked.document.record):
        raise ExplainedError(msg("There is no position to download."))
    if as_picture:
        picture = exporting.as_picture(checked, paste.language, paste.notation, as_file=True)
        return picture, f"{record.game}.svg", "image/svg+xml"
    adapter = ADAPTERS[record.game]
    return (
        adapter.write(record, paste.notation),
        f"{record.game}.{adapter.file_suffix}",
        "text/plain",
    )
