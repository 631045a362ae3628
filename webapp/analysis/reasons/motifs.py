"""How a piece of xiangqi comes to be lost: by a fork, a pin, a trap or a threat of mate."""

from collections.abc import Iterator
from typing import NamedTuple

from webapp.analysis.reasons.exchanges import PlayedMove, captures, exchange_on, worth
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import FILE_OF, between, move_between, origin_of, target_of
from webapp.games.xiangqi.notation.points import piece_at
from webapp.games.xiangqi.pieces import CANNON, CHARIOT, GENERAL, HORSE
from webapp.games.xiangqi.tactics import winning_moves
from webapp.text import Message, msg

_PLIES_HELD = 4


class Motif(NamedTuple):
    theme: str
    does: Message
    points: list[int]


def _passed(board: Board) -> Board:
    (board := board.copy()).pass_turn()
    return board


def _targets(board: Board, point: int) -> list[int]:
    """What the piece that has just moved to a point checks, or could take with profit."""
    again = _passed(board)
    piece = board.points[point]
    targets = []
    for move in again.moves_from((point,)):
        victim = again.points[target := target_of(move)]
        if victim & 7 == GENERAL:
            targets.append(target)
        elif victim and not again.in_check_after(move, again.side):
            (taken := again.copy()).make(move)
            takes_back = taken.attackers(target, taken.side)
            if worth(victim) > worth(piece) or not takes_back:
                targets.append(target)
    return sorted(targets, key=lambda at: -worth(board.points[at]))


def _escapes(board: Board, point: int) -> Iterator[Board]:
    """The position after each legal move of a piece on which it is not simply lost."""
    for move in board.moves_from((point,)):
        if not board.in_check_after(move, board.side):
            gain = worth((after := board.copy()).make(move))
            if exchange_on(after, target_of(move)) <= gain:
                yield after


def _shielded(board: Board, point: int) -> int | None:
    """A better piece that would be lost if the one on this point were not there."""
    points = board.points[:]
    general = board.generals[board.side]
    points[point] = 0
    without = Board(points, 1 - board.side)
    if without.in_check(board.side):
        return general
    behind = {*captures(without)} - {*captures(_passed(board))}
    better = (at for at in map(target_of, behind) if worth(points[at]) > worth(board.points[point]))
    return next((at for at in sorted(better) if exchange_on(without, at)), None)


def motif_of(threat: PlayedMove, defence: PlayedMove, capture: PlayedMove) -> Motif | None:
    """Of three moves in a row, the last of which takes the piece."""
    board = defence.board
    attacker = target_of(threat.move)
    point = target_of(capture.move)
    stood = origin_of(defence.move) if target_of(defence.move) == point else point
    victim = piece_at(board, stood)
    is_check = board.in_check(board.side)
    targets = _targets(board, attacker)
    if len(targets) > 1 and point in targets and origin_of(capture.move) == attacker:
        other = next(at for at in targets if at != point)
        names = {"first": piece_at(board, other), "second": victim}
        return Motif("fork", msg("forks {first} and {second}", **names), [other, point])
    if is_check:
        if stood != point:
            return Motif(
                "check", msg("gives check, so that {piece} must meet it", piece=victim), [stood]
            )
        is_new = capture.move not in threat.board.moves_from(
            threat.board.occupied[threat.board.side]
        )
        if is_new and _passed(board).attackers(point, threat.board.side):
            does = msg("gives check while it attacks {piece}", piece=victim)
            return Motif("double_attack", does, [board.generals[board.side], point])
        return None
    if board.points[stood] & 7 in (HORSE, CANNON, CHARIOT) and exchange_on(_passed(board), stood):
        escapes = [*_escapes(board, stood)]
        shielded = _shielded(board, stood)
        if shielded is not None and all(exchange_on(after, shielded) for after in escapes):
            names = {"piece": victim, "other": piece_at(board, shielded)}
            does = msg("attacks {piece} while it is pinned to {other}", **names)
            return Motif("pin", does, [stood, shielded])
        if not escapes:
            return Motif("trapped", msg("traps {piece}", piece=victim), [stood])
    if winning_moves(_passed(board)) and not winning_moves(threat.board):
        return Motif("mate_threat", msg("threatens mate"), [board.generals[board.side], stood])
    others = [at for at in map(target_of, captures(_passed(board))) if at != point]
    is_saved = origin_of(defence.move) in others and exchange_on(
        _passed(board), origin_of(defence.move)
    )
    if is_saved and stood == point and exchange_on(_passed(board), point):
        other = origin_of(defence.move)
        names = {"first": piece_at(board, other), "second": victim}
        does = msg("leaves both {first} and {second} under attack", **names)
        return Motif("double_attack", does, [other, point])
    return None


def pinned_defender(capture: PlayedMove) -> int | None:
    """One that could take back, but for its own general's safety. None if any other can."""
    board = capture.after
    point = target_of(capture.move)
    defenders = board.attackers(point, board.side)
    if any(board.is_legal(move_between(at, point)) for at in defenders):
        return None
    is_pinned = not board.in_check(board.side)
    return next((at for at in defenders if is_pinned and board.points[at] & 7 != GENERAL), None)


def hollow_cannon(steps: list[PlayedMove]) -> int:
    """The plies until the mover's cannon faces the other general, and stays. 0 if it does not."""
    side = steps[0].board.side

    def is_hollow(board: Board) -> bool:
        general = board.generals[1 - side]
        return FILE_OF[general] == 4 and any(
            board.points[at] & 7 == CANNON
            and FILE_OF[at] == 4
            and between(at, general)
            and not any(board.points[point] for point in between(at, general))
            for at in board.occupied[side]
        )

    held = [is_hollow(step.board) for step in steps]
    starts = (n for n in (1, 3) if held[n : n + _PLIES_HELD] == [True] * _PLIES_HELD)
    return 0 if held[0] else next(starts, 0)
