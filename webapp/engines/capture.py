"""The capture puzzle is one move deep, so its rules are its prover."""

from webapp.engines.estimates import BUILT_IN, Continuation, Findings, Info
from webapp.engines.limits import Limit
from webapp.engines.proof import Proof
from webapp.engines.resources import Resources
from webapp.games.capture.puzzle import Puzzle
from webapp.games.protocol import Setup


def puzzle_after(setup: Setup, moves: list[str]) -> Puzzle:
    return Puzzle((setup.position or "").split("/"))


def prove(puzzle: Puzzle, limit: Limit, resources: Resources) -> Proof:
    keys = [shot.move for shot in puzzle.shots()]
    return Proof("win", 1, keys[:1], True, keys, True) if keys else Proof(ruled_out=1)


def analyse(puzzle: Puzzle, limit: Limit, lines: int, resources: Resources) -> Findings:
    proof = prove(puzzle, limit, resources)
    wins = [Continuation([key], None) for key in proof.keys[:lines]]
    return Findings(proof, Info(BUILT_IN, 1, wins) if wins else None)
