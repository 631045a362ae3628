"""Checks an input: a report for each position or game in it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from webapp.checker.adapters import ADAPTERS
from webapp.checker.adapters.base import Judgement
from webapp.checker.report import Comment, Fault, Note, Reading, Report, Variation
from webapp.formats.decoding import codec_for
from webapp.formats.items import Document
from webapp.games import faults
from webapp.games.outcome import Outcome
from webapp.games.registry import GAME_NAMES
from webapp.games.tictactoe.grid import MAX_SIZE
from webapp.paste.reading import Options, read_input
from webapp.records import pgn
from webapp.records.tree import Line, Node, Path, Record
from webapp.text import LANGUAGES, ExplainedError, known_language, msg

_UNREADABLE = {"empty", "unrecognised", "malformed", "ambiguous", "too_large"}


def verdict_of(found: list[faults.Fault]) -> str:
    codes = {fault.code for fault in found}
    return "unreadable" if codes & _UNREADABLE else "impossible" if codes else "valid"


def read_options(game: str | None, k: int | None, encoding: str | None = None) -> Options:
    """Raises ExplainedError, which is a ValueError."""
    if game is not None and game not in GAME_NAMES:
        raise ExplainedError(msg("The game must be one of: {games}.", games=list(GAME_NAMES)))
    if k is not None and (type(k) is not int or not 2 <= k <= MAX_SIZE):
        raise ExplainedError(msg("The run length must be from 2 to {most}.", most=MAX_SIZE))
    return Options(game, k, None if encoding is None else codec_for(encoding))


def require_language(tag: str | None) -> str:
    if language := known_language(tag or "en"):
        return language
    raise ValueError(f"The language must be one of: {', '.join(LANGUAGES)}.")


def require_seconds(seconds: float) -> None:
    if not 0 < seconds < math.inf:
        raise ValueError("seconds must be above 0.")


def check_each(
    text: str | bytes, game: str | None, k: int | None, encoding: str | None
) -> Iterator["Checked"]:
    return map(Checked.of, read_input(text, read_options(game, k, encoding)).documents())


def check(
    text: str | bytes,
    game: str | None = None,
    k: int | None = None,
    language: str | None = None,
    *,
    encoding: str | None = None,
) -> list[Report]:
    """Report on each position or game in a text or a file's bytes.

    No input raises an error. An unknown `game`, `language` or `encoding`, or a bad `k`, does.
    """
    language = require_language(language)
    return [each.report(language) for each in check_each(text, game, k, encoding)]


@dataclass
class Checked:
    """A document, a place in its record, and what the rules say there."""

    document: Document
    path: Path = ()
    judgement: Judgement | None = None

    @classmethod
    def of(cls, document: Document) -> "Checked":
        """At the end of the main line."""
        if not (record := document.record):
            return cls(document)
        path = record.main_line
        judged = ADAPTERS[record.game].judge(record, path, document)
        if document.format == "picture" and document.fault:  # The rules would only judge a guess.
            judged = Judgement(judged.position, marks={"unsure": [*document.fault.cells]})
        return cls(document, path, judged)

    @property
    def faults(self) -> list[faults.Fault]:
        read = [self.document.fault] if self.document.fault else []
        return read + (self.judgement.faults if self.judgement else [])

    @property
    def verdict(self) -> str:
        return verdict_of(self.faults)

    @property
    def searchable_outcome(self) -> Outcome | None:
        """None if the faults rule out a search. A composed problem needs no last move."""
        is_sound = all(fault.code == "no_last_move" for fault in self.faults)
        return self.judgement.outcome if self.judgement and is_sound else None

    def said_faults(self, language: str, notation: str = "iccs") -> list[Fault]:
        return [
            Fault(code, said.render(language, notation), list(cells), ply)
            for code, said, cells, ply in self.faults
        ]

    def report(self, language: str, notation: str = "iccs") -> Report:
        document, record, judged = self.document, self.document.record, self.judgement
        report = _describe(record, judged, language, notation) if record and judged else Report()
        return replace(
            report,
            game=document.game,
            format=document.format,
            title=document.title,
            tags=record.tags if record else document.tags,
            verdict=self.verdict,
            faults=self.said_faults(language, notation),
            notes=[Note(code, said.render(language, notation)) for code, said in document.notes],
            readings=[
                Reading(said.render(language, notation), text) for said, text in document.choices
            ],
        )


def _describe(record: Record, judged: Judgement, language: str, notation: str) -> Report:
    main, *variations = record.lines()
    opening = [record.root.comment, *(node.intro for node in main.nodes[:1])]
    result, winner, reason = judged.outcome or (None, None, None)
    return Report(
        summary=[sentence.render(language, notation) for sentence in judged.summary],
        position=judged.position,
        to_move=judged.to_move,
        start=judged.start,
        moves=judged.moves,
        result=result,
        winner=winner,
        reason=reason,
        legal_moves=judged.legal_moves,
        winning_moves=judged.winning_moves,
        k=record.setup.k,
        check=judged.check,
        answer=judged.answer,
        returns=judged.returns,
        comments=_comments("\n".join(filter(None, opening)), main.nodes),
        move_marks=_marks(main.nodes),
        variations=[_variation(line) for line in variations],
        unplayed=_unplayed(record, len(main.nodes)),
        marks=judged.marks,
        cycle_from=judged.cycle_from,
    )


def _unplayed(record: Record, played: int) -> str:
    if not (rest := record.end.unplayed):
        return ""
    number = partial(ADAPTERS[record.game].move_number, record.setup)
    ply = 2 * (number(played + 1) - 1) + (number(played + 2) > number(played + 1))
    return " ".join(pgn.write_moves(Node(unplayed=rest), ply, str, str).split())


def _variation(line: Line) -> Variation:
    parent, ply, nodes = line
    moves = [node.move for node in nodes]
    return Variation(parent, ply, moves, _comments(nodes[0].intro, nodes), _marks(nodes))


def _comments(intro: str, nodes: list[Node]) -> list[Comment]:
    # A comment before a later move stands between the same two moves as one after the last.
    later = [*(node.intro for node in nodes[1:]), ""]
    texts = [
        intro,
        *(
            "\n".join(filter(None, pair))
            for pair in zip((n.comment for n in nodes), later, strict=False)
        ),
    ]
    return [Comment(ply, text) for ply, text in enumerate(texts) if text]


def _marks(nodes: list[Node]) -> list[Comment]:
    return [Comment(ply, node.mark) for ply, node in enumerate(nodes, 1) if node.mark]
