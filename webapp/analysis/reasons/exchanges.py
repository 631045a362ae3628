"""Counts the material that a line of xiangqi wins, and keeps."""

from collections import Counter
from typing import NamedTuple

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import origin_of, target_of
from webapp.games.xiangqi.pieces import ADVISOR, CANNON, CHARIOT, ELEPHANT, GENERAL, HORSE, PAWN

# In pawns. They are round, so that no fair trade is called a loss.
_WORTH = {0: 0, PAWN: 1, ADVISOR: 2, ELEPHANT: 2, HORSE: 4, CANNON: 4, CHARIOT: 9, GENERAL: 100}
_LONGEST_SHOWN = 13  # Plies.
_LONGEST_EXCHANGE = 6
_MAIN_SHARE = 0.6  # Of all that a line wins. The rest need not be shown.
_LARGE_TRADE = 8  # In one so large, as a chariot for two cannons, a pawn is no gain.
_LEAST_PART = 0.5  # Of a gain, that must be left at the end of the line.


def worth(piece: int) -> int:
    return _WORTH[piece & 7]


def captures(board: Board) -> list[int]:
    """The legal ones, the best bargain first."""
    points = board.points
    moves = (move for move in board.legal_moves() if points[target_of(move)])
    return sorted(
        moves, key=lambda m: (-worth(points[target_of(m)]), worth(points[origin_of(m)]), m)
    )


def loose_material(board: Board, depth: int = _LONGEST_EXCHANGE, enough: int = 1000) -> int:
    """What the mover wins by captures alone. It stops looking once it has enough."""
    best = 0
    for move in captures(board) if depth else ():
        if best >= enough or (gain := worth(board.points[target_of(move)])) <= best:
            break
        taken = board.make(move)
        best = max(best, gain - loose_material(board, depth - 1, gain - best))
        board.unmake(move, taken)
    return best


def exchange_on(board: Board, point: int) -> int:
    """What the mover wins by the captures on one point."""
    moves = [move for move in captures(board) if target_of(move) == point]
    if not moves:
        return 0
    taken = board.make(moves[0])
    gain = worth(taken) - exchange_on(board, point)
    board.unmake(moves[0], taken)
    return max(gain, 0)


class PlayedMove(NamedTuple):
    board: Board  # Before the move.
    move: int
    taken: int

    @property
    def piece(self) -> int:
        return self.board.points[origin_of(self.move)]

    @property
    def after(self) -> Board:
        (board := self.board.copy()).make(self.move)
        return board

    @property
    def is_quiet(self) -> bool:
        """It neither takes, nor gives or answers check."""
        side = self.board.side
        return not (self.taken or self.board.in_check(side) or self.after.in_check(1 - side))


def steps_of(board: Board, moves: list[int]) -> list[PlayedMove]:
    board = board.copy()
    steps = []
    for move in moves:
        steps.append(PlayedMove(board.copy(), move, board.make(move)))
    return steps


def balance(steps: list[PlayedMove], side: int) -> int:
    return sum(worth(step.taken) * (1 if step.board.side == side else -1) for step in steps)


def settled_balance(steps: list[PlayedMove], side: int) -> int:
    """With the captures that are left at the end."""
    end = steps[-1].after
    return balance(steps, side) + loose_material(end) * (1 if end.side == side else -1)


def net_captures(steps: list[PlayedMove], side: int) -> tuple[list[int], list[int]]:
    """What a side takes and what it gives, the most valuable first, without the even trades."""
    taken = sorted((step.taken for step in steps if step.taken), key=worth, reverse=True)
    won, lost = ([p for p in taken if (p >> 3 == side) == is_own] for is_own in (False, True))
    for same in (lambda piece: piece & 7, worth):
        traded = Counter(map(same, won)) & Counter(map(same, lost))
        for pieces in (won, lost):
            for key in traded.elements():
                pieces.remove(next(piece for piece in pieces if same(piece) == key))
    return won, lost


def gaining_part(steps: list[PlayedMove], side: int) -> list[PlayedMove]:
    """The first steps, up to where a side has won material that the rest does not give back."""
    pauses = [n for n, step in enumerate(steps) if n and step.board.side == side and step.is_quiet]
    kept = {n: settled_balance(steps[:n], side) for n in {*pauses, len(steps)}}
    gains, partly_kept = {}, {}
    for n, step in enumerate(steps[:_LONGEST_SHOWN], 1):
        if not step.taken or (gain := balance(steps[:n], side)) <= 0:
            continue
        if gain == 1 and sum(map(worth, net_captures(steps[:n], side)[1])) >= _LARGE_TRADE:
            continue
        is_answered = step.board.side == side and n < len(steps) and steps[n].taken
        least = min(each for at, each in kept.items() if at >= n)
        if is_answered or 2 * settled_balance(steps[:n], side) <= gain:
            continue
        if least >= max(gain - 1, 1):
            gains[n] = gain
        elif least >= _LEAST_PART * gain:
            partly_kept[n] = gain
    # A chariot is still won, though a cannon goes for it later than can be shown.
    gains = gains or partly_kept
    enough = _MAIN_SHARE * max(gains.values(), default=0)
    return steps[: next((n for n, gain in gains.items() if gain >= enough), 0)]
