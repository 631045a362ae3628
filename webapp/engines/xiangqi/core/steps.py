"""The steps of searching one position. `search` puts them together."""

import numpy as np

from webapp.engines.compiling import Array, compiled, constant
from webapp.engines.core.table import LOWER, is_beyond
from webapp.engines.scores import DECIDED, LARGEST_ESTIMATE, MATE, MOST_HEIGHT, NO_SCORE
from webapp.engines.xiangqi.core import network
from webapp.engines.xiangqi.core.geometry import target_of
from webapp.engines.xiangqi.core.history import now
from webapp.engines.xiangqi.core.moves import MOST_MOVES, VALUES, can_move, gains_at_least
from webapp.engines.xiangqi.core.ordering import credit
from webapp.engines.xiangqi.core.repetition import cycle_start, ruling
from webapp.engines.xiangqi.core.state import Frame, SearchState, height_of
from webapp.engines.xiangqi.material import FORCE, FULL_WEIGHT, GUARDS, HAS_ONLY_A_HORSE, IS_UNARMED
from webapp.games.xiangqi.game import MOVE_LIMIT

_FORCE: Array[int] = constant(FORCE)
_GUARDS: Array[int] = constant(GUARDS)
_IS_UNARMED: Array[int] = constant(IS_UNARMED)
_HAS_ONLY_A_HORSE: Array[int] = constant(HAS_ONLY_A_HORSE)
_LOGS = np.log(np.maximum(np.arange(MOST_MOVES), 1))
_REDUCTIONS: Array[Array[int]] = constant(0.8 + np.outer(_LOGS, _LOGS) / 2.4)  # [depth][count]


@compiled
def enter(s: SearchState) -> int:
    """Count a position. Return its score if the search or the game ends here, else NO_SCORE."""
    history, height = s.history, height_of(s)
    s.nodes += 1
    s.stack[height].line.length = 0
    s.is_stopped = s.is_stopped or (s.nodes >= s.most_nodes and s.root_depth > 1)
    if s.is_stopped or height >= MOST_HEIGHT:
        return 0
    since = cycle_start(history, s.root)
    if since >= 0:
        return ruling(history, since, s.scratch) * (MATE - height)
    if now(history).clock >= MOVE_LIMIT:
        return 0 if can_move(history.board, s.scratch.captures) else height - MATE
    return NO_SCORE


@compiled
def _estimate(s: SearchState) -> int:
    """A lone horse wins by zugzwang, which the search finds sooner if all placings score alike."""
    history = s.history
    for side in range(2):
        own, foe = history.material[side], history.material[1 - side]
        if _HAS_ONLY_A_HORSE[own] and _IS_UNARMED[foe]:
            return (600 - 100 * _GUARDS[foe]) * (1 if side == history.board.side else -1)
    return min(max(network.score(s.network, history), -LARGEST_ESTIMATE), LARGEST_ESTIMATE)


@compiled
def evaluate(s: SearchState, node: Frame) -> int:
    """Set the node's static score. Return a better guess if the table has one."""
    history, height = s.history, height_of(s)
    if now(history).in_check:
        node.raw, node.static, node.is_improving = NO_SCORE, NO_SCORE, False
        return NO_SCORE
    node.raw = node.known.static
    if node.raw == NO_SCORE:
        score = _estimate(s)
        better = history.board.side ^ (score < 0)
        weight = s.advantage_weights[history.material[better]][history.material[1 - better]]
        node.raw = int(score * int(weight) / FULL_WEIGHT)
    # An advantage fades as the move limit nears, which makes the better side get on with it.
    node.static = int(node.raw * (1 - now(history).clock / (2 * MOVE_LIMIT)))
    earlier = s.stack[height - 2].static if height >= 2 else NO_SCORE
    node.is_improving = earlier == NO_SCORE or node.static > earlier
    if abs(node.known.score) < DECIDED and is_beyond(node.known, node.static):
        return node.known.score
    return node.static


@compiled
def table_decides(s: SearchState, node: Frame, depth: int, beta: int) -> bool:
    """The table knows nothing of the move limit, so it is not trusted close to it."""
    is_deep_enough = node.known.depth >= depth and now(s.history).clock < MOVE_LIMIT - 10
    return is_deep_enough and is_beyond(node.known, beta)


@compiled
def is_far_above(node: Frame, guess: int, depth: int, beta: int) -> bool:
    """Reverse futility: so good that a shallow search would not bring it down to `beta`."""
    return depth <= 7 and abs(beta) < DECIDED and guess - 70 * (depth - node.is_improving) >= beta


@compiled
def is_far_below(guess: int, depth: int, alpha: int) -> bool:
    """Razoring: so bad that only a capture could help."""
    return depth <= 3 and abs(alpha) < DECIDED and guess + 250 + 200 * depth * depth < alpha


@compiled
def may_pass(s: SearchState, guess: int, depth: int, beta: int) -> bool:
    """With little force on the board, having to move is often what loses."""
    history = s.history
    has_force = _FORCE[history.material[history.board.side]] >= 2
    return depth >= 3 and guess >= beta > -DECIDED and now(history).move != 0 and has_force


@compiled
def may_be_singular(s: SearchState, node: Frame, depth: int) -> bool:
    """Whether to test if the table's move is the only good one."""
    known = node.known
    is_trusted = known.move != 0 and known.depth >= depth - 3 and bool(known.bound & LOWER)
    is_near_root = height_of(s) < 2 * s.root_depth
    return depth >= 6 and is_trusted and abs(known.score) < DECIDED and is_near_root


@compiled
def is_futile(
    s: SearchState, node: Frame, move: int, merit: int, depth: int, count: int, alpha: int
) -> bool:
    """Whether to skip a move, the `count`th tried. It may also give up the other quiet moves."""
    board = s.history.board
    if board.points[target_of(move)]:
        return depth <= 6 and not gains_at_least(board, move, -130 * depth)
    reduced = max(depth - _REDUCTIONS[depth][count], 0)
    is_late = count >= (4 + depth * depth) * (2 + node.is_improving) // 2
    is_hopeless = reduced <= 6 and node.static + 120 + 100 * reduced <= alpha
    if node.static != NO_SCORE and (is_late or is_hopeless):
        node.picker.skips_quiets = True
        return True
    if depth <= 4 and merit < -4000 * depth:
        return True
    return reduced <= 6 and not gains_at_least(board, move, -30 * reduced * reduced)


@compiled
def reduction(
    s: SearchState,
    node: Frame,
    merit: int,
    depth: int,
    count: int,
    is_pv: bool,
    expects_cutoff: bool,
) -> int:
    """How much less deep to try a late move at first. The move has been made."""
    last = now(s.history)
    if depth < 2 or count < 2 + is_pv:
        return 0
    plies = int(_REDUCTIONS[depth][count]) + expects_cutoff + (not node.is_improving)
    plies -= int(is_pv) + int(last.in_check) + (s.history.board.pieces[last.taken] != 0)
    return min(max(plies - int(merit / 10_000), 0), depth - 1)


@compiled
def cannot_help(s: SearchState, node: Frame, capture: int, alpha: int) -> bool:
    """Delta pruning: even the whole victim would not lift the score to `alpha`."""
    return node.static + VALUES[s.history.board.points[target_of(capture)]] + 300 <= alpha


@compiled
def learn(s: SearchState, node: Frame, refutation: int, depth: int) -> None:
    board, bonus = s.history.board, min(200 * depth - 80, 1800)
    is_quiet = not board.points[target_of(refutation)]
    if is_quiet:
        node.picker.killer = refutation
    credit(s.merits, s.history, refutation, bonus)
    for index in range(node.failed.count):
        move = node.failed.moves[index]
        if is_quiet or board.points[target_of(move)]:
            credit(s.merits, s.history, move, -bonus)
