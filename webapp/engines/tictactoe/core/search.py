"""Alpha-beta over the most promising cells. A forced reply costs no depth."""

from typing import Annotated

from webapp.engines.compiling import Array, Int8, NativeStruct, compiled, constant
from webapp.engines.tictactoe.core.board import CELLS, FAR, GridBoard, change

WIN, MOST_HEIGHT = 1_000_000, 60
_WIDTH, _ROOT_WIDTH = 12, 24
_THREAT_DEPTH = 6  # How far past the depth it follows a side's threats.
# By the marks that a window lacks. The mover's count for more.
_MOVER_SCORES: Array[int] = constant([0, 0, 130, 36, 6, 1], int)
_WAITER_SCORES: Array[int] = constant([0, 0, 70, 26, 5, 1], int)


class GridFrame(NativeStruct):
    count: int
    cells: Annotated[Array[int], _ROOT_WIDTH + 1]
    orders: Annotated[Array[int], _ROOT_WIDTH + 1]
    best: int  # The cell that was last best at this height.


class GridSearch(NativeStruct):
    board: GridBoard
    noise: Annotated[Array[Int8], CELLS]
    stack: Annotated[Array[GridFrame], MOST_HEIGHT + 1]
    work: int  # In cells looked at, since a position costs more on a larger board.
    most_work: int


@compiled
def _insert(node: GridFrame, cell: int, order: int, width: int) -> None:
    place = node.count
    while place and node.orders[place - 1] < order:
        node.cells[place], node.orders[place] = node.cells[place - 1], node.orders[place - 1]
        place -= 1
    node.cells[place], node.orders[place] = cell, order
    node.count = min(node.count + 1, width)


@compiled
def _list_cells(s: GridSearch, node: GridFrame, player: int, depth: int, width: int) -> None:
    board = s.board
    own = s.board.sides[player]
    foe = s.board.sides[1 - player]
    node.count = 0
    s.work += board.size * board.size
    for cell in range(board.size * board.size):
        is_wanted = own.threats[cell] if depth <= 0 else own.worth[cell] + foe.worth[cell]
        if (foe.wins[cell] if foe.windows[1] else is_wanted) and not board.is_taken[cell]:
            order = 5 * own.worth[cell] + 4 * foe.worth[cell] + s.noise[cell]
            _insert(node, cell, order + WIN * (cell == node.best), width)


@compiled
def _evaluate(board: GridBoard, player: int) -> int:
    score = 0
    for lacking in range(2, FAR + 1):
        score += _MOVER_SCORES[lacking] * board.sides[player].windows[lacking]
        score -= _WAITER_SCORES[lacking] * board.sides[1 - player].windows[lacking]
    return score


@compiled
def search(s: GridSearch, player: int, height: int, depth: int, alpha: int, beta: int) -> int:
    """The root's move is left in `stack[0].best`, even if the work runs out."""
    board = s.board
    node = s.stack[height]
    if board.sides[player].windows[1]:
        return WIN - height
    is_forced = board.sides[1 - player].windows[1] > 0
    best = -WIN
    if height == MOST_HEIGHT or (depth <= 0 and not is_forced):
        best = _evaluate(board, player)
        can_threaten = board.sides[player].windows[2] and depth > -_THREAT_DEPTH
        if best >= beta or height == MOST_HEIGHT or not can_threaten:
            return best
    _list_cells(s, node, player, depth, _WIDTH if height else _ROOT_WIDTH)
    for index in range(1 if is_forced else node.count):
        cell = node.cells[index]
        alpha = max(alpha, best)
        deeper = depth if is_forced else depth - 1
        score = alpha + 1
        change(board, player, cell, 1)
        if index and depth > 1:
            less = int(index > 3 and depth > 2 and not board.sides[player].windows[1])
            score = -search(s, 1 - player, height + 1, deeper - less, -alpha - 1, -alpha)
        if score > alpha:
            score = -search(s, 1 - player, height + 1, deeper, -beta, -alpha)
        change(board, player, cell, -1)
        if s.work > s.most_work:
            break
        best = max(best, score)
        if score > alpha:
            node.best = cell
        if best >= beta:
            break
    return best if node.count or depth <= 0 else 0
