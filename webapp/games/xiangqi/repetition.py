"""Who is to blame for a repeated position: perpetual check, perpetual chase, or nobody.

docs/rules.md states the rule in words.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import move_between, origin_of, own_rank, target_of
from webapp.games.xiangqi.pieces import ADVISOR, CANNON, CHARIOT, ELEPHANT, GENERAL, HORSE, PAWN

# An attacker that gains by the exchange threatens its victim even if that is protected.
_WORTH_MORE = {
    HORSE: (CHARIOT,),
    CANNON: (CHARIOT,),
    ADVISOR: (CHARIOT, HORSE, CANNON),
    ELEPHANT: (CHARIOT, HORSE, CANNON),
}

Pair = tuple[int, int]  # An attacker and its victim.


class _Offence(IntEnum):
    NONE = 0
    INDIRECT_CHASE = 1
    CHASE = 2
    CHECK = 3


class Ruling(NamedTuple):
    reason: str
    loser: int | None = None
    chased: int | None = None  # Where the chased piece stands at the end of the cycle.


@dataclass
class _Conduct:
    """What each of one side's moves did. A victim is known by where it began the cycle."""

    checks: list[bool] = field(default_factory=list)
    chased: list[set[int]] = field(default_factory=list)
    newly_attacked: list[set[int]] = field(default_factory=list)

    def victims(self) -> set[int]:
        return set.intersection(*self.chased)

    def offence(self) -> _Offence:
        if any(self.checks):
            return _Offence.CHECK if all(self.checks) else _Offence.NONE
        if not self.victims():
            return _Offence.NONE
        direct = self.victims().intersection(*self.newly_attacked)
        return _Offence.CHASE if direct else _Offence.INDIRECT_CHASE


def rule_on_cycle(position: Board, cycle: Sequence[int]) -> Ruling:
    """Judge the moves that lead from `position` back to itself."""
    board = position.copy()
    identity = {point: point for side in board.occupied for point in side}
    conduct = (_Conduct(), _Conduct())
    for move in cycle:
        side = board.side
        attacks_before, threats_before = _pressure(board, identity)
        board.make(move)
        identity[target_of(move)] = identity.pop(origin_of(move))
        checks = board.in_check(1 - side)
        board.pass_turn()
        attacks, threats = _pressure(board, identity)
        board.pass_turn()
        conduct[side].checks.append(checks)
        conduct[side].chased.append({victim for _, victim in threats - threats_before})
        conduct[side].newly_attacked.append({victim for _, victim in attacks - attacks_before})
    red, black = (side.offence() for side in conduct)
    if red == black:
        return Ruling("repetition")
    loser = int(black > red)
    if max(red, black) == _Offence.CHECK:
        return Ruling("perpetual_check", loser)
    victim = min(conduct[loser].victims())
    return Ruling("perpetual_chase", loser, next(p for p, who in identity.items() if who == victim))


def _pressure(board: Board, identity: dict[int, int]) -> tuple[set[Pair], set[Pair]]:
    """The mover's attacks on enemy pieces, and those of them that are real threats."""
    attacks, threats = set(), set()
    for move in board.moves_from(board.occupied[board.side]):
        if board.points[target_of(move)]:
            pair = identity[origin_of(move)], identity[target_of(move)]
            attacks.add(pair)
            if _is_threat(board, move):
                threats.add(pair)
    return attacks, threats


def _is_threat(board: Board, capture: int) -> bool:
    origin = origin_of(capture)
    target = target_of(capture)
    side = board.side
    attacker, victim = board.points[origin] & 7, board.points[target] & 7
    if attacker in (GENERAL, PAWN) or victim == GENERAL:
        return False
    if (victim == PAWN and own_rank(1 - side, target) < 5) or board.in_check_after(capture, side):
        return False
    if attacker == victim and _can_take(board, target, origin):
        return False
    if victim in _WORTH_MORE.get(attacker, ()):
        return True
    taken = board.make(capture)
    protected = any(_can_take(board, guard, target) for guard in board.attackers(target, 1 - side))
    board.unmake(capture, taken)
    return not protected


def _can_take(board: Board, origin: int, target: int) -> bool:
    move = move_between(origin, target)
    side = board.points[origin] >> 3
    return move in board.moves_from((origin,)) and not board.in_check_after(move, side)
