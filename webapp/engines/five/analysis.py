"""Proofs and estimates. Each raises WarmingUp, and needs a position in which there is a move."""

from typing import TYPE_CHECKING

from webapp.engines.evaluation import Evaluation
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.threads import import_whole
from webapp.games.five.rules import Position

if TYPE_CHECKING:
    from webapp.engines.five.engine import StoneEngine


def built_in(resources: Resources) -> "StoneEngine":
    """This is what loads Numba."""
    resources.require_compiled()
    import_whole("webapp.engines.five.solver")
    from webapp.engines.five.engine import shared

    return shared()


def prove(position: Position, limit: Limit, resources: Resources) -> Evaluation:
    engine = built_in(resources)
    from webapp.engines.five.solver import Solver

    return engine.run(position, limit, lambda: Solver(engine, limit).solve())


def analyse(position: Position, limit: Limit, lines: int, resources: Resources) -> Evaluation:
    engine = built_in(resources)
    from webapp.engines.five.solver import Solver

    return engine.run(position, limit, lambda: Solver(engine, limit).analyse(lines))


def forget(resources: Resources) -> None:
    built_in(resources).forget()
