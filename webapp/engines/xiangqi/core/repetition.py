"""Who is to blame for a repeated position. It mirrors `games.xiangqi.repetition`, the referee."""

from typing import Annotated

from webapp.engines.compiling import Array, NativeStruct, compiled
from webapp.engines.xiangqi.core.board import NO_SLOT, EngineBoard, is_safe, make, unmake
from webapp.engines.xiangqi.core.geometry import move_between, origin_of, target_of
from webapp.engines.xiangqi.core.history import History, now
from webapp.engines.xiangqi.core.moves import MoveList, add_captures
from webapp.games.xiangqi.pieces import ADVISOR, CANNON, CHARIOT, ELEPHANT, GENERAL, PAWN

_NONE, _INDIRECT_CHASE, _CHASE, _CHECK = range(4)
ALL_SLOTS = (1 << NO_SLOT) - 1
_BySlot = Annotated[Array[int], NO_SLOT]


class Pressure(NativeStruct):
    """For each attacker's slot, a bit for each victim's."""

    attacks: _BySlot
    threats: _BySlot


class Scratch(NativeStruct):
    captures: MoveList
    replies: MoveList
    before: Pressure
    after: Pressure


@compiled
def _can_take(board: EngineBoard, target: int, origin: int, replies: MoveList) -> bool:
    """Whether the piece on `target` can be taken from `origin`, or with -1, from anywhere."""
    replies.count = 0
    add_captures(board, 1 - (board.points[target] >> 3), replies)
    for index in range(replies.count):
        reply = replies.moves[index]
        is_wanted = (
            target_of(reply) == target if origin < 0 else reply == move_between(origin, target)
        )
        if is_wanted and is_safe(board, reply):
            return True
    return False


@compiled
def _is_threat(board: EngineBoard, capture: int, replies: MoveList) -> bool:
    origin = origin_of(capture)
    target = target_of(capture)
    attacker, victim = board.points[origin] & 7, board.points[target] & 7
    is_at_home = (target < 45) == (board.points[target] < 8)
    if attacker in (GENERAL, PAWN) or victim == GENERAL or (victim == PAWN and is_at_home):
        return False
    if not is_safe(board, capture):
        return False
    if attacker == victim and _can_take(board, origin, target, replies):
        return False
    if victim == CHARIOT != attacker or (ADVISOR <= attacker <= ELEPHANT < victim <= CANNON):
        return True
    taken = make(board, capture)
    is_protected = _can_take(board, target, -1, replies)
    unmake(board, capture, taken)
    return not is_protected


@compiled
def _measure(
    board: EngineBoard, side: int, victims: int, pressure: Pressure, scratch: Scratch
) -> None:
    """A side's attacks, and its threats against the slots in `victims`."""
    for slot in range(NO_SLOT):
        pressure.attacks[slot] = pressure.threats[slot] = 0
    captures = scratch.captures
    captures.count = 0
    add_captures(board, side, captures)
    for index in range(captures.count):
        capture = captures.moves[index]
        slot = board.slots[origin_of(capture)]
        victim = 1 << board.slots[target_of(capture)]
        pressure.attacks[slot] |= victim
        if victim & victims and _is_threat(board, capture, scratch.replies):
            pressure.threats[slot] |= victim


@compiled
def _new_victims(before: _BySlot, after: _BySlot) -> int:
    victims = 0
    for slot in range(NO_SLOT):
        victims |= after[slot] & ~before[slot]
    return victims


@compiled
def chased_by(board: EngineBoard, move: int, victims: int, scratch: Scratch) -> int:
    """Which of `victims` a quiet move, not yet made, would chase."""
    side = board.side
    _measure(board, side, victims, scratch.before, scratch)
    make(board, move)
    _measure(board, side, victims, scratch.after, scratch)
    unmake(board, move, NO_SLOT)
    return _new_victims(scratch.before.threats, scratch.after.threats)


@compiled
def _offence(history: History, side: int, since: int, scratch: Scratch) -> int:
    """The worst that a side has done throughout the plies after `since`."""
    board = history.board
    checks = 0
    for ply in range(since + 1, history.ply + 1):
        checks += history.plies[ply].in_check and history.plies[ply].piece >> 3 == side
    if checks:
        return _CHECK if 2 * checks == history.ply - since else _NONE
    chased = attacked = ALL_SLOTS
    ply = history.ply
    while ply > since and chased:
        move = history.plies[ply].move
        unmake(board, move, NO_SLOT)
        ply -= 1
        if board.side == side:
            chased &= chased_by(board, move, chased, scratch)
            attacked &= _new_victims(scratch.before.attacks, scratch.after.attacks)
    for undone in range(ply + 1, history.ply + 1):
        make(board, history.plies[undone].move)
    return _NONE if not chased else _CHASE if chased & attacked else _INDIRECT_CHASE


@compiled
def cycle_start(history: History, root: int) -> int:
    """The ply since which the position has stood three times, or twice after `root`. Or -1."""
    last = now(history)
    has_stood_twice = False
    for ply in range(history.ply - 4, history.ply - last.reversible - 1, -2):
        if history.plies[ply].key == last.key:
            if has_stood_twice or ply > root:
                return ply
            has_stood_twice = True
    return -1


@compiled
def ruling(history: History, since: int, scratch: Scratch) -> int:
    """1 if the side to move wins by the cycle, -1 if it loses, and 0 for a draw."""
    side = history.board.side
    own = _offence(history, side, since, scratch)
    foe = _offence(history, 1 - side, since, scratch)
    return int(foe > own) - int(own > foe)
