"""The checker's work for the web app. It runs in worker processes, so it imports no Flask."""

import html
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from webapp.checker import study
from webapp.checker.checking import report_on
from webapp.checker.report import Report
from webapp.checker.solving import solve_report
from webapp.formats.decoding import decode
from webapp.formats.detection import Findings, find_all
from webapp.formats.pictures import draw
from webapp.games.faults import IllegalMove
from webapp.text import ExplainedError, msg

DEADLINE = 90
ROWS_PER_SHEET = 1000


class Paste(NamedTuple):
    body: bytes
    is_file: bool  # Else it is text, in UTF-8.
    game: str | None
    k: int | None
    language: str
    notation: str = "iccs"

    def find_all(self) -> Findings:
        return find_all(self.body if self.is_file else self.body.decode(), self.game, self.k)


class TableRow(NamedTuple):
    number: int
    title: str
    game: str | None
    verdict: str
    gist: str


class Refused(NamedTuple):
    refusal: str
    cells: list[str]


@dataclass
class Study:
    """One report, as the page shows it."""

    report: Report
    text: str = ""  # What it reads back from.
    picture: str = ""
    spellings: list[dict[str, str]] = field(default_factory=list)

    @property
    def for_script(self) -> object:
        parts = {"report": self.report, "text": self.text, "spellings": self.spellings}
        return msgspec.to_builtins(parts)


@dataclass
class Examination:
    """One position, or a table of many."""

    count: int
    for_box: bytes = b""
    study: Study | None = None
    item: int = 1
    rows: list[TableRow] = field(default_factory=list)
    totals: dict[str, int] = field(default_factory=dict)

    @property
    def sheets(self) -> int:
        return (self.count - 1) // ROWS_PER_SHEET + 1


def reports(paste: Paste) -> bytes:
    found = paste.find_all()
    made = [report_on(find, found.source, paste.language) for find in found.finds]
    return msgspec.json.encode({"reports": made})


def solution(paste: Paste, seconds: float) -> bytes:
    found = paste.find_all()
    if len(found.finds) > 1:
        raise ExplainedError(msg("The input holds several positions. Send one at a time."))
    report = report_on(found.finds[0], found.source, paste.language)
    return msgspec.json.encode(solve_report(report, seconds, paste.language))


def _study(report: Report, language: str | None, notation: str) -> Study:
    """With no language, there is no picture."""
    if report.position is None:
        return Study(report)
    picture = draw(report, language, notation) if language else ""
    return Study(report, study.write(report), picture, study.spell_moves(report))


def examine(paste: Paste, item: int | None, sheet: int) -> Examination:
    found = paste.find_all()
    result = Examination(len(found.finds))
    if result.count == 1 or item:
        result.item = min(item or 1, result.count)
        report = report_on(
            found.finds[result.item - 1], found.source, paste.language, paste.notation
        )
        result.study = _study(report, paste.language, paste.notation)
    else:
        rows = [
            _row(number, report_on(find, found.source, paste.language, paste.notation))
            for number, find in enumerate(found.finds, 1)
        ]
        result.totals = dict(Counter(row.verdict for row in rows))
        result.rows = rows[(min(sheet, result.sheets) - 1) * ROWS_PER_SHEET :][:ROWS_PER_SHEET]
    if result.study and result.study.report.format == "xqf":
        result.for_box = for_box(result.study.text)
    else:
        result.for_box = for_box(decode(paste.body)[0] if paste.is_file else paste.body.decode())
    return result


def for_box(text: str) -> bytes:
    """Ready to be sent, so that the server need not work through megabytes of it."""
    return html.escape(text).encode()


def _row(number: int, report: Report) -> TableRow:
    gist = report.faults[0].message if report.faults else " ".join(report.summary[:2])
    return TableRow(number, report.title, report.game, report.verdict, gist)


def explore(line: study.Line, language: str, notation: str) -> Study | Refused:
    """The end of a line, or why its last move cannot be played."""
    try:
        return _study(study.follow(line, language, notation), None, notation)
    except IllegalMove as error:
        return Refused(error.message.render(language, notation), list(error.cells))


def export(paste: Paste, as_picture: bool) -> tuple[str, str, str]:
    """A file's body, name and type."""
    found = paste.find_all()
    report = report_on(found.finds[0], found.source, paste.language)
    if report.position is None:
        raise ExplainedError(msg("There is no position to download."))
    if as_picture:
        return (
            draw(report, paste.language, paste.notation, standalone=True),
            f"{report.game}.svg",
            "image/svg+xml",
        )
    name = f"{report.game}.{'pgn' if report.game == 'xiangqi' else 'txt'}"
    return study.write(report, paste.notation, as_file=True), name, "text/plain"
