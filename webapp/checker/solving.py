"""Solves an input: who wins each position in it, and how."""

import math

from webapp.checker.adapters import ADAPTERS
from webapp.checker.checking import Checked, read_options, require_language
from webapp.checker.report import Solution
from webapp.engines.proof import Proof, ShouldStop, time_limit
from webapp.formats.detection import read_input
from webapp.games.outcome import Outcome
from webapp.games.protocol import Setup
from webapp.games.registry import GAMES
from webapp.records.tree import Node, Record
from webapp.text import Message, msg, msgn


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
    if not 0 < seconds < math.inf:
        raise ValueError("seconds must be above 0.")
    options, language = read_options(game, k, encoding), require_language(language)
    documents = read_input(text, options).documents()
    return [solution_of(Checked.of(each), time_limit(seconds), language) for each in documents]


def solution_of(checked: Checked, should_stop: ShouldStop, language: str) -> Solution:
    record, judged = checked.document.record, checked.judgement
    solution = Solution(game=checked.document.game, faults=checked.said_faults(language))
    if not (record and judged):
        return solution
    solution.position, solution.to_move = judged.position, judged.to_move
    if not judged.outcome or any(fault.code != "no_last_move" for fault in checked.faults):
        return solution
    sentences = judged.summary
    if judged.outcome.over:
        proof = _of_finished_game(judged.outcome, judged.to_move)
    else:
        proof = ADAPTERS[record.game].prove(record, checked.path, should_stop)
        if rules := GAMES.get(record.game):
            sentences = _describe(proof, rules.side_name(judged.to_move or ""))
    solution.summary = [sentence.render(language) for sentence in sentences]
    solution.value, solution.line, solution.ruled_out = proof.value, proof.line, proof.ruled_out
    solution.move_values = proof.move_values
    if proof.value == "win":
        solution.win_in, solution.shortest = proof.moves, proof.shortest
        solution.keys, solution.keys_complete = proof.keys, proof.keys_complete
    elif proof.value == "loss":
        solution.lost_in = proof.moves
    _spell(solution, Record.of_moves(record.game, Setup(judged.position), solution.line))
    return solution


def _of_finished_game(outcome: Outcome, mover: str | None) -> Proof:
    if outcome.result == "draw":
        return Proof("draw")
    if outcome.reason in ("perpetual_check", "perpetual_chase"):
        return Proof()  # A forfeit is no proved win. The summary gives the ruling.
    return Proof("win" if outcome.winner == mover else "loss", 0, shortest=True)


def _spell(solution: Solution, record: Record) -> None:
    """`record` holds the solution's line, and gains its keys."""
    line = record.lines()[0].nodes
    keys = [record.root.add(Node(key)) for key in solution.keys]
    if spelt := ADAPTERS[record.game].spell(record):
        solution.line_spellings = [spelt[node] for node in line]
        solution.key_spellings = [spelt[node] for node in keys]


def _describe(proof: Proof, side: Message) -> list[Message]:
    n = proof.moves or 0
    if proof.value == "draw":
        return [msg("With best play it is a draw.")]
    if proof.value == "loss":
        return [
            msgn(
                "{side} loses within {n} move, whatever it plays.",
                "{side} loses within {n} moves, whatever it plays.",
                n,
                side=side,
            )
        ]
    ruled_out = msgn(
        "{side} has no forced win in {n} move.",
        "{side} has no forced win within {n} moves.",
        proof.ruled_out,
        side=side,
    )
    if proof.value == "unknown":
        said = msg("Not known: no forced win was found in the time.")
        return [said, ruled_out] if proof.ruled_out else [said]
    sentences = [msgn("{side} wins in {n} move.", "{side} wins in {n} moves.", n, side=side)]
    if not proof.shortest:
        sentences.append(msg("A faster win with quiet moves has not been ruled out."))
    elif n > 1:
        sentences.append(msg("There is no faster win."))
    if len(proof.keys) > 1:
        sentences.append(msg("At least {n} first moves achieve it.", n=len(proof.keys)))
        if proof.keys_complete:
            sentences[-1] = msg("Exactly {n} first moves achieve it.", n=len(proof.keys))
    elif proof.keys_complete:
        sentences.append(msg("Only one first move achieves it."))
    else:
        sentences.append(msg("Whether another first move does too is not known."))
    return sentences
