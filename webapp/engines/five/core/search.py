"""Principal variation search. Scores are the mover's, and may lie outside the window.

It leaves out unlikely defences, so a win that it sees is only a claim. `prover` checks that.
"""

from webapp.engines.compiling import compiled, variable
from webapp.engines.core.line import join
from webapp.engines.core.table import EXACT, LOWER, UPPER, look_up, store
from webapp.engines.five.core import steps
from webapp.engines.five.core.board import append, now, pop, push, push_pass
from webapp.engines.five.core.ordering import learn, next_move, start
from webapp.engines.five.core.patterns import WIN
from webapp.engines.five.core.state import PLY, StoneSearch, height_of
from webapp.engines.five.core.threats import double_four, is_allowed
from webapp.engines.scores import DECIDED, INFINITY, MATE, NO_SCORE

_NO_MOVE = variable(0)
_CUTOFF = variable(True)
_NO_CUTOFF = variable(False)
DEEPEST, _WINDOW = 55, 28


@compiled
def search(
    s: StoneSearch, alpha: int, beta: int, depth: int, expects_cutoff: bool, excluded: int
) -> int:
    """`excluded` is a move to leave out, or 0. A stopped search returns nothing of use."""
    # 1. Stop if the threats settle it, or if a win from here would be slower than one found.
    ending = steps.enter(s)
    if ending != NO_SCORE:
        return ending
    board = s.board
    height = height_of(s)
    is_pv = beta - alpha > 1
    node = s.stack[height]
    key = now(board).key
    mover = now(board).mover
    own, foe = board.sides[mover], board.sides[1 - mover]
    alpha = max(alpha, height - MATE)
    beta = min(beta, MATE - height - 1)
    if alpha >= beta:
        return alpha

    # 2. Block a four, which costs no depth. With no depth left, look only for continuous fours.
    if height and foe.threats[WIN].count:
        move = int(foe.threats[WIN].cells[0])
        node.static = -s.stack[height - 1].static
        push(board, move)
        score = -search(s, -beta, -alpha, depth, not (is_pv or expects_cutoff), _NO_MOVE)
        pop(board)
        join(node.line, move, s.stack[height + 1].line)
        return score
    if depth <= 0:
        static = steps.static_score(s)
        return static if static >= beta else steps.with_fours(s, static)

    # 3. Use what the table knows.
    if not excluded:
        look_up(s.table[:], key, height, node.known)
        if height and not is_pv and steps.table_decides(node, depth, beta):
            return node.known.score
    guess = steps.evaluate(s, node)
    hint = node.known.move
    is_defending = double_four(foe) > 0
    if not height and s.best.length:
        hint = s.best.moves[0]

    # 4. Skip the moves if the score is far from the window, or even a pass would reach it.
    if height and not (is_pv or excluded):
        if steps.is_far_above(node, guess, depth, beta, is_defending):
            return guess
        if steps.is_far_below(guess, depth, alpha):
            return steps.with_fours(s, guess)
        if not is_defending and steps.may_pass(s, guess, depth, beta):
            push_pass(board)
            shallower = depth - 3 * PLY - depth // 4
            score = -search(s, -beta, 1 - beta, shallower, not expects_cutoff, _NO_MOVE)
            pop(board)
            if score >= beta:
                return score if score < DECIDED else beta
    if height and not hint:
        score = steps.with_fours(s, 0)
        if score:
            store(s.table[:], key, height, node.line.moves[0], score, node.static, depth, LOWER)
            return score

    # 5. Go less deep with no move to try first, and deeper on a move that has no rival.
    if not hint and depth >= 4 * PLY and (is_pv or expects_cutoff):
        depth -= PLY - 1
    hint_extension = 0
    if height and not excluded and steps.may_be_singular(node, depth):
        rival = node.known.score - 13 * depth // PLY
        if search(s, rival - 1, rival, depth // 2, expects_cutoff, hint) < rival:
            hint_extension = PLY
        elif rival >= beta:
            return rival

    # 6. Search the moves: the first in full, and the rest only as far as it takes to refute them.
    best, best_move, count = -INFINITY, 0, 0
    node.failed.count = 0
    start(node.picker, hint)
    while alpha < beta:
        move = next_move(s, node.picker)
        if not move or (count and steps.has_tried_enough(node, depth, count, best, is_pv)):
            break
        if (
            move == excluded
            or (not height and s.is_skipped[move])
            or not is_allowed(board, own, move)
        ):
            continue
        count += 1
        full = (
            depth - steps.cost_of(s, move, is_defending) + (hint_extension if move == hint else 0)
        )
        less = steps.reduction(node, depth, count, is_pv, expects_cutoff)
        push(board, move)
        score = alpha + 1
        if less:
            score = -search(s, -alpha - 1, -alpha, full - less, _CUTOFF, _NO_MOVE)
        if score > alpha and (count > 1 or not is_pv):
            score = -search(s, -alpha - 1, -alpha, full, not expects_cutoff, _NO_MOVE)
        if score > alpha and is_pv:
            score = -search(s, -beta, -alpha, full, _NO_CUTOFF, _NO_MOVE)
        pop(board)
        if s.is_stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_move = score, move
            join(node.line, move, s.stack[height + 1].line)
            if not height:
                s.best = node.line
                s.best_score = score
        else:
            append(node.failed, move)

    # 7. With no defence to an open three it loses. Remember the result.
    if not count:
        is_lost = is_defending or foe.threats[WIN].count
        return alpha if excluded else height + 4 - MATE if is_lost else 0
    if best >= beta:
        learn(s, node, best_move, depth)
    if not (excluded or (not height and s.is_skipped[0])):
        bound = LOWER if best >= beta else EXACT if best_move else UPPER
        store(s.table[:], key, height, best_move, best, node.static, depth, bound)
    return best


@compiled
def deepen(s: StoneSearch, depth: int) -> None:
    """Search the root to so many plies, in a window around its last score that widens."""
    expected = s.best_score
    width = _WINDOW + abs(expected) // 8 if depth >= 4 and s.best.length else 2 * INFINITY
    alpha = max(expected - width, -INFINITY)
    beta = min(expected + width, INFINITY)
    while not s.is_stopped:
        score = search(s, alpha, beta, depth * PLY, _NO_CUTOFF, _NO_MOVE)
        width *= 2
        if score <= alpha:
            alpha = score - width if score > -DECIDED else -INFINITY
        elif score >= beta:
            beta = score + width if score < DECIDED else INFINITY
        else:
            break


@compiled
def begin(s: StoneSearch) -> None:
    """Make the board's position the root."""
    s.root = s.board.ply
    s.best.length = 0
    s.best_score = 0
