"""Solves an input: who wins each position in it, and how."""

from functools import partial

from webapp.analysis.sentences import describe_proof
from webapp.checker.checking import Checked, check_each, require_language, require_seconds
from webapp.checker.report import Solution
from webapp.checker.spelling import spell_line
from webapp.engines.analysts import ANALYSTS
from webapp.engines.proof import Proof
from webapp.engines.resources import Resources
from webapp.games.outcome import Outcome
from webapp.games.registry import GAMES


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
    language, found = require_language(language), check_each(text, game, k, encoding)
    return [solution_of(each, seconds, language, Resources()) for each in found]


def solution_of(checked: Checked, seconds: float, language: str, resources: Resources) -> Solution:
    record, judged = checked.document.record, checked.judgement
    solution = Solution(game=checked.document.game, faults=checked.said_faults(language))
    if not (record and judged):
        return solution
    solution.position, solution.to_move = judged.position, judged.to_move
    if not (outcome := checked.searchable_outcome):
        return solution
    sentences = judged.summary
    if outcome.over:
        proof = of_finished_game(outcome, judged.to_move)
    else:
        analyst = ANALYSTS[record.game]
        position = analyst.position_after(record.setup, record.moves_to(checked.path))
        proof = analyst.prove(position, resources.limit(seconds), resources)
        if rules := GAMES.get(record.game):
            sentences = describe_proof(proof, rules.side_name(judged.to_move or "", record.setup))
    solution.summary = [sentence.render(language) for sentence in sentences]
    solution.value, solution.line, solution.ruled_out = proof.value, proof.line, proof.ruled_out
    solution.move_values, solution.move_distances = proof.move_values, proof.move_distances
    solution.awaits_table = proof.awaits_table
    if proof.value == "win":
        solution.win_in, solution.shortest = proof.moves, proof.shortest
        solution.keys, solution.keys_complete = proof.keys, proof.keys_complete
    elif proof.value == "loss":
        solution.lost_in = proof.moves
    spell = partial(spell_line, record.game, judged.setup)
    solution.line_spellings = spell(solution.line)
    solution.key_spellings = [spelling for key in solution.keys for spelling in spell([key])]
    return solution


def of_finished_game(outcome: Outcome, mover: str | None) -> Proof:
    if outcome.result == "draw":
        return Proof("draw")
    if outcome.reason in ("perpetual_check", "perpetual_chase"):
        return Proof()  # A forfeit is no proved win. The summary gives the ruling.
    return Proof("win" if outcome.winner == mover else "loss", 0, shortest=True)
