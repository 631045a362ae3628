"""The checker's work for the web app. It runs in worker processes, so it imports no Flask."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import parse_qsl

import msgspec

from webapp.checker import check, study
from webapp.checker.checking import report_on
from webapp.checker.decoding import decode
from webapp.checker.finding import find_all
from webapp.checker.report import Report
from webapp.checker.solving import solve_report
from webapp.games.faults import IllegalMove
from webapp.web.pictures import draw

DEADLINE = 90
ROWS_PER_SHEET = 1000
_MOST_FIELDS = 20


class Paste(NamedTuple):
    data: str | bytes
    game: str | None
    k: int | None
    language: str


class Row(NamedTuple):
    number: int
    title: str
    game: str | None
    verdict: str
    gist: str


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
    text: str | None = None  # An uploaded file's, for the box.
    study: Study | None = None
    item: int = 1
    rows: list[Row] = field(default_factory=list)
    totals: dict[str, int] = field(default_factory=dict)

    @property
    def sheets(self) -> int:
        return (self.count - 1) // ROWS_PER_SHEET + 1


def parse_form(body: bytes) -> list[tuple[str, str]]:
    fields = body.decode(errors="replace").split("&", _MOST_FIELDS)[:_MOST_FIELDS]
    return parse_qsl("&".join(fields), keep_blank_values=True)


def reports(paste: Paste) -> bytes:
    return msgspec.json.encode({"reports": check(*paste)})


def solution(paste: Paste, seconds: float) -> bytes | None:
    found = find_all(*paste[:3])
    if len(found.finds) > 1:
        return None
    report = report_on(found.finds[0], found.source, paste.language)
    return msgspec.json.encode(solve_report(report, seconds, paste.language))


def _study(report: Report, language: str | None) -> Study:
    """With no language, there is no picture."""
    if report.position is None:
        return Study(report)
    picture = draw(report, language) if language else ""
    return Study(report, study.write(report), picture, study.spell_moves(report))


def examine(paste: Paste, item: int | None, sheet: int) -> Examination:
    found = find_all(*paste[:3])
    result = Examination(len(found.finds))
    if result.count == 1 or item:
        result.item = min(item or 1, result.count)
        report = report_on(found.finds[result.item - 1], found.source, paste.language)
        result.study = _study(report, paste.language)
    else:
        rows = [
            _row(number, report_on(find, found.source, paste.language))
            for number, find in enumerate(found.finds, 1)
        ]
        result.totals = dict(Counter(row.verdict for row in rows))
        result.rows = rows[(min(sheet, result.sheets) - 1) * ROWS_PER_SHEET :][:ROWS_PER_SHEET]
    if isinstance(paste.data, bytes):
        is_binary = result.study and result.study.report.format == "xqf"
        result.text = result.study.text if result.study and is_binary else decode(paste.data)[0]
    return result


def _row(number: int, report: Report) -> Row:
    gist = report.faults[0].message if report.faults else " ".join(report.summary[:2])
    return Row(number, report.title, report.game, report.verdict, gist)


def explore(line: study.Line, language: str) -> Study | str:
    """The end of a line, or why its last move cannot be played."""
    try:
        return _study(study.follow(line, language), None)
    except IllegalMove as error:
        return error.message.render(language)


def export(paste: Paste, notation: str, as_picture: bool) -> tuple[str, str, str] | None:
    """A file's body, name and type."""
    found = find_all(*paste[:3])
    report = report_on(found.finds[0], found.source, paste.language)
    if report.position is None:
        return None
    if as_picture:
        return draw(report, paste.language, standalone=True), f"{report.game}.svg", "image/svg+xml"
    name = f"{report.game}.{'pgn' if report.game == 'xiangqi' else 'txt'}"
    return study.write(report, notation, as_file=True), name, "text/plain"
