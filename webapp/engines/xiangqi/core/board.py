"""Where the pieces stand, and what they attack."""

from typing import Annotated

from webapp.engines.compiling import Array, NativeStruct, compiled
from webapp.engines.xiangqi.core.geometry import (
    ABOVE,
    BELOW,
    DIRECTIONS,
    DISTANCES,
    LEAP_ORIGINS,
    LINES,
    PLACES,
    RAYS,
    origin_of,
    target_of,
)
from webapp.games.xiangqi.geometry import NOWHERE
from webapp.games.xiangqi.pieces import ADVISOR, CANNON, CHARIOT, ELEPHANT, GENERAL, HORSE, PAWN

# A piece keeps one slot for life: 16 for each side, the general's first. Slot 32 is no piece.
SLOTS_A_SIDE, NO_SLOT = 16, 32


class EngineBoard(NativeStruct):
    points: Annotated[Array[int], 91]  # The piece on each point.
    slots: Annotated[Array[int], 91]  # Its slot.
    pieces: Annotated[Array[int], 33]  # By slot.
    places: Annotated[Array[int], 33]  # By slot. NOWHERE once taken.
    lines: Annotated[Array[int], 19]  # A bit for each taken point of each rank and file.
    side: int


@compiled
def clear(board: EngineBoard) -> None:
    for point in range(NOWHERE + 1):
        board.points[point], board.slots[point] = 0, NO_SLOT
    for slot in range(NO_SLOT + 1):
        board.pieces[slot], board.places[slot] = 0, NOWHERE
    for line in range(len(board.lines)):
        board.lines[line] = 0


@compiled
def _toggle(board: EngineBoard, point: int) -> None:
    board.lines[LINES[point][0]] ^= 1 << PLACES[point][0]
    board.lines[LINES[point][1]] ^= 1 << PLACES[point][1]


@compiled
def put(board: EngineBoard, slot: int, point: int) -> None:
    board.points[point] = board.pieces[slot]
    board.slots[point] = slot
    board.places[slot] = point
    _toggle(board, point)


@compiled
def lift(board: EngineBoard, point: int) -> int:
    """Take the piece off a point, and return its slot."""
    slot = board.slots[point]
    board.points[point] = 0
    board.slots[point] = NO_SLOT
    board.places[slot] = NOWHERE
    _toggle(board, point)
    return slot


@compiled
def add(board: EngineBoard, piece: int, point: int) -> None:
    slot = SLOTS_A_SIDE * (piece >> 3)
    if piece & 7 != GENERAL:
        slot += 1
        while board.pieces[slot]:
            slot += 1
    board.pieces[slot] = piece
    put(board, slot, point)


@compiled
def arrange(board: EngineBoard, points: Array[int], side: int) -> None:
    clear(board)
    board.side = side
    for point in range(NOWHERE):
        if points[point]:
            add(board, points[point], point)


@compiled
def make(board: EngineBoard, move: int) -> int:
    """Play a move unchecked, and return the slot that it took, for `unmake`."""
    target = target_of(move)
    taken = lift(board, target) if board.points[target] else NO_SLOT
    put(board, lift(board, origin_of(move)), target)
    board.side ^= 1
    return taken


@compiled
def unmake(board: EngineBoard, move: int, taken: int) -> None:
    board.side ^= 1
    put(board, lift(board, target_of(move)), origin_of(move))
    if taken != NO_SLOT:
        put(board, taken, target_of(move))


@compiled
def next_piece(board: EngineBoard, point: int, direction: int, skipped: int) -> int:
    """The point of the first piece in a direction, or with one skipped, the second. Or NOWHERE."""
    axis = direction >> 1
    taken = board.lines[LINES[point][axis]]
    return RAYS[point][direction][DISTANCES[PLACES[point][axis]][taken][direction & 1][skipped]]


@compiled
def _leaper(board: EngineBoard, piece: int, target: int) -> int:
    for origin, via in LEAP_ORIGINS[piece][target]:
        if origin == NOWHERE or (board.points[origin] == piece and not board.points[via]):
            return origin
    return NOWHERE


@compiled
def _slider(board: EngineBoard, piece: int, target: int) -> int:
    screens = int(piece & 7 == CANNON)
    for direction in range(DIRECTIONS):
        origin = next_piece(board, target, direction, screens)
        if board.points[origin] == piece:
            return origin
    return NOWHERE


@compiled
def attacker(board: EngineBoard, piece: int, target: int) -> int:
    """A point from which such a piece attacks the piece on `target`, pinned or not. Or NOWHERE."""
    if CHARIOT <= piece & 7 <= CANNON:
        return _slider(board, piece, target)
    return _leaper(board, piece, target)


@compiled
def cheapest_attacker(board: EngineBoard, side: int, target: int) -> int:
    for kind in (PAWN, ADVISOR, ELEPHANT, HORSE, CANNON, CHARIOT, GENERAL):
        origin = attacker(board, side << 3 | kind, target)
        if origin != NOWHERE:
            return origin
    return NOWHERE


@compiled
def in_check(board: EngineBoard, side: int) -> bool:
    """Whether a side's general is attacked, or faces the other."""
    general = board.places[SLOTS_A_SIDE * side]
    foe = (1 - side) << 3
    return (
        _slider(board, foe | CHARIOT, general) != NOWHERE
        or _slider(board, foe | CANNON, general) != NOWHERE
        or _leaper(board, foe | HORSE, general) != NOWHERE
        or _leaper(board, foe | PAWN, general) != NOWHERE
        or board.points[next_piece(board, general, BELOW if side else ABOVE, 0)] == foe | GENERAL
    )


@compiled
def is_safe(board: EngineBoard, move: int) -> bool:
    """Whether a move, by either side, leaves its own general out of check."""
    side = board.points[origin_of(move)] >> 3
    taken = make(board, move)
    is_exposed = in_check(board, side)
    unmake(board, move, taken)
    return not is_exposed
