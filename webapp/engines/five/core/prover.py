"""Proves a win against every defence. The attacker's moves may come from anywhere, even from the
search; the defender's are all tried, but for those that plainly lose to a four or an open three.
"""

from typing import Annotated

from webapp.engines.compiling import (
    Array,
    Int8,
    Int16,
    Int32,
    NativeStruct,
    compiled,
    constant,
    variable,
)
from webapp.engines.core.table import EXACT, LOWER, look_up, store
from webapp.engines.five.core.board import (
    EMPTY,
    KEYS,
    Cells,
    append,
    now,
    pop,
    push,
    push_pass,
    threat_at,
)
from webapp.engines.five.core.fours import win_by_fours
from webapp.engines.five.core.ordering import next_ranked, rank_moves, start
from webapp.engines.five.core.patterns import LONE_FOUR, PATTERNS, THREE, WIN, count_of
from webapp.engines.five.core.search import begin, deepen
from webapp.engines.five.core.state import StonePicker, StoneSearch, count_node
from webapp.engines.five.core.threats import (
    add_fours,
    double_four,
    is_allowed,
    list_empty,
    list_moves,
)
from webapp.engines.scores import DECIDED, MATE, MOST_HEIGHT, NO_SCORE

# Which of the attacker's moves are tried. COPIED is the move that wins in a like position.
FOURS, ALL, SUGGESTED, COPIED = range(4)
# The mildest kind of move in a proof.
BY_FOURS, BY_THREES, BY_QUIET_MOVES = range(3)
MOST_MOVES = MOST_HEIGHT // 2 - 1
_ENTRIES, _MOST_STEPS = 1 << 18, 1 << 20
_ATTACKER = variable(True)
_DEFENDER = variable(False)
_COPIED = variable(COPIED)
_THREES_OR_MORE: Array[int] = constant(count_of(*range(THREE, PATTERNS)))


class ProofStep(NativeStruct):
    """One move of a proof's longest line. Steps never change, and number 0 stands for no proof."""

    following: Int32
    move: Int16
    plies: Int8  # To the end, with this one.
    method: Int8


class Fact(NativeStruct):
    """About a position with the attacker to move."""

    key: int
    step: Int32
    safe_for: Annotated[Array[Int8], 2]  # For FOURS and ALL: no win within so many moves.


class Prover(NativeStruct):
    root: int
    depth: int  # How deep the search may go for a suggestion.
    step_count: int
    pickers: Annotated[Array[StonePicker], MOST_HEIGHT + 4]
    facts: Annotated[Array[Fact], _ENTRIES]
    steps: Annotated[Array[ProofStep], _MOST_STEPS]


@compiled
def _add_step(s: StoneSearch, p: Prover, move: int, following: int, method: int) -> int:
    if p.step_count + 1 == _MOST_STEPS:
        s.most_nodes, s.is_stopped = 0, True
        return 0
    p.step_count += 1
    step, rest = p.steps[p.step_count], p.steps[following]
    step.move = move
    step.following = following
    step.plies = rest.plies + 1
    step.method = max(method, rest.method)
    return p.step_count


@compiled
def _fact(p: Prover, key: int) -> Fact:
    """It takes the place of another position's."""
    fact = p.facts[key & (_ENTRIES - 1)]
    if fact.key != key:
        fact.key = key
        fact.step = 0
        fact.safe_for[FOURS] = 0
        fact.safe_for[ALL] = 0
    return fact


@compiled
def _suggestion(s: StoneSearch, p: Prover, most: int, may_search: bool) -> int:
    """A move that the search believes to win within `most`, or 0."""
    begin(s)
    known = s.stack[0].known
    least = MATE - 2 * most + 1
    plies = win_by_fours(s, 0, most - 1)
    look_up(s.table[:], now(s.board).key, 0, known)
    is_known = known.bound & LOWER and least <= known.score < NO_SCORE
    is_faster = not plies or known.score >= MATE - plies
    if may_search and is_known and is_faster and s.board.stones[known.move] == EMPTY:
        return known.move
    if 0 < plies < 2 * most:
        return s.stack[0].line.moves[0]
    for depth in range(1, p.depth + 1 if may_search else 0):
        deepen(s, depth)
        if s.best.length and s.best_score >= least:
            return s.best.moves[0]
        if s.is_stopped or s.best_score <= -DECIDED:
            break
    return 0


@compiled
def _list_attacks(
    s: StoneSearch, p: Prover, found: Cells, most: int, breadth: int, stone: int
) -> None:
    board = s.board
    mover = now(s.board).mover
    own, foe = board.sides[mover], board.sides[1 - mover]
    is_renju = own.is_restricted or foe.is_restricted
    found.count = 0
    if foe.threats[WIN].count:
        block = foe.threats[WIN].cells[0]
        if breadth != FOURS or threat_at(own, block) >= LONE_FOUR:
            append(found, block)
    elif double_four(own):
        append(found, double_four(own))
    elif breadth == FOURS or most == 2:
        add_fours(own, found, LONE_FOUR)
    elif breadth == ALL:
        list_moves(board, found)
        if most == 3 and not is_renju:  # In renju any stone may make or lift a ban.
            count = found.count
            found.count = 0
            for index in range(count):
                if _THREES_OR_MORE[own.codes[found.cells[index]]]:
                    append(found, found.cells[index])
    else:
        like = p.facts[(now(board).key ^ stone) & (_ENTRIES - 1)]
        move = p.steps[like.step].move if like.key == now(board).key ^ stone else 0
        if breadth == SUGGESTED or board.stones[move] != EMPTY:
            move = _suggestion(s, p, most, breadth == SUGGESTED)
        if move:
            append(found, move)


@compiled
def _list_replies(s: StoneSearch, found: Cells) -> None:
    """At least one that is allowed, if there is any, since the proof's line needs a move."""
    board = s.board
    own = board.sides[now(board).mover]
    foe = board.sides[1 - now(board).mover]
    list_moves(board, found)
    if not found.count:
        append(found, double_four(foe))
    for index in range(found.count):
        if is_allowed(board, own, found.cells[index]):
            return
    list_empty(board, found)
    for index in range(found.count):
        if is_allowed(board, own, found.cells[index]):
            found.cells[0] = found.cells[index]
            found.count = 1
            return


@compiled
def _method_of(s: StoneSearch) -> int:
    """Of the attacker's move that has just been made."""
    attacker = s.board.sides[1 - now(s.board).mover]
    if attacker.threats[WIN].count:
        return BY_FOURS
    return BY_THREES if double_four(attacker) else BY_QUIET_MOVES


@compiled
def prove(s: StoneSearch, p: Prover, most: int, breadth: int, stone: int, is_attacker: bool) -> int:
    """The first step of a win within `most` more moves of the attacker's, or 0.

    For COPIED, `stone` is the key of the defender's stone by which the like position differs.
    """
    board = s.board
    key = now(s.board).key
    mover = now(s.board).mover
    own = board.sides[mover]
    picker = p.pickers[board.ply - p.root]
    count_node(s)
    if own.threats[WIN].count:
        return _add_step(s, p, own.threats[WIN].cells[0], 0, BY_FOURS) if is_attacker else 0
    if s.is_stopped or most < 1 + is_attacker or not board.free:
        return 0
    start(picker, 0)

    if is_attacker:
        fact = _fact(p, key)
        if fact.step and p.steps[fact.step].plies < 2 * most:
            return fact.step
        if breadth <= ALL and fact.safe_for[breadth] >= most:
            return 0
        _list_attacks(s, p, picker.found, most, breadth, stone)
        rank_moves(s, picker)
        for _ in range(picker.found.count):
            move = next_ranked(picker)
            if is_allowed(board, own, move):
                push(board, move)
                rest = prove(s, p, most - 1, breadth, stone, _DEFENDER)
                step = _add_step(s, p, move, rest, _method_of(s)) if rest else 0
                pop(board)
                if step:
                    _fact(p, key).step = step
                    return step
        if breadth <= ALL and not s.is_stopped:
            _fact(p, key).safe_for[breadth] = most
        elif breadth == SUGGESTED and not s.is_stopped:  # The search must forget its claim.
            store(s.table[:], key, 0, 0, 0, NO_SCORE, 0, EXACT)
        return 0

    # A quiet move must win against a pass. Most replies then lose just as the pass does.
    is_quiet = _method_of(s) == BY_QUIET_MOVES
    longest, longest_reply, method = 0, 0, BY_FOURS
    if is_quiet:
        push_pass(board)
        is_threat = breadth != FOURS and prove(s, p, most, breadth, stone, _ATTACKER) > 0
        pop(board)
        if not is_threat:
            return 0
    _list_replies(s, picker.found)
    rank_moves(s, picker)
    for _ in range(picker.found.count):
        reply = next_ranked(picker)
        rest = 0
        if not is_allowed(board, own, reply):
            continue
        push(board, reply)
        if is_quiet and breadth >= SUGGESTED:
            rest = prove(s, p, most, _COPIED, KEYS[mover][reply], _ATTACKER)
        if not rest:
            rest = prove(s, p, most, breadth, stone, _ATTACKER)
        pop(board)
        if not rest:
            if breadth == SUGGESTED and not s.is_stopped:  # So that the search thinks again.
                store(s.table[:], key, 0, reply, 0, NO_SCORE, 0, EXACT)
            return 0
        method = max(method, p.steps[rest].method)
        if p.steps[rest].plies > p.steps[longest].plies:
            longest, longest_reply = rest, reply
    return _add_step(s, p, longest_reply, longest, method) if longest else 0
