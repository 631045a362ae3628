"""Which moves the compiled mate search tries, and in what order."""

import numpy as np

from webapp.engines.compiling import Array, compiled, constant
from webapp.engines.xiangqi.core.board import SLOTS_A_SIDE, EngineBoard, in_check, make, unmake
from webapp.engines.xiangqi.core.geometry import LEAP_TARGETS, origin_of, target_of
from webapp.engines.xiangqi.core.moves import VALUES, generate
from webapp.engines.xiangqi.core.ordering import Picker, start
from webapp.engines.xiangqi.mate.core.state import MateState
from webapp.games.xiangqi.geometry import FILE_OF, NOWHERE, RANK_OF
from webapp.games.xiangqi.pieces import HORSE

_UP, _ACROSS = (np.abs(np.subtract.outer(line, line)) for line in (RANK_OF, FILE_OF))
# [a general's point][another]: on its rank or file, or the leg of a horse that attacks it.
_BEARS_ON: Array[Array[int]] = constant(_UP * _ACROSS <= 1, np.int8)
_IS_HORSE_LEAP: Array[Array[int]] = constant(_UP * _ACROSS == 2, np.int8)
_REFUTATION = 1 << 30
_KILLER = 1 << 29
_CHECK = 1 << 28
MOST_MERIT = 1 << 17


@compiled
def _gives_check(board: EngineBoard, move: int) -> bool:
    general = board.places[SLOTS_A_SIDE * (1 - board.side)]
    target = target_of(move)
    is_near = _BEARS_ON[general][origin_of(move)] | _BEARS_ON[general][target]
    is_horse = board.points[origin_of(move)] & 7 == HORSE
    if not (is_near or (is_horse and _IS_HORSE_LEAP[general][target])):
        return False
    taken = make(board, move)
    checks = in_check(board, board.side)
    unmake(board, move, taken)
    return checks


@compiled
def _if_among(point: int, origin: int, target: int, via: int) -> int:
    return point if point in (origin, target, via) else NOWHERE


@compiled
def could_stalemate(board: EngineBoard) -> bool:
    """Not if the other side has leaps, clear of its general, that no one move could all spoil."""
    first = SLOTS_A_SIDE * (1 - board.side)
    general, a, b, c = board.places[first], -1, -1, -1  # The points that all such leaps need.
    for slot in range(first + 1, first + SLOTS_A_SIDE):
        origin = board.places[slot]
        if origin == NOWHERE or _BEARS_ON[general][origin]:
            continue
        for target, via in LEAP_TARGETS[board.pieces[slot]][origin]:
            if target == NOWHERE:
                break
            if board.points[target] | board.points[via] | _BEARS_ON[general][target]:
                continue
            a = _if_among(origin if a < 0 else a, origin, target, via)
            b = _if_among(target if b < 0 else b, origin, target, via)
            c = _if_among(via if c < 0 else c, origin, target, via)
    return min(a, b, c) != NOWHERE


@compiled
def list_attacks(m: MateState, picker: Picker, with_quiet_moves: bool) -> None:
    board = m.history.board
    found = picker.found
    kept = 0
    start(picker, 0, False)
    generate(board, found)
    for index in range(found.count):
        move = found.moves[index]
        checks = _gives_check(board, move)
        if checks or with_quiet_moves:
            found.moves[kept] = move
            picker.order[kept] = _CHECK * checks + m.merits[move]
            kept += 1
    found.count = kept


@compiled
def list_defences(m: MateState, picker: Picker, refutation: int, killer: int) -> None:
    board = m.history.board
    start(picker, 0, False)
    generate(board, picker.found)
    for index in range(picker.found.count):
        move = picker.found.moves[index]
        order = MOST_MERIT * VALUES[board.points[target_of(move)]] + m.merits[move]
        order += _REFUTATION * (move == refutation) + _KILLER * (move == killer)
        picker.order[index] = order + _CHECK * _gives_check(board, move)
