"""The game so far and the line being searched, as one list of positions."""

from typing import Annotated

from webapp.engines.compiling import Array, NativeStruct, compiled, constant
from webapp.engines.scores import MOST_HEIGHT
from webapp.engines.xiangqi.core.board import NO_SLOT, EngineBoard, in_check, make, unmake
from webapp.engines.xiangqi.core.geometry import origin_of, target_of
from webapp.engines.xiangqi.material import UNITS
from webapp.games.xiangqi.board import KEYS, TURN_KEY
from webapp.games.xiangqi.game import COUNTED_CHECKS, LONGEST_PAST
from webapp.games.xiangqi.geometry import NOWHERE

MOST_PLIES = LONGEST_PAST + MOST_HEIGHT + 4
KEY_BITS = (1 << 62) - 1  # Of the rules' longer keys.
_KEYS: Array[Array[int]] = constant([[key & KEY_BITS for key in keys] for keys in KEYS], int)
_TURN_KEY = TURN_KEY & KEY_BITS
# Parts of a position have keys of their own: the generals with their guards and pawns, and each
# side's chariots, horses and cannons.
PARTS = 3
_PART_OF: Array[int] = constant([0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 2, 2, 2, 0])
_UNITS: Array[int] = constant(UNITS * 2, int)


class Ply(NativeStruct):
    """A position, and the move that led to it. That is 0 for a pass."""

    move: int
    piece: int
    taken: int  # A slot.
    key: int
    in_check: bool
    reversible: int  # Plies since the last capture or pass.
    clock: int  # Plies towards the move limit.
    checks: Annotated[Array[int], 2]  # Each side's, since the last capture.
    has_sums: Annotated[Array[int], 2]  # Whether the network's, for each side, are up to date.
    part_keys: Annotated[Array[int], PARTS]


class History(NativeStruct):
    board: EngineBoard
    ply: int
    salt: int  # In every key. Searches with different salts share nothing in the table.
    material: Annotated[Array[int], 2]  # See `engines.xiangqi.material`.
    plies: Annotated[Array[Ply], MOST_PLIES]


@compiled
def _toggle(ply: Ply, piece: int, point: int) -> None:
    ply.key ^= _KEYS[piece][point]
    ply.part_keys[_PART_OF[piece]] ^= _KEYS[piece][point]


@compiled
def begin(history: History, clock: int) -> None:
    """Take the board as the first position."""
    board = history.board
    first = history.plies[0]
    history.ply = history.material[0] = history.material[1] = 0
    first.move = first.piece = first.reversible = first.checks[0] = first.checks[1] = 0
    first.taken = NO_SLOT
    first.clock = clock
    first.key = history.salt ^ _TURN_KEY * board.side
    first.in_check = in_check(board, board.side)
    first.has_sums[0] = first.has_sums[1] = 0
    for part in range(PARTS):
        first.part_keys[part] = 0
    for point in range(NOWHERE):
        piece = board.points[point]
        if piece:
            _toggle(first, piece, point)
            history.material[piece >> 3] += _UNITS[piece]


@compiled
def now(history: History) -> Ply:
    return history.plies[history.ply]


@compiled
def key_after(history: History, move: int) -> int:
    points = history.board.points
    origin = origin_of(move)
    target = target_of(move)
    keys = _KEYS[points[origin]]
    return (
        now(history).key ^ _TURN_KEY ^ keys[origin] ^ keys[target] ^ _KEYS[points[target]][target]
    )


@compiled
def _advance_clock(before: Ply, after: Ply, mover: int) -> None:
    """A side's checks past the tenth do not count, nor do the answers to them."""
    after.checks[mover] = before.checks[mover] + after.in_check
    after.checks[1 - mover] = before.checks[1 - mover]
    is_surplus = after.in_check and after.checks[mover] > COUNTED_CHECKS
    answers_surplus = before.in_check and before.checks[1 - mover] > COUNTED_CHECKS
    after.clock = before.clock + (not (is_surplus or answers_surplus))


@compiled
def _add_ply(history: History, move: int, piece: int, taken: int) -> Ply:
    before = now(history)
    history.ply += 1
    after = now(history)
    after.move = move
    after.piece = piece
    after.taken = taken
    after.key = before.key ^ _TURN_KEY
    after.has_sums[0] = after.has_sums[1] = 0
    for part in range(PARTS):
        after.part_keys[part] = before.part_keys[part]
    return after


@compiled
def push(history: History, move: int) -> bool:
    """Play a generated move, unless it leaves the mover in check."""
    board = history.board
    mover = history.board.side
    taken = make(board, move)
    if in_check(board, mover):
        unmake(board, move, taken)
        return False
    before = now(history)
    target = target_of(move)
    after = _add_ply(history, move, board.points[target], taken)
    _toggle(after, after.piece, origin_of(move))
    _toggle(after, after.piece, target)
    after.in_check = in_check(board, board.side)
    victim = board.pieces[taken]
    if victim:
        _toggle(after, victim, target)
        after.reversible = after.clock = after.checks[0] = after.checks[1] = 0
        history.material[board.side] -= _UNITS[victim]
    else:
        after.reversible = before.reversible + 1
        _advance_clock(before, after, mover)
    return True


@compiled
def push_pass(history: History) -> None:
    before = now(history)
    after = _add_ply(history, 0, 0, NO_SLOT)
    history.board.side ^= 1
    after.reversible, after.in_check = 0, False
    _advance_clock(before, after, 0)


@compiled
def pop(history: History) -> None:
    board = history.board
    last = now(history)
    if last.move:
        history.material[board.side] += _UNITS[board.pieces[last.taken]]
        unmake(board, last.move, last.taken)
    else:
        board.side ^= 1
    history.ply -= 1
