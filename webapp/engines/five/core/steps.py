"""The search's decisions: when a position is settled, and which moves deserve less depth."""

import numpy as np

from webapp.engines.compiling import Array, compiled, constant
from webapp.engines.core.table import LOWER, is_beyond
from webapp.engines.five.core import network
from webapp.engines.five.core.board import now, threat_at
from webapp.engines.five.core.fours import win_by_fours
from webapp.engines.five.core.network import LOGIT
from webapp.engines.five.core.ordering import doubt_of
from webapp.engines.five.core.patterns import DOUBLE_THREE, FOUR_THREE, LONE_FOUR, ONE_THREE, WIN
from webapp.engines.five.core.state import PLY, StoneFrame, StoneSearch, count_node, height_of
from webapp.engines.five.core.threats import double_four, has_fours, is_allowed
from webapp.engines.scores import DECIDED, MATE, MOST_HEIGHT, NO_SCORE

_LARGEST_STATIC = 4000
_MOST_FOURS = 12
# The depth that a move uses up. These, and the margins below, were tuned by self-play.
_FOUR_COST = 2
_THREE_COST = 3
_DEFENCE_COST = 1
_LOG: Array[int] = constant(np.round(16 * np.log(np.maximum(np.arange(512), 1))))


@compiled
def enter(s: StoneSearch) -> int:
    """The score if the threats on the board settle it, else NO_SCORE."""
    board = s.board
    height = height_of(s)
    mover = now(s.board).mover
    own, foe = board.sides[mover], board.sides[1 - mover]
    count_node(s)
    s.stack[height].line.length = 0
    if not height:
        return NO_SCORE
    if own.threats[WIN].count:
        return MATE - height - 1
    if s.is_stopped or not board.free or height >= MOST_HEIGHT:
        return 0
    blocks = foe.threats[WIN]
    if blocks.count:
        is_lost = blocks.count > 1 or not is_allowed(board, own, blocks.cells[0])
        return height + 2 - MATE if is_lost else NO_SCORE
    if double_four(own):
        return MATE - height - 3
    forks = own.threats[FOUR_THREE].count + own.threats[DOUBLE_THREE].count
    return MATE - height - 5 if forks and not (own.is_restricted or has_fours(foe)) else NO_SCORE


@compiled
def static_score(s: StoneSearch) -> int:
    score = min(max(network.score(s.network, s.board), -_LARGEST_STATIC), _LARGEST_STATIC)
    return score + (now(s.board).key >> 20) % (2 * s.noise + 1) - s.noise if s.noise else score


@compiled
def with_fours(s: StoneSearch, static: int) -> int:
    """A win by continuous fours if there is one, else `static`."""
    plies = win_by_fours(s, 0, _MOST_FOURS)
    return MATE - height_of(s) - plies if plies else static


@compiled
def evaluate(s: StoneSearch, node: StoneFrame) -> int:
    """Set the frame's static score, and return it as the table corrects it."""
    known = node.known
    height = height_of(s)
    node.static = static_score(s) if known.static == NO_SCORE else known.static
    node.is_improving = height < 2 or node.static > s.stack[height - 2].static
    is_better = abs(known.score) < DECIDED and is_beyond(known, node.static)
    return known.score if is_better else node.static


@compiled
def table_decides(node: StoneFrame, depth: int, beta: int) -> bool:
    known = node.known
    is_won = DECIDED <= known.score < NO_SCORE and known.bound & LOWER and known.score >= beta
    return bool(is_won or (known.depth >= depth and is_beyond(known, beta)))


@compiled
def is_far_above(node: StoneFrame, guess: int, depth: int, beta: int, is_defending: bool) -> bool:
    depth += 6 * is_defending - 2 * node.is_improving
    return beta > -DECIDED and guess - 129 * max(depth, 0) // PLY >= beta


@compiled
def is_far_below(guess: int, depth: int, alpha: int) -> bool:
    return alpha < DECIDED and guess + 161 * depth // PLY + 102 <= alpha


@compiled
def may_pass(s: StoneSearch, guess: int, depth: int, beta: int) -> bool:
    is_ahead = beta > -DECIDED and guess >= beta + 42
    return is_ahead and depth >= 14 and now(s.board).move != 0


@compiled
def may_be_singular(node: StoneFrame, depth: int) -> bool:
    known = node.known
    is_trusted = known.bound & LOWER and known.depth >= depth - 3 * PLY
    return bool(is_trusted and known.move and depth >= 22 and abs(known.score) < DECIDED)


@compiled
def has_tried_enough(node: StoneFrame, depth: int, count: int, best: int, is_pv: bool) -> bool:
    """A side that has found no defence yet looks much further down the list."""
    depth += 13 * is_pv
    if best <= -DECIDED:
        return count >= 12 + depth
    most = 2 + 3 * depth * (1 + node.is_improving) // (2 * PLY)
    return count >= most or doubt_of(node.picker) > 248 + 38 * depth // PLY


@compiled
def cost_of(s: StoneSearch, move: int, is_defending: bool) -> int:
    """Threats and their answers use less depth, but not a four that only puts off a defence."""
    threat = threat_at(s.board.sides[now(s.board).mover], move)
    if threat >= LONE_FOUR:
        return PLY if is_defending else _FOUR_COST
    return _DEFENCE_COST if is_defending else _THREE_COST if threat >= ONE_THREE else PLY


@compiled
def reduction(node: StoneFrame, depth: int, count: int, is_pv: bool, expects_cutoff: bool) -> int:
    if count == 1 or depth < 2 * PLY:
        return 0
    less = _LOG[depth // PLY] * _LOG[count] * 19 // 4096 + doubt_of(node.picker) // LOGIT
    less += 3 * expects_cutoff - PLY * is_pv
    return max(min(less, depth - PLY - 1), 0)
