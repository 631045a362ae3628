"""Puts a record, and what the rules say of it, into a report."""

from collections.abc import Iterator

from webapp.checker.report import (
    Comment,
    Report,
    ReportedFault,
    ReportedName,
    ReportedNote,
    ReportedReading,
    Variation,
)
from webapp.games.names import Name
from webapp.records.movetext import write_moves
from webapp.records.record import Record
from webapp.records.tree import Node


def faults_of(record: Record, language: str, notation: str = "iccs") -> list[ReportedFault]:
    return [
        ReportedFault(code, said.render(language, notation), list(cells), ply)
        for code, said, cells, ply in record.judgement.faults
    ]


def reported_name(name: Name, language: str) -> ReportedName:
    return ReportedName(name.code, name.name.render(language))


def opening_of(record: Record, language: str) -> ReportedName | None:
    return reported_name(opening, language) if (opening := record.opening) else None


def report_on(record: Record, language: str, notation: str = "iccs") -> Report:
    judged = record.judgement
    main = record.root.line()
    result, winner, reason = judged.outcome or (None, None, None)
    return Report(
        game=record.variant.game or None,
        format=record.format,
        verdict=record.verdict,
        faults=faults_of(record, language, notation),
        notes=[ReportedNote(code, said.render(language, notation)) for code, said in record.notes],
        readings=[
            ReportedReading(said.render(language, notation), text) for said, text in record.readings
        ],
        summary=[sentence.render(language, notation) for sentence in judged.summary],
        position=judged.position or None,
        to_move=judged.to_move,
        start=judged.start,
        moves=judged.moves,
        result=result,
        winner=winner,
        reason=reason,
        legal_moves=judged.legal_moves,
        winning_moves=judged.winning_moves,
        k=record.variant.k if record.start else None,
        rule=record.variant.rule_name if record.start else None,
        forbidden=judged.forbidden,
        check=judged.check,
        answer=judged.answer,
        returns=judged.returns,
        title=record.title,
        tags=record.tags,
        comments=_comments(record.root.comment, main),
        move_marks=_marks(main),
        variations=[*_variations(record.root, main)],
        unplayed=_unplayed(record, len(main)),
        marks=judged.marks,
        cycle_from=judged.cycle_from,
        opening=opening_of(record, language),
        patterns=[reported_name(each, language) for each in judged.patterns],
    )


def _unplayed(record: Record, played: int) -> str:
    if not (rest := record.end.unplayed):
        return ""
    ply = record.variant.first_ply(record.start) + played
    return " ".join(write_moves(Node(unplayed=rest), ply, str, str).split())


def _variations(root: Node, main: list[Node]) -> Iterator[Variation]:
    """Each after its parent. The alternatives to a line's first move are in the parent line."""
    lines = [(1, [root, *main])]
    for parent, (first_ply, forks) in enumerate(lines):
        for ply, fork in enumerate(forks, first_ply):
            for first in fork.children[1:]:
                lines.append((ply + 1, nodes := [first, *first.line()]))
                moves = [node.move for node in nodes]
                yield Variation(parent, ply, moves, _comments("", nodes), _marks(nodes))


def _comments(opening: str, nodes: list[Node]) -> list[Comment]:
    """One after a move, and one before the next, stand between the same two moves."""
    afters = [opening, *[n.comment for n in nodes]]
    befores = [*[n.intro for n in nodes], ""]
    pairs = enumerate(zip(afters, befores, strict=True))
    return [Comment(ply, "\n".join(filter(None, pair))) for ply, pair in pairs if pair != ("", "")]


def _marks(nodes: list[Node]) -> list[Comment]:
    return [Comment(ply, node.mark) for ply, node in enumerate(nodes, 1) if node.mark]
