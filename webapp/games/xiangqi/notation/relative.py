"""What Chinese and WXF notation share: a piece, which one, a direction and a number."""

from collections import Counter
from typing import NamedTuple

from webapp.games.faults import IllegalMove
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.explain import HOW_IT_MOVES
from webapp.games.xiangqi.geometry import (
    FILE_OF,
    NOWHERE,
    file_number,
    move_between,
    origin_of,
    own_rank,
    shifted,
    target_of,
)
from webapp.games.xiangqi.pieces import ADVISOR, ELEPHANT, HORSE, PAWN, RED, piece_name, piece_of
from webapp.text import msg

FRONT, MIDDLE, REAR = -1, -2, -3  # Any other place counts pawns from 1.
FORWARD = 1
SIDEWAYS = 0
BACK = -1
# For pieces that move aslant: the ranks covered for each number of files.
_SLANTS = {ADVISOR: {1: 1}, ELEPHANT: {2: 2}, HORSE: {1: 2, 2: 1}}


def _fellows(board: Board, piece: int) -> list[int]:
    """Like pieces: the mover's right-hand file first, and front to back."""
    side, points = board.side, board.points
    found = [point for point in board.occupied[side] if points[point] == piece]
    return sorted(found, key=lambda point: (file_number(side, point), -own_rank(side, point)))


def _stacked(points: list[int]) -> list[int]:
    files = Counter(FILE_OF[point] for point in points)
    return [point for point in points if files[FILE_OF[point]] > 1]


class Relative(NamedTuple):
    kind: int | None  # None where only a place and a file are written.
    file: int | None
    place: int | None
    direction: int
    number: int

    def candidates(self, board: Board, first_rank: int) -> list[int]:
        """The moves that this could mean, legal or not."""
        points = board.points
        origins = self._origins(board)
        if not origins:
            name = piece_name(piece_of(board.side, self.kind or PAWN))
            if self.place is None:
                raise IllegalMove(msg("There is no {piece} on file {n}.", piece=name, n=self.file))
            raise IllegalMove(msg("No {piece} stands in that place on a shared file.", piece=name))
        targets = [(origin, self._target(points[origin], origin)) for origin in origins]
        if moves := [
            move_between(origin, target) for origin, target in targets if target != NOWHERE
        ]:
            return moves
        kind = board.points[origins[0]] & 7
        raise IllegalMove(HOW_IT_MOVES[kind] if kind in _SLANTS else msg("It leaves the board."))

    def _origins(self, board: Board) -> list[int]:
        if self.kind is None:
            kinds = (self._replace(kind=kind)._origins(board) for kind in range(PAWN, 1, -1))
            return next(filter(None, kinds), [])
        side = board.side
        piece = piece_of(board.side, self.kind)
        fellows = [p for p in _fellows(board, piece) if self.file in (None, file_number(side, p))]
        if self.place is None:
            return fellows
        stacked = _stacked(fellows)
        if self.place > 0:
            return stacked[self.place - 1 : self.place]
        origins = []
        for file in {FILE_OF[point] for point in stacked}:
            stack = [point for point in stacked if FILE_OF[point] == file]
            if self.place != MIDDLE:
                origins.append(stack[0 if self.place == FRONT else -1])
            elif len(stack) % 2:
                origins.append(stack[len(stack) // 2])
        return origins

    def _target(self, piece: int, origin: int) -> int:
        forward = 1 if piece >> 3 == RED else -1
        files = (file_number(piece >> 3, origin) - self.number) * forward
        if slants := _SLANTS.get(piece & 7):
            ranks = slants.get(abs(files), 0) * self.direction
            return shifted(origin, ranks * forward, files) if ranks else NOWHERE
        if self.direction == SIDEWAYS:
            return shifted(origin, 0, files)
        return shifted(origin, self.number * self.direction * forward, 0)

    def usual_moves(self, side: int, first_rank: int) -> list[tuple[int, int]]:
        """Where it names a piece and its file: that piece, with its move from each point there."""
        if not (self.kind and self.file) or self.place:
            return []
        piece = piece_of(side, self.kind)
        first = 9 - self.file if side == RED else self.file - 1
        targets = ((origin, self._target(piece, origin)) for origin in range(first, 90, 9))
        return [(piece, move_between(origin, to)) for origin, to in targets if to != NOWHERE]


def describe(board: Board, move: int) -> Relative:
    """Put a move in relative terms. `file` is given with `place` only where it is needed."""
    origin = origin_of(move)
    target = target_of(move)
    side = board.side
    kind = board.points[origin] & 7
    advance = own_rank(side, target) - own_rank(side, origin)
    direction = (advance > 0) - (advance < 0)
    number = abs(advance) if advance and kind not in _SLANTS else file_number(side, target)
    file = file_number(side, origin)
    stacked = _stacked(_fellows(board, board.points[origin]))
    if origin not in stacked or kind in (ADVISOR, ELEPHANT):
        return Relative(kind, file, None, direction, number)
    stack = [point for point in stacked if FILE_OF[point] == FILE_OF[origin]]
    index = stack.index(origin)
    if len(stacked) == 2:
        return Relative(kind, None, (FRONT, REAR)[index], direction, number)
    return Relative(kind, file, index + 1, direction, number)


def place_among_pawns(board: Board, origin: int) -> int:
    """A stacked pawn's place as Chinese notation names it, with no file."""
    stacked = _stacked(_fellows(board, board.points[origin]))
    index = stacked.index(origin)
    return (FRONT, MIDDLE, REAR)[index] if len(stacked) == 3 else index + 1
