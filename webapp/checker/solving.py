"""Solves an input: who wins each position in it, and how."""

from webapp.analysis.searching import prove
from webapp.analysis.sentences import describe
from webapp.checker.checking import records_in, require_language, require_seconds
from webapp.checker.report import PositionReport, Solution
from webapp.checker.reporting import faults_of, reported_name
from webapp.engines.evaluation import Evaluation, Value
from webapp.engines.resources import Resources
from webapp.records.record import Record


def solve(
    text: str | bytes,
    game: str | None = None,
    k: int | None = None,
    language: str | None = None,
    seconds: float = 5,
    *,
    encoding: str | None = None,
    rule: str | None = None,
) -> list[Solution]:
    """Search each position in an input for up to `seconds`. The options are those of `check`."""
    require_seconds(seconds)
    language = require_language(language)
    found = records_in(text, game, k, encoding, rule)
    return [solution_of(each, seconds, language, Resources()) for each in found]


def fill_in(
    report: PositionReport, record: Record, found: Evaluation | None, language: str
) -> None:
    report.game = record.variant.game or None
    report.faults = faults_of(record, language)
    report.position = record.judgement.position or None
    report.to_move = record.judgement.to_move
    report.rule = record.variant.rule_name if record.start else None
    if found:
        report.method = found.method and str(found.method)
        report.summary = [sentence.render(language) for sentence in describe(record, found)]
        report.value = str(found.value)
        report.awaits_table = found.awaits_table
        report.win_in = found.moves if found.value == Value.WIN else None
        report.lost_in = found.moves if found.value == Value.LOSS else None


def solution_of(record: Record, seconds: float, language: str, resources: Resources) -> Solution:
    proof = prove(record, resources.limit(seconds), resources) if record.is_searchable else None
    fill_in(solution := Solution(), record, proof, language)
    if not proof:
        return solution
    solution.line, solution.ruled_out = proof.line, proof.ruled_out
    solution.move_values = {move: str(value) for move, value in proof.move_values.items()}
    solution.move_distances = proof.move_distances
    if proof.value == Value.WIN:
        solution.shortest, solution.keys = proof.shortest, proof.keys
        solution.keys_complete = proof.keys_complete
    patterns = record.patterns_after(proof.line)
    solution.patterns = [reported_name(each, language) for each in patterns]
    solution.line_spellings = record.spell_line(solution.line)
    solution.key_spellings = [each for key in solution.keys for each in record.spell_line([key])]
    return solution
