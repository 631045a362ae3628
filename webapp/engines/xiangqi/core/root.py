"""Searches the moves of the position that was asked about, one depth at a time."""

from webapp.engines.compiling import compiled
from webapp.engines.core.line import join
from webapp.engines.core.table import Table, look_up
from webapp.engines.scores import DECIDED, INFINITY
from webapp.engines.xiangqi.core import network, steps
from webapp.engines.xiangqi.core.board import is_safe
from webapp.engines.xiangqi.core.history import now, pop, push
from webapp.engines.xiangqi.core.moves import MOST_MOVES, generate
from webapp.engines.xiangqi.core.search import search
from webapp.engines.xiangqi.core.state import SearchState

_WINDOW = 20
_SPARE = MOST_MOVES - 1  # No position has this many moves.


@compiled
def _move_up(s: SearchState, index: int, place: int) -> None:
    moves = s.root_moves
    moves[_SPARE] = moves[index]
    for later in range(index, place, -1):
        moves[later] = moves[later - 1]
    moves[place] = moves[_SPARE]


@compiled
def prepare(s: SearchState, table: Table, most_nodes: int) -> None:
    """Make the history's last position the root, and list its legal moves."""
    history = s.history
    node = s.stack[0]
    s.root = history.ply
    s.most_nodes = most_nodes
    s.is_stopped = False
    s.nodes = s.root_count = 0
    network.score(s.network, history)  # Every later position updates the sums from here.
    look_up(table, now(history).key, 0, node.known)
    steps.evaluate(s, node)
    found = node.picker.found
    generate(history.board, found)
    for index in range(found.count):
        if is_safe(history.board, found.moves[index]):
            root_move = s.root_moves[s.root_count]
            root_move.move = found.moves[index]
            root_move.offset = root_move.score = root_move.line.length = 0
            if root_move.move == node.known.move:
                _move_up(s, s.root_count, 0)
            s.root_count += 1


@compiled
def _score_of(s: SearchState, table: Table, offset: int, alpha: int, beta: int, depth: int) -> int:
    """Of the move just made. A mate is a mate, whatever the offset."""
    low = alpha - offset if abs(alpha) < DECIDED else alpha
    high = beta - offset if abs(beta) < DECIDED else beta
    score = -search(s, table, -high, -low, depth, high - low == 1, 0)
    return score + offset if abs(score) < DECIDED else score


@compiled
def _search_moves(
    s: SearchState, table: Table, place: int, alpha: int, beta: int, depth: int
) -> int:
    """Bring each better move to `place` at once, so that an unfinished pass still counts."""
    best = -INFINITY
    for index in range(place, s.root_count):
        root_move = s.root_moves[index]
        count = index - place + 1
        push(s.history, root_move.move)
        less = steps.reduction(s, s.stack[0], 0, depth, count, True, False) if depth > 3 else 0
        score = alpha + 1
        if less:
            score = _score_of(s, table, root_move.offset, alpha, alpha + 1, depth - 1 - less)
        if score > alpha and count > 1:
            score = _score_of(s, table, root_move.offset, alpha, alpha + 1, depth - 1)
        if score > alpha:
            score = _score_of(s, table, root_move.offset, alpha, beta, depth - 1)
        pop(s.history)
        if s.is_stopped:
            break
        best = max(best, score)
        if score > alpha:
            alpha = root_move.score = score
            join(root_move.line, root_move.move, s.stack[1].line)
            _move_up(s, index, place)
            if score >= beta:
                break
    return best


@compiled
def deepen(s: SearchState, table: Table, depth: int, place: int) -> None:
    """Find the best move from `place` on, in a window around its last score that widens."""
    s.root_depth = depth
    expected = s.root_moves[place].score
    width = _WINDOW + abs(expected) // 16 if depth >= 4 else 2 * INFINITY
    alpha = max(expected - width, -INFINITY)
    beta = min(expected + width, INFINITY)
    while not s.is_stopped:
        score = _search_moves(s, table, place, alpha, beta, depth)
        width += width // 2
        if score <= alpha:
            alpha = max(score - width, -INFINITY)
        elif score >= beta:
            beta = min(score + width, INFINITY)
        else:
            break
