"""Solves an input: who wins each position in it, and how."""

from webapp.analysis.searching import prove
from webapp.analysis.sentences import describe
from webapp.checker.checking import records_in, require_language, require_seconds
from webapp.checker.report import Solution
from webapp.checker.reporting import faults_of
from webapp.engines.evaluation import Value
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
) -> list[Solution]:
    """Search each position in an input for up to `seconds`. The options are those of `check`."""
    require_seconds(seconds)
    language, found = require_language(language), records_in(text, game, k, encoding)
    return [solution_of(each, seconds, language, Resources()) for each in found]


def solution_of(record: Record, seconds: float, language: str, resources: Resources) -> Solution:
    judged = record.judgement
    solution = Solution(game=record.variant.game or None, faults=faults_of(record, language))
    solution.position, solution.to_move = judged.position or None, judged.to_move
    if not record.is_searchable:
        return solution
    proof = prove(record, resources.limit(seconds), resources)
    solution.summary = [sentence.render(language) for sentence in describe(record, proof)]
    solution.value, solution.line, solution.ruled_out = (
        str(proof.value),
        proof.line,
        proof.ruled_out,
    )
    solution.move_values = {move: str(value) for move, value in proof.move_values.items()}
    solution.move_distances, solution.awaits_table = proof.move_distances, proof.awaits_table
    if proof.value == Value.WIN:
        solution.win_in, solution.shortest = proof.moves, proof.shortest
        solution.keys, solution.keys_complete = proof.keys, proof.keys_complete
    elif proof.value == Value.LOSS:
        solution.lost_in = proof.moves
    solution.line_spellings = record.spell_line(solution.line)
    solution.key_spellings = [each for key in solution.keys for each in record.spell_line([key])]
    return solution
