"""What the prover finds, and the computer's move where it finds none."""

from dataclasses import replace
from random import Random

from webapp.engines.evaluation import Continuation, Evaluation
from webapp.engines.levels import TOP_LEVEL
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.tictactoe import computer, solver
from webapp.games.tictactoe.grid import Grid


def prove(grid: Grid, limit: Limit, resources: Resources) -> Evaluation:
    return solver.solve(grid, limit)


def prove_loss(grid: Grid, limit: Limit, resources: Resources) -> Evaluation:
    return solver.solve_loss(grid, limit)


def analyse(grid: Grid, limit: Limit, lines: int, resources: Resources) -> Evaluation:
    """`grid` must be valid and unfinished. Raises WarmingUp."""
    proof = prove(grid, limit.share(1 if grid.size <= 4 else 0.5), resources)
    if proof.line:
        info = Evaluation(depth=len(proof.line), lines=[Continuation(proof.line)])
    else:
        info = computer.think(grid, TOP_LEVEL, limit.share(0.5), resources, Random(0))
    equals = proof.keys or [
        move for move, value in proof.move_values.items() if value == proof.value
    ]
    others = [Continuation([move]) for move in equals if move != info.best]
    return proof.with_estimate(replace(info, lines=[*info.lines, *others][:lines]))
