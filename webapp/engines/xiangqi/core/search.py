"""Principal variation search. Scores are the mover's, and may lie outside the window."""

from webapp.engines.compiling import compiled, variable
from webapp.engines.core.line import join
from webapp.engines.core.table import EXACT, LOWER, UPPER, Table, expect, look_up, store
from webapp.engines.scores import DECIDED, INFINITY, MATE, NO_SCORE
from webapp.engines.xiangqi.core import steps
from webapp.engines.xiangqi.core.geometry import target_of
from webapp.engines.xiangqi.core.history import History, key_after, now, pop, push, push_pass
from webapp.engines.xiangqi.core.moves import append, gains_at_least
from webapp.engines.xiangqi.core.ordering import is_at_bad_captures, next_move, quiet_merit, start
from webapp.engines.xiangqi.core.state import SearchState, height_of

_NO_MOVE = variable(0)
_CUTOFF = variable(True)
_NO_CUTOFF = variable(False)


@compiled
def _play(history: History, table: Table, move: int) -> bool:
    expect(table, key_after(history, move))
    return push(history, move)


@compiled
def quiesce(s: SearchState, table: Table, alpha: int, beta: int) -> int:
    """Follow captures, and answers to check, until the position is still."""
    ending = steps.enter(s)
    if ending != NO_SCORE:
        return ending
    history = s.history
    height = height_of(s)
    node = s.stack[height]
    key = now(history).key
    in_check = now(history).in_check
    look_up(table, key, height, node.known)
    if beta - alpha == 1 and steps.table_decides(s, node, 0, beta):
        return node.known.score

    guess = steps.evaluate(s, node)
    best = height - MATE if in_check else guess
    best_move = 0
    start(node.picker, 0, not in_check)
    while best < beta:
        move = next_move(node.picker, s.merits, history)
        if not move:
            break
        alpha = max(alpha, best)
        if best > -DECIDED and is_at_bad_captures(node.picker):
            break
        if not in_check and (s.overlooked[move] or steps.cannot_help(s, node, move, alpha)):
            continue
        if _play(history, table, move):
            score = -quiesce(s, table, -beta, -alpha)
            pop(history)
            if score > best:
                best = score
                best_move = move if score > alpha else 0
            node.picker.skips_quiets = best > -DECIDED
    if not s.is_stopped:
        store(table, key, height, best_move, best, node.raw, 0, LOWER if best >= beta else UPPER)
    return best


@compiled
def search(
    s: SearchState,
    table: Table,
    alpha: int,
    beta: int,
    depth: int,
    expects_cutoff: bool,
    excluded: int,
) -> int:
    """`excluded` is a move to leave out, or 0. A stopped search returns nothing of use."""
    if depth <= 0:
        return quiesce(s, table, alpha, beta)

    # 1. Stop at the end of the game, or if a mate from here would be slower than one found.
    ending = steps.enter(s)
    if ending != NO_SCORE:
        return ending
    history = s.history
    height = height_of(s)
    is_pv = beta - alpha > 1
    node = s.stack[height]
    key = now(history).key
    in_check = now(history).in_check
    alpha = max(alpha, height - MATE)
    beta = min(beta, MATE - height - 1)
    if alpha >= beta:
        return alpha

    # 2. Use what the table knows.
    if not excluded:
        look_up(table, key, height, node.known)
        if not is_pv and steps.table_decides(s, node, depth, beta):
            return node.known.score
    guess = steps.evaluate(s, node)
    hint = node.known.move
    s.stack[height + 1].picker.killer = 0
    node.double_extensions = s.stack[height - 1].double_extensions

    # 3. Skip the moves if the score is far from the window, or even a pass would reach it.
    if not (is_pv or in_check or excluded):
        if steps.is_far_above(s, node, guess, depth, beta):
            return (guess + beta) // 2
        if steps.is_far_below(s, guess, depth, alpha):
            return quiesce(s, table, alpha, beta)
        if steps.may_pass(s, guess, depth, beta):
            push_pass(history)
            shallower = steps.depth_after_pass(s, guess, depth, beta)
            score = -search(s, table, -beta, 1 - beta, shallower, not expects_cutoff, _NO_MOVE)
            pop(history)
            if score >= beta:
                return score if score < DECIDED else beta

        # 4. Or if a good capture, searched less deep, is far above the window.
        high = beta + s.tuning.capture_cutoff
        start(node.picker, 0, True)
        while steps.may_cut_by_capture(node, depth, high):
            move = next_move(node.picker, s.merits, history)
            if not move or is_at_bad_captures(node.picker):
                break
            may_reach = gains_at_least(history.board, move, high - node.static)
            if may_reach and not s.overlooked[move] and _play(history, table, move):
                score = -quiesce(s, table, -high, 1 - high)
                if score >= high:
                    score = -search(
                        s, table, -high, 1 - high, depth - 4, not expects_cutoff, _NO_MOVE
                    )
                pop(history)
                if score >= high and not s.is_stopped:
                    store(table, key, height, move, score, node.raw, depth - 3, LOWER)
                    return score

    # 5. Go less deep with no move to try first, and deeper on a move that has no rival.
    if not hint and depth >= 4 and (is_pv or expects_cutoff):
        depth -= 1
    hint_extension = 0
    if not excluded and steps.may_be_singular(s, node, depth):
        rival = node.known.score - s.tuning.singular * depth // 10
        score = search(s, table, rival - 1, rival, (depth - 1) // 2, expects_cutoff, hint)
        if score < rival:
            hint_extension = steps.singular_extension(s, node, rival - score, is_pv)
        elif rival >= beta:
            return rival
        elif node.known.score >= beta:
            hint_extension = -1

    # 6. Search the moves: the first in full, and the rest only as far as it takes to refute them.
    best, best_move, count = -INFINITY, 0, 0
    node.failed.count = 0
    start(node.picker, hint, False)
    while alpha < beta:
        move = next_move(node.picker, s.merits, history)
        if not move:
            break
        is_capture = history.board.points[target_of(move)] != 0
        merit = 0 if is_capture else quiet_merit(s.merits, history, move)
        if move == excluded or (s.overlooked[move] and best > -DECIDED and not in_check):
            continue
        if best > -DECIDED and steps.is_futile(s, node, move, merit, depth, count, alpha):
            continue
        if not _play(history, table, move):
            continue
        count += 1
        full = depth - 1 + (hint_extension if move == hint else 0)
        less = steps.reduction(s, node, merit, depth, count, is_pv, expects_cutoff)
        score = alpha + 1
        if less:
            score = -search(s, table, -alpha - 1, -alpha, full - less, _CUTOFF, _NO_MOVE)
            full += score > max(best + s.tuning.go_deeper + 2 * full, alpha)
        if score > alpha and (count > 1 or not is_pv):
            score = -search(s, table, -alpha - 1, -alpha, full, not expects_cutoff, _NO_MOVE)
        if score > alpha and is_pv:
            score = -search(s, table, -beta, -alpha, full, _NO_CUTOFF, _NO_MOVE)
        pop(history)
        if s.is_stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            join(node.line, move, s.stack[height + 1].line)
        else:
            append(node.failed, move)

    # 7. Having no move loses, in check or not. Remember the result.
    if not count:
        return alpha if excluded else height - MATE
    if not excluded:
        bound = LOWER if best >= beta else EXACT if best_move else UPPER
        steps.learn(s, node, best_move, best, bound, depth)
        store(table, key, height, best_move, best, node.raw, depth, bound)
    return best
