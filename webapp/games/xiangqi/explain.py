"""Why a move is not allowed, in a player's words."""

from webapp.games.faults import IllegalMove
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import (
    FILE_OF,
    LEAPS,
    NAMES,
    RANK_OF,
    between,
    origin_of,
    target_of,
)
from webapp.games.xiangqi.notation.points import point_name
from webapp.games.xiangqi.pieces import (
    ADVISOR,
    CANNON,
    CHARIOT,
    ELEPHANT,
    GENERAL,
    HORSE,
    PAWN,
    piece_name,
    side_name,
)
from webapp.text import Message, msg

HOW_IT_MOVES = {
    GENERAL: msg("A general moves one point along a line, and stays in its palace."),
    ADVISOR: msg("An advisor moves one point diagonally, and stays in its palace."),
    ELEPHANT: msg("An elephant moves two points diagonally, and never crosses the river."),
    HORSE: msg("A horse moves one point along a line, then one diagonally outwards."),
    CHARIOT: msg("A chariot moves any distance along a rank or file."),
    CANNON: msg("A cannon moves along a rank or file, and takes by jumping exactly one piece."),
    PAWN: msg("A pawn moves one point forward, and sideways too only after crossing the river."),
}


def why_illegal(board: Board, move: int) -> IllegalMove:
    origin = origin_of(move)
    target = target_of(move)
    message, cause = _broken_movement(board, origin, target) or _endangered_general(board, move)
    return IllegalMove(message, [NAMES[origin], NAMES[target]], [NAMES[point] for point in cause])


def _broken_movement(board: Board, origin: int, target: int) -> tuple[Message, list[int]] | None:
    piece = board.points[origin]
    if not piece:
        return msg("There is no piece on {cell}.", cell=point_name(origin)), []
    if piece >> 3 != board.side:
        return msg(
            "It is {side}'s turn, and the piece on {cell} is a {piece}.",
            side=side_name(board.side),
            cell=point_name(origin),
            piece=piece_name(piece),
        ), []
    if piece & 7 in (CHARIOT, CANNON):
        broken = _broken_slide(board, origin, target)
    else:
        broken = _broken_leap(board, origin, target)
    if not broken and target in board.occupied[board.side]:
        return msg("A piece of the same side stands on {cell}.", cell=point_name(target)), []
    return broken


def _broken_slide(board: Board, origin: int, target: int) -> tuple[Message, list[int]] | None:
    kind = board.points[origin] & 7
    if (RANK_OF[origin] == RANK_OF[target]) == (FILE_OF[origin] == FILE_OF[target]):
        return HOW_IT_MOVES[kind], []
    passed = [point for point in between(origin, target) if board.points[point]]
    if kind == CANNON and target in board.occupied[1 - board.side]:
        if not passed:
            return msg("The cannon has no screen to jump over."), []
        if len(passed) > 1:
            return msg("The cannon would jump {n} pieces, not one.", n=len(passed)), passed
    elif passed:
        return msg("The way is blocked at {cells}.", cells=[*map(point_name, passed)]), passed
    return None


def _broken_leap(board: Board, origin: int, target: int) -> tuple[Message, list[int]] | None:
    piece = board.points[origin]
    via = next((via for _, to, via in LEAPS[piece][origin] if to == target), None)
    if via is None:
        return HOW_IT_MOVES[piece & 7], []
    if not board.points[via]:
        return None
    if piece & 7 == HORSE:
        return msg("The horse's leg is blocked at {cell}.", cell=point_name(via)), [via]
    return msg("The elephant's eye is blocked at {cell}.", cell=point_name(via)), [via]


def _endangered_general(board: Board, move: int) -> tuple[Message, list[int]]:
    after = board.copy()
    after.make(move)
    if attackers := after.attackers(after.generals[board.side], after.side):
        return msg(
            "It leaves the general in check from the {piece} on {cell}.",
            piece=piece_name(after.points[attackers[0]]),
            cell=point_name(attackers[0]),
        ), attackers
    return msg("It leaves the two generals facing each other."), list(board.generals)
