"""Generates moves, whatever becomes of the mover's general, and weighs exchanges."""

from typing import Annotated

from webapp.engines.compiling import Array, Int32, NativeStruct, compiled, constant
from webapp.engines.xiangqi.core.board import (
    SLOTS_A_SIDE,
    EngineBoard,
    cheapest_attacker,
    is_safe,
    make,
    next_piece,
    unmake,
)
from webapp.engines.xiangqi.core.geometry import (
    DIRECTIONS,
    LEAP_TARGETS,
    RAYS,
    move_between,
    origin_of,
    target_of,
)
from webapp.games.xiangqi.geometry import NOWHERE
from webapp.games.xiangqi.pieces import CANNON, CHARIOT

MOST_MOVES = 128
# By piece. Rough values, for ordering and pruning: the evaluation has its own.
VALUES: Array[int] = constant([0, 10_000, 200, 200, 430, 1000, 450, 130] * 2, int)


class MoveList(NativeStruct):
    count: int
    moves: Annotated[Array[Int32], MOST_MOVES]


@compiled
def append(found: MoveList, move: int) -> None:
    found.moves[found.count] = move
    found.count += 1


@compiled
def add_captures(board: EngineBoard, side: int, found: MoveList) -> None:
    for slot in range(SLOTS_A_SIDE * side, SLOTS_A_SIDE * (side + 1)):
        origin = board.places[slot]
        piece = board.pieces[slot]
        if origin == NOWHERE:
            continue
        if CHARIOT <= piece & 7 <= CANNON:
            for direction in range(DIRECTIONS):
                target = next_piece(board, origin, direction, int(piece & 7 == CANNON))
                if board.points[target] and board.points[target] >> 3 != side:
                    append(found, move_between(origin, target))
            continue
        for target, via in LEAP_TARGETS[piece][origin]:
            if target == NOWHERE:
                break
            victim = board.points[target]
            if victim and victim >> 3 != side and not board.points[via]:
                append(found, move_between(origin, target))


@compiled
def add_slides(board: EngineBoard, origin: int, found: MoveList) -> None:
    for direction in range(DIRECTIONS):
        for distance in range(1, 10):
            target = RAYS[origin][direction][distance]
            if target == NOWHERE or board.points[target]:
                break
            append(found, move_between(origin, target))


@compiled
def add_quiet_moves(board: EngineBoard, side: int, found: MoveList) -> None:
    for slot in range(SLOTS_A_SIDE * side, SLOTS_A_SIDE * (side + 1)):
        origin = board.places[slot]
        piece = board.pieces[slot]
        if origin == NOWHERE:
            continue
        if CHARIOT <= piece & 7 <= CANNON:
            add_slides(board, origin, found)
            continue
        for target, via in LEAP_TARGETS[piece][origin]:
            if target == NOWHERE:
                break
            if not board.points[target] | board.points[via]:
                append(found, move_between(origin, target))


@compiled
def generate(board: EngineBoard, found: MoveList) -> None:
    found.count = 0
    add_captures(board, board.side, found)
    add_quiet_moves(board, board.side, found)


@compiled
def can_move(board: EngineBoard, found: MoveList) -> bool:
    generate(board, found)
    for index in range(found.count):  # noqa: SIM110 - Numba has no any() of a generator
        if is_safe(board, found.moves[index]):
            return True
    return False


@compiled
def gains_at_least(board: EngineBoard, move: int, threshold: int) -> bool:
    """Static exchange evaluation: each side may retake on the point, with its cheapest piece."""
    target = target_of(move)
    surplus = VALUES[board.points[target]] - threshold
    if surplus < 0 or surplus >= VALUES[board.points[origin_of(move)]]:
        return surplus >= 0
    taken = make(board, move)
    origin = cheapest_attacker(board, board.side, target)
    refuted = origin != NOWHERE and gains_at_least(board, move_between(origin, target), surplus + 1)
    unmake(board, move, taken)
    return not refuted
