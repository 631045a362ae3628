"""`mate.search`, compiled. One function plays both sides: Numba has no mutual recursion."""

from webapp.engines.compiling import compiled, variable
from webapp.engines.evaluation import NEVER
from webapp.engines.xiangqi.core.history import now, pop, push, push_pass
from webapp.engines.xiangqi.core.moves import can_move, generate
from webapp.engines.xiangqi.core.ordering import pick_best
from webapp.engines.xiangqi.mate.core.candidates import (
    MOST_MERIT,
    could_stalemate,
    list_attacks,
    list_defences,
)
from webapp.engines.xiangqi.mate.core.state import (
    MateState,
    bound_here,
    note_bound,
    note_win,
    win_at,
)
from webapp.engines.xiangqi.mate.search import CHECKS_ONLY, THREAT_LENGTH

_CHECKS_ONLY = variable(CHECKS_ONLY)
_ATTACKS = variable(True)
_DEFENDS = variable(False)


@compiled
def _credit(m: MateState, move: int, merit: int) -> None:
    m.merits[move] = min(m.merits[move] + merit, MOST_MERIT - 1)


@compiled
def _win_at_once(m: MateState, with_stalemates: bool) -> int:
    """1 if there is such a win, NEVER if the attacker has no check either, and else 2."""
    history = m.history
    picker = m.pickers[m.history.ply]
    list_attacks(m, picker, with_stalemates and could_stalemate(history.board))
    for index in range(picker.found.count):
        if push(history, picker.found.moves[index]):
            is_over = not can_move(history.board, m.pickers[history.ply].found)
            pop(history)
            if is_over:
                return note_win(m, 1, picker.found.moves[index])
    return 2 if picker.found.count or with_stalemates else NEVER


@compiled
def moves_needed(m: MateState, n: int, breadth: int, is_attacker: bool) -> int:
    """At most n for a win in that many moves, and otherwise a number below which there is none."""
    history = m.history
    picker = m.pickers[m.history.ply]
    was_in_check = now(history).in_check
    known = bound_here(m, breadth)

    # 1. Use what is known.
    if known.moves > n:
        return known.moves
    if is_attacker and 0 < win_at(m, now(history).key).moves <= n:
        return win_at(m, now(history).key).moves
    m.steps += 1
    if m.steps > m.most_steps:
        return NEVER

    # 2. The defender looks for one reply that holds out.
    if not is_attacker:
        longest = 0
        list_defences(m, picker, known.refutation, 0 if was_in_check else m.killers[n])
        for _ in range(picker.found.count):
            reply = pick_best(picker)
            if push(history, reply):
                longest = max(longest, moves_needed(m, n, breadth, _ATTACKS) if n else 1)
                pop(history)
                if longest > n:
                    m.killers[n] = m.killers[n] if was_in_check else reply
                    _credit(m, reply, 1)
                    return note_bound(m, breadth, longest, reply)
        return longest

    # 3. The attacker tries a win at once, and then one by checks alone.
    least = _win_at_once(m, breadth != CHECKS_ONLY) if known.moves < 2 else 2
    if least == 1 or least > n:
        return 1 if least == 1 else note_bound(m, breadth, least, 0)
    if breadth != CHECKS_ONLY:
        least = moves_needed(m, n, _CHECKS_ONLY, _ATTACKS)
        if least <= n:
            return least

    # 4. It tries every check, and as many threats as the breadth allows.
    least = NEVER if breadth == CHECKS_ONLY else n + 1
    list_attacks(m, picker, breadth != CHECKS_ONLY)
    for _ in range(picker.found.count):
        move = pick_best(picker)
        if m.steps > m.most_steps or not push(history, move):
            continue
        uses_breadth = breadth > 0 and not now(history).in_check
        is_forcing = True
        if uses_breadth and not was_in_check:
            push_pass(history)
            soon = min(n - 1, THREAT_LENGTH)
            is_forcing = moves_needed(m, soon, _CHECKS_ONLY, _ATTACKS) <= soon
            pop(history)
        if is_forcing:
            least = min(least, moves_needed(m, n - 1, breadth - uses_breadth, _DEFENDS) + 1)
        pop(history)
        if least <= n:
            _credit(m, move, n)
            return note_win(m, least, move)
    return NEVER if m.steps > m.most_steps else note_bound(m, breadth, least, 0)


@compiled
def measure(m: MateState) -> int:
    """The plies in the longest branch of a proved win. Each win on the way notes its reply."""
    history = m.history
    win = win_at(m, now(m.history).key)
    if win.walk == m.walk:
        return win.plies
    push(history, win.move)
    replies = m.pickers[history.ply].found
    plies = 1
    win.reply = 0
    generate(history.board, replies)
    for index in range(replies.count):
        if push(history, replies.moves[index]):
            after_reply = 2 + measure(m)
            pop(history)
            if after_reply > plies:
                plies = after_reply
                win.reply = replies.moves[index]
    pop(history)
    win.walk = m.walk
    win.plies = plies
    return plies
