"""Hands a large board to the compiled search, and deepens it within a limit."""

from random import Random
from typing import Any, cast

from webapp.engines.compiling import new
from webapp.engines.evaluation import Continuation, Evaluation
from webapp.engines.limits import Limit
from webapp.engines.threads import run_watched
from webapp.engines.tictactoe.core.board import change
from webapp.engines.tictactoe.core.search import MOST_HEIGHT, WIN, GridSearch, search
from webapp.games.tictactoe.grid import Grid

_DEEPEST = 20
_CELLS_A_NODE = 60  # It looks at so many in the time of one node.


def find_move(grid: Grid, limit: Limit, random: Random) -> Evaluation | None:
    """None if it has no opinion. The mover must have no win at once."""
    should_stop = limit.start()
    s = new(GridSearch)
    cells = len(grid.cells)
    s.board.size = grid.size
    s.board.k = grid.k
    s.stack[0].best = -1
    s.most_work = _CELLS_A_NODE * limit.nodes if limit.nodes else 1 << 62
    cast(Any, s.noise)[:cells] = [byte % 32 for byte in random.randbytes(cells)]
    for player, mark in enumerate("XO"):
        for cell in grid.holding(mark):
            change(s.board, player, cell, 1)

    def deepen() -> int:
        for depth in range(1, (limit.depth or _DEEPEST) + 1):
            score = search(s, "XO".index(grid.mover), 0, depth, -WIN, WIN)
            if s.work > s.most_work or abs(score) >= WIN - MOST_HEIGHT:
                break
        return depth - int(s.work > s.most_work)

    def stop() -> None:
        s.most_work = 0

    depth = run_watched(deepen, should_stop, stop)
    best = int(s.stack[0].best)
    return Evaluation(depth=depth, lines=[Continuation([grid.name(best)])]) if best >= 0 else None
