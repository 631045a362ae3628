"""The checker's searches for the web app."""

from dataclasses import replace

import msgspec

from webapp.analysis.chart import ShownReason
from webapp.analysis.reasons.explaining import Reason
from webapp.analysis.reasons.searching import threat_in
from webapp.analysis.searching import EFFORTS, by_the_rules, deepen
from webapp.checker.analysing import analysis_of, report_evaluation
from webapp.checker.solving import solution_of
from webapp.engines.evaluation import Continuation, Evaluation, Value
from webapp.engines.registry import NO_ENGINE
from webapp.jobs.reading import Paste
from webapp.jobs.replies import Assessment, MoveValue
from webapp.records.flat import Place
from webapp.records.record import Record
from webapp.text import ExplainedError, msg
from webapp.workers.current_job import report_progress, resources, unhurried

_PLIES_SHOWN = 10


def only_item(paste: Paste) -> Record:
    found = paste.read()
    if len(found) > 1:
        raise ExplainedError(msg("The input holds several positions. Send one at a time."))
    return found[0]


def solution(paste: Paste, seconds: float) -> bytes:
    return msgspec.json.encode(solution_of(only_item(paste), seconds, paste.language, resources()))


def analysis(paste: Paste, seconds: float, lines: int) -> bytes:
    made = analysis_of(only_item(paste), seconds, lines, paste.language, resources())
    return msgspec.json.encode(made)


def assessments(place: Place, effort: str, language: str) -> None:
    record = place.record()
    for found in deepen(record, EFFORTS.get(effort, EFFORTS["usual"]), resources()):
        report_progress(_for_board(record, found, language))


def threat(place: Place) -> ShownReason:
    record = place.record()
    if not record.is_searchable or by_the_rules(record):
        raise ExplainedError(msg("There is nothing to search in this position."))
    if not record.variant.engine:
        raise ExplainedError(NO_ENGINE)
    variant, play = record.variant, record.play
    side = variant.side_name(variant.other(play.to_move))
    if record.judgement.check:
        said = msg("{side} gives check, and that must be answered first.", side=side)
        return ShownReason.of(
            Reason("check", "check", said, record.judgement.marks["check"], []), []
        )
    said = msg(
        "No threat was found. With a second move, {side} would win nothing quickly.", side=side
    )
    found = threat_in(variant, play, unhurried())
    return ShownReason.of(found or Reason("positional", "positional", said, [], []), [])


def _for_board(record: Record, found: Evaluation, language: str) -> Assessment:
    """A proof replaces the estimate's lines and score."""
    lines = [Continuation(moves[:_PLIES_SHOWN], score) for moves, score in found.lines]
    if found.is_proved:
        best = [Continuation(each.moves) for each in lines[:1]]
        lines = [Continuation(found.line)] if found.line else best

    def best_first(move: str) -> tuple[int, int]:
        value = found.move_values[move]
        distance = found.move_distances.get(move, 0)
        return [*Value].index(value), -distance if value == Value.LOSS else distance

    spell = record.play.spell
    values = [
        MoveValue(move, spell(move), found.move_values[move], found.move_distances.get(move))
        for move in sorted(found.move_values, key=best_first)
    ]
    return Assessment(
        **msgspec.structs.asdict(report_evaluation(record, replace(found, lines=lines), language)),
        keys=found.keys,
        key_spellings=[*map(spell, found.keys)],
        values=values,
        is_complete=found.is_complete,
    )
