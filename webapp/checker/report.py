"""The one answer from which the page, the API and the command line all print."""

from msgspec import Struct

from webapp.formats import source as reading
from webapp.games import faults
from webapp.games.endings import ending
from webapp.games.outcome import Outcome
from webapp.text import Message, Notated, msg

VERDICTS = {"valid": msg("Valid"), "impossible": msg("Impossible"), "unreadable": msg("Unreadable")}


class Fault(Struct, omit_defaults=True):
    code: str
    message: str
    cells: list[str]
    ply: int | None = None


class Note(Struct):
    code: str
    message: str


class Reading(Struct):
    """Another way to read the input, as a text to check instead."""

    label: str
    text: str


class Comment(Struct):
    ply: int
    text: str


class Report(Struct, kw_only=True):
    """docs/api.md describes each field."""

    game: str | None = None
    format: str | None = None
    verdict: str = "valid"
    faults: list[Fault] = []
    notes: list[Note] = []
    summary: list[str] = []
    position: str | None = None
    to_move: str | None = None
    start: str | None = None
    moves: list[str] = []
    result: str | None = None
    winner: str | None = None
    reason: str | None = None
    legal_moves: list[str] = []
    winning_moves: list[str] = []
    k: int | None = None
    check: bool | None = None
    answer: str | None = None
    returns: str | None = None
    title: str = ""
    tags: dict[str, str] = {}
    comments: list[Comment] = []
    marks: dict[str, list[str]] = {}
    cycle_from: int | None = None
    readings: list[Reading] = []


class Reporter:
    """Fills in a report, making its sentences in one language."""

    def __init__(self, find: reading.ParsedItem, language: str, notation: str) -> None:
        self.language, self.notation = language, notation
        self.report = Report(game=find.game, format=find.format, title=find.title, tags=find.tags)
        self.note(*find.notes)
        self.offer(*find.choices)

    def fault(self, *found: faults.Fault) -> None:
        for code, message, cells, ply in found:
            self.report.faults.append(
                Fault(code, message.render(self.language, self.notation), list(cells), ply)
            )
            self.report.verdict = "impossible"

    def unreadable(self, code: str, message: Message) -> Report:
        self.fault(faults.Fault(code, message))
        self.report.verdict = "unreadable"
        return self.report

    def illegal_move(self, ply: int, move: Message, error: faults.IllegalMove) -> None:
        message = msg("{move} is illegal. {why}", move=move, why=error.message)
        self.fault(faults.Fault("illegal_move", message, error.cells, ply))

    def note(self, *notes: reading.Note) -> None:
        self.report.notes += [
            Note(code, said.render(self.language, self.notation)) for code, said in notes
        ]

    def offer(self, *choices: reading.Choice) -> None:
        self.report.readings += [
            Reading(said.render(self.language, self.notation), text) for said, text in choices
        ]

    def say(self, sentence: Message) -> None:
        self.report.summary.append(sentence.render(self.language, self.notation))

    def conclude(self, outcome: Outcome, names: dict[str, Message | str]) -> None:
        report = self.report
        report.result, report.winner, report.reason = outcome
        if outcome.reason:
            winner, loser = sorted(names, key=lambda side: side != outcome.winner)
            self.say(ending(outcome.reason, names[winner], names[loser]))
        else:
            self.say(msg("{side} to move.", side=names[report.to_move or ""]))

    def winning_moves(self, moves: list[Notated]) -> None:
        self.report.winning_moves = [move.plain for move in moves]
        if moves:
            names = [str(move.by_notation.get(self.notation, move.plain)) for move in moves]
            shown = names if len(names) <= 12 else [*names[:12], "…"]
            self.say(msg("Wins at once: {moves}", moves=" / ".join(shown)))
