"""The computer's move in tic-tac-toe, and its answer to an offer of a draw."""

from dataclasses import replace
from random import Random

from webapp.engines.code_cache import can_compile
from webapp.engines.evaluation import Continuation, Evaluation, Value
from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.threads import import_whole
from webapp.engines.tictactoe import heuristics, solver
from webapp.engines.tictactoe.windows import Windows
from webapp.games.tictactoe.grid import EMPTY, Grid

_DEPTHS = {6: 2, 7: 3, 8: None}


def think(grid: Grid, level: int, limit: Limit, resources: Resources, random: Random) -> Evaluation:
    """Raises WarmingUp. Up to 4×4 the heuristics play perfectly, and need no compiling."""
    if level in _DEPTHS and grid.size > 4 and can_compile() and not _wins_at_once(grid):
        resources.require_compiled()
        import_whole("webapp.engines.tictactoe.engine")
        from webapp.engines.tictactoe.engine import find_move

        if info := find_move(grid, replace(limit, depth=_DEPTHS[level] or limit.depth), random):
            return info
    move = heuristics.choose(grid, min(level, heuristics.BEST_LEVEL), limit, random)
    return Evaluation(depth=0, lines=[Continuation([move])])


def _wins_at_once(grid: Grid) -> bool:
    windows = Windows(grid)
    return bool(windows.near_run(windows.mover, windows.all & ~(windows.mover | windows.waiter), 1))


def choose(grid: Grid, level: int, limit: Limit, resources: Resources, random: Random) -> str:
    return think(grid, level, limit, resources, random).best


def accepts_draw(grid: Grid, is_to_move: bool, limit: Limit, resources: Resources) -> bool:
    """Once half the board is full, if it is proved to have no win."""
    if 2 * grid.cells.count(EMPTY) > len(grid.cells):
        return False
    return solver.solve(grid, limit).value in (Value.DRAW, Value.LOSS if is_to_move else Value.WIN)
