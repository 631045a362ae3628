"""Hands out a position's moves, the likeliest first, and learns which kinds of move do well."""

from typing import Annotated

from webapp.engines.compiling import Array, Int16, Int32, NativeStruct, compiled
from webapp.engines.xiangqi.core.geometry import origin_of, target_of
from webapp.engines.xiangqi.core.history import History
from webapp.engines.xiangqi.core.moves import (
    MOST_MOVES,
    VALUES,
    MoveList,
    add_captures,
    add_quiet_moves,
    append,
    gains_at_least,
)

_HINT, _MAKE_CAPTURES, _GOOD_CAPTURES, _QUIETS, _BAD_CAPTURES = range(5)
_ARRIVALS = 16 * 90  # A piece on a target.
_MOST_MERIT = 16_384
_KILLER_MERIT = 4 * _MOST_MERIT


class Merits(NativeStruct):
    """How often moves have refuted others lately."""

    quiet: Annotated[Array[Array[Int16]], 2, 90 << 7]  # By side and move.
    sequel: Annotated[Array[Array[Int16]], _ARRIVALS, _ARRIVALS]  # By an earlier move, and this.
    capture: Annotated[Array[Array[Int16]], 16, _ARRIVALS]  # By victim.


class Picker(NativeStruct):
    stage: int
    hint: int
    killer: int  # The quiet move that last refuted a sibling position.
    skips_quiets: bool
    picked: int
    found: MoveList
    order: Annotated[Array[Int32], MOST_MOVES]
    bad_captures: MoveList


@compiled
def _arrival(history: History, move: int) -> int:
    return 90 * history.board.points[origin_of(move)] + target_of(move)


@compiled
def _earlier_arrival(history: History, plies_ago: int) -> int:
    ply = history.plies[max(history.ply - plies_ago, 0)]
    return 90 * ply.piece + target_of(ply.move)


@compiled
def quiet_merit(merits: Merits, history: History, move: int) -> int:
    arrival = _arrival(history, move)
    return (
        int(merits.quiet[history.board.side][move])
        + int(merits.sequel[_earlier_arrival(history, 0)][arrival])
        + int(merits.sequel[_earlier_arrival(history, 1)][arrival])
    )


@compiled
def _nudged(merit: int, bonus: int) -> int:
    """The nearer a merit is to its limit, the less it moves that way."""
    return int(merit) + bonus - int(merit) * abs(bonus) // _MOST_MERIT


@compiled
def credit(merits: Merits, history: History, move: int, bonus: int) -> None:
    arrival = _arrival(history, move)
    victim = history.board.points[target_of(move)]
    if victim:
        merits.capture[victim][arrival] = _nudged(merits.capture[victim][arrival], bonus)
        return
    quiet = merits.quiet[history.board.side]
    quiet[move] = _nudged(quiet[move], bonus)
    for plies_ago in range(2):
        sequel = merits.sequel[_earlier_arrival(history, plies_ago)]
        sequel[arrival] = _nudged(sequel[arrival], bonus)


@compiled
def credit_last(merits: Merits, history: History, bonus: int) -> None:
    """For the quiet move that has just been made."""
    quiet = merits.quiet[1 - history.board.side]
    move = history.plies[history.ply].move
    quiet[move] = _nudged(quiet[move], bonus)
    arrival = _earlier_arrival(history, 0)
    for plies_ago in range(1, 3):
        sequel = merits.sequel[_earlier_arrival(history, plies_ago)]
        sequel[arrival] = _nudged(sequel[arrival], bonus)


@compiled
def start(picker: Picker, hint: int, skips_quiets: bool) -> None:
    picker.stage = _HINT
    picker.hint = hint
    picker.skips_quiets = skips_quiets
    picker.picked = picker.found.count = picker.bad_captures.count = 0


@compiled
def pick_best(picker: Picker) -> int:
    """The best move left other than the hint, or 0."""
    moves = picker.found.moves
    order = picker.order
    while picker.picked < picker.found.count:
        # With the place in the low bits, finding the best needs no branch.
        first = picker.picked
        top = -(1 << 62)
        for index in range(first, picker.found.count):
            top = max(top, int(order[index]) << 7 | (MOST_MOVES - 1 - index))
        best = MOST_MOVES - 1 - (top & (MOST_MOVES - 1))
        move = moves[best]
        moves[best], order[best] = moves[first], order[first]
        picker.picked += 1
        if move != picker.hint:
            return move
    return 0


@compiled
def _make_captures(picker: Picker, merits: Merits, history: History) -> None:
    board = history.board
    add_captures(board, board.side, picker.found)
    for index in range(picker.found.count):
        move = picker.found.moves[index]
        victim = board.points[target_of(move)]
        picker.order[index] = 24 * VALUES[victim] + merits.capture[victim][_arrival(history, move)]


@compiled
def _make_quiets(picker: Picker, merits: Merits, history: History) -> None:
    add_quiet_moves(history.board, history.board.side, picker.found)
    # As `quiet_merit`, with the rows found once.
    quiet = merits.quiet[history.board.side]
    last = merits.sequel[_earlier_arrival(history, 0)]
    before_last = merits.sequel[_earlier_arrival(history, 1)]
    for index in range(picker.picked, picker.found.count):
        move = picker.found.moves[index]
        arrival = _arrival(history, move)
        merit = int(quiet[move]) + int(last[arrival]) + int(before_last[arrival])
        picker.order[index] = _KILLER_MERIT if move == picker.killer else merit


@compiled
def next_move(picker: Picker, merits: Merits, history: History) -> int:
    """0 when none is left. Most searches end early, so moves are generated only when needed."""
    if picker.stage == _HINT:
        picker.stage = _MAKE_CAPTURES
        if picker.hint:
            return picker.hint
    if picker.stage == _MAKE_CAPTURES:
        picker.stage = _GOOD_CAPTURES
        _make_captures(picker, merits, history)
    if picker.stage == _GOOD_CAPTURES:
        move = pick_best(picker)
        while move:
            if gains_at_least(history.board, move, -50):
                return move
            append(picker.bad_captures, move)
            move = pick_best(picker)
        picker.stage = _QUIETS
        if not picker.skips_quiets:
            _make_quiets(picker, merits, history)
    if picker.stage == _QUIETS:
        move = 0 if picker.skips_quiets else pick_best(picker)
        if move:
            return move
        picker.stage, picker.picked = _BAD_CAPTURES, 0
    if picker.picked == picker.bad_captures.count:
        return 0
    picker.picked += 1
    return picker.bad_captures.moves[picker.picked - 1]


@compiled
def is_at_bad_captures(picker: Picker) -> bool:
    return picker.stage == _BAD_CAPTURES
