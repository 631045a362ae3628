"""Solves an input: who wins each position in it, and how."""

import math
import time

from webapp.checker.checking import check, require_language
from webapp.checker.report import Report
from webapp.checker.solution import Solution
from webapp.engines.proof import Proof, ShouldStop
from webapp.engines.tictactoe import solver as tictactoe
from webapp.engines.xiangqi.mate import solver as xiangqi
from webapp.games.registry import GAMES
from webapp.games.tictactoe.grid import Grid
from webapp.games.xiangqi.fen import parse_fen
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import named_move
from webapp.games.xiangqi.notation.moves import spell_line, spellings
from webapp.text import Message, msg, msgn


def solve(
    text: str | bytes,
    game: str | None = None,
    k: int | None = None,
    language: str | None = None,
    seconds: float = 5,
) -> list[Solution]:
    """Search each position in an input for up to `seconds`. The options are those of `check`."""
    if not 0 < seconds < math.inf:
        raise ValueError("seconds must be above 0.")
    language = require_language(language)
    return [solve_report(report, seconds, language) for report in check(text, game, k, language)]


def solve_report(report: Report, seconds: float, language: str) -> Solution:
    solution = Solution(
        game=report.game, position=report.position, to_move=report.to_move, faults=report.faults
    )
    if any(fault.code != "no_last_move" for fault in report.faults):
        return solution
    deadline = time.monotonic() + seconds
    proof = _prove(report, lambda: time.monotonic() >= deadline)
    solution.value, solution.line, solution.ruled_out = proof.value, proof.line, proof.ruled_out
    solution.move_values = proof.move_values
    if proof.value == "win":
        solution.win_in, solution.shortest = proof.moves, proof.shortest
        solution.keys, solution.keys_complete = proof.keys, proof.keys_complete
    elif proof.value == "loss":
        solution.lost_in = proof.moves
    if report.game == "xiangqi":
        board = parse_fen(report.position or "").board()
        solution.line_spellings = spell_line(board, [named_move(move) for move in solution.line])
        solution.key_spellings = [spellings(board, named_move(move)) for move in solution.keys]
    if report.game == "capture" or report.result != "continue":
        solution.summary = report.summary
    else:
        mover = GAMES[report.game or ""].side_name(report.to_move or "")
        solution.summary = [sentence.render(language) for sentence in _describe(proof, mover)]
    return solution


def _prove(report: Report, should_stop: ShouldStop) -> Proof:
    if report.game == "capture":
        keys = report.winning_moves
        return Proof("win", 1, keys[:1], True, keys, True) if keys else Proof(ruled_out=1)
    if report.result == "draw":
        return Proof("draw")
    if report.reason in ("perpetual_check", "perpetual_chase"):
        return Proof()  # A forfeit is no proved win. The summary gives the ruling.
    if report.result == "win":
        return Proof("win" if report.winner == report.to_move else "loss", 0, shortest=True)
    if report.game == "tictactoe":
        return tictactoe.solve(Grid.parse(report.position or "", report.k), should_stop)
    game = Game(parse_fen(report.start or ""))
    for move in report.moves:
        game.push(named_move(move))
    return xiangqi.solve(game, should_stop)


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
