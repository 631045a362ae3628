"""The steps of searching one position. `search` puts them together."""

import numpy as np

from webapp.engines.compiling import Array, compiled, constant
from webapp.engines.core.table import LOWER, UPPER, is_beyond
from webapp.engines.scores import DECIDED, LARGEST_ESTIMATE, MATE, MOST_HEIGHT, NO_SCORE
from webapp.engines.xiangqi.core import network
from webapp.engines.xiangqi.core.board import NO_SLOT
from webapp.engines.xiangqi.core.corrections import correction, note_error
from webapp.engines.xiangqi.core.geometry import target_of
from webapp.engines.xiangqi.core.history import now
from webapp.engines.xiangqi.core.moves import MOST_MOVES, VALUES, can_move, gains_at_least
from webapp.engines.xiangqi.core.ordering import credit, credit_last
from webapp.engines.xiangqi.core.repetition import cycle_start, ruling
from webapp.engines.xiangqi.core.state import Frame, SearchState, height_of
from webapp.engines.xiangqi.material import FORCE, FULL_WEIGHT, GUARDS, HAS_ONLY_A_HORSE, IS_UNARMED
from webapp.games.xiangqi.game import MOVE_LIMIT

_FORCE: Array[int] = constant(FORCE)
_GUARDS: Array[int] = constant(GUARDS)
_IS_UNARMED: Array[int] = constant(IS_UNARMED)
_HAS_ONLY_A_HORSE: Array[int] = constant(HAS_ONLY_A_HORSE)
_LOGS: Array[float] = constant(np.log(np.maximum(np.arange(MOST_MOVES), 1)), np.float32)
_MOST_DOUBLE_EXTENSIONS = 5


@compiled
def enter(s: SearchState) -> int:
    """Count a position. Return its score if the search or the game ends here, else NO_SCORE."""
    history = s.history
    height = height_of(s)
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
    history = s.history
    height = height_of(s)
    if now(history).in_check:
        node.raw, node.static, node.is_improving = NO_SCORE, NO_SCORE, False
        return NO_SCORE
    node.raw = node.known.static
    if node.raw == NO_SCORE:
        node.raw = _estimate(s)
    score = node.raw + correction(s.corrections, history) * s.tuning.correction // 1000
    better = history.board.side ^ (score < 0)
    weight = s.advantage_weights[history.material[better]][history.material[1 - better]]
    corrected = score * int(weight) / FULL_WEIGHT
    # An advantage fades as the move limit nears, which makes the better side get on with it.
    node.static = int(corrected * (1 - now(history).clock / (2 * MOVE_LIMIT)))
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
def is_far_above(s: SearchState, node: Frame, guess: int, depth: int, beta: int) -> bool:
    """Reverse futility: so good that a shallow search would not bring it down to `beta`."""
    margin = s.tuning.far_above * (depth - node.is_improving)
    return depth <= 7 and abs(beta) < DECIDED and guess - margin >= beta


@compiled
def is_far_below(s: SearchState, guess: int, depth: int, alpha: int) -> bool:
    """Razoring: so bad that only a capture could help."""
    margin = s.tuning.far_below + s.tuning.far_below_slope * depth * depth
    return depth <= 3 and abs(alpha) < DECIDED and guess + margin < alpha


@compiled
def depth_after_pass(s: SearchState, guess: int, depth: int, beta: int) -> int:
    surplus = min(100 * (guess - beta) // s.tuning.pass_margin, 300)
    return depth - (s.tuning.pass_reduction + 25 * depth + surplus - 50) // 100


@compiled
def may_cut_by_capture(node: Frame, depth: int, high: int) -> bool:
    """ProbCut: whether to look for a capture that reaches `high` in a shallow search."""
    is_known_lower = node.known.depth >= depth - 3 and node.known.score < high
    return depth >= 5 and abs(high) < DECIDED and not is_known_lower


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
def singular_extension(s: SearchState, node: Frame, shortfall: int, is_pv: bool) -> int:
    """For the table's move, whose best rival falls short by that much."""
    is_far = shortfall > s.tuning.very_singular and not is_pv
    if is_far and node.double_extensions < _MOST_DOUBLE_EXTENSIONS:
        node.double_extensions += 1
        return 2
    return 1


@compiled
def _usual_reduction(s: SearchState, depth: int, count: int) -> int:
    return s.tuning.reduction + int(s.tuning.reduction_slope * _LOGS[depth] * _LOGS[count])


@compiled
def is_futile(
    s: SearchState, node: Frame, move: int, merit: int, depth: int, count: int, alpha: int
) -> bool:
    """Whether to skip a move, the `count`th tried. It may also give up the other quiet moves."""
    board = s.history.board
    tuning = s.tuning
    if board.points[target_of(move)]:
        return depth <= 6 and not gains_at_least(board, move, -tuning.capture_loss * depth)
    reduced = max(depth - _usual_reduction(s, depth, count) // 100, 0)
    enough = tuning.late_moves + tuning.late_moves_slope * depth * depth
    is_late = count >= enough * (2 + node.is_improving) // 20
    margin = tuning.futility + tuning.futility_slope * reduced
    if node.static != NO_SCORE and (is_late or (reduced <= 6 and node.static + margin <= alpha)):
        node.picker.skips_quiets = True
        return True
    if depth <= 4 and merit < -tuning.poor_merit * depth:
        return True
    return reduced <= 6 and not gains_at_least(board, move, -tuning.quiet_loss * reduced * reduced)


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
    tuning = s.tuning
    if depth < 2 or count < 2 + is_pv:
        return 0
    less = _usual_reduction(s, depth, count) - 100 * merit // tuning.merit_a_ply
    less += tuning.reduction_at_cutoff * expects_cutoff - tuning.relief_in_pv * is_pv
    less += tuning.reduction_if_worsening * (not node.is_improving)
    less -= tuning.relief_for_check * last.in_check
    less -= tuning.relief_for_capture * (last.taken != NO_SLOT)
    return min(max(less // 100, 0), depth - 1)


@compiled
def cannot_help(s: SearchState, node: Frame, capture: int, alpha: int) -> bool:
    """Delta pruning: even the whole victim would not lift the score to `alpha`."""
    victim = s.history.board.points[target_of(capture)]
    return node.static + VALUES[victim] + s.tuning.delta <= alpha


@compiled
def _bonus(slope: int, depth: int) -> int:
    return min(slope * (10 * depth - 4) // 10, 9 * slope)


@compiled
def learn(s: SearchState, node: Frame, best_move: int, best: int, bound: int, depth: int) -> None:
    """From a finished search: which moves did well, and how far the evaluation was out."""
    history, tuning = s.history, s.tuning
    is_quiet = not (best_move and history.board.points[target_of(best_move)])
    if bound == LOWER:
        if is_quiet:
            node.picker.killer = best_move
        credit(s.merits, history, best_move, _bonus(tuning.bonus, depth))
        for index in range(node.failed.count):
            move = node.failed.moves[index]
            if is_quiet or history.board.points[target_of(move)]:
                credit(s.merits, history, move, -_bonus(tuning.malus, depth))
    elif bound == UPPER and now(history).move and now(history).taken == NO_SLOT:
        credit_last(s.merits, history, _bonus(tuning.fail_low_bonus, depth))
    is_telling = bound & (LOWER if best > node.static else UPPER)
    if is_quiet and is_telling and node.static != NO_SCORE and abs(best) < DECIDED:
        note_error(s.corrections, history, best - node.static, depth)
