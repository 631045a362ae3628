"""What the formats share that give pieces and moves by their points."""

from dataclasses import replace

from webapp.formats.written_record import WrittenRecord
from webapp.games.xiangqi.fen import START, Layout, parse_fen
from webapp.games.xiangqi.geometry import move_between, move_name
from webapp.games.xiangqi.pieces import BY_LETTER
from webapp.records.written_tree import WrittenMove
from webapp.text import msg

# DhtmlXQ and XQF list the points of the 32 pieces in this order.
PIECE_ORDER = [BY_LETTER[letter] for letter in "RNBAKABNRCCPPPPPrnbakabnrccppppp"]


def place_pieces(
    record: WrittenRecord, points: list[int | None], offset: int | None = None
) -> None:
    board = [0] * 90
    for piece, point in zip(PIECE_ORDER, points, strict=True):
        if point is not None:
            if board[point]:
                record.refuse(msg("Two pieces stand on one point."), offset)
            board[point] = piece
    record.start = Layout(tuple(board)).fen
    record.side_known = record.start == START


def with_mover(fen: str, side: int) -> str:
    return replace(parse_fen(fen), side=side).fen


def move_by_points(origin: int | None, target: int | None, comment: str = "") -> WrittenMove:
    comments = [comment.strip()] if comment.strip() else []
    if origin is None or target is None:
        return WrittenMove("", problem=msg("A move is off the board."), comments=comments)
    return WrittenMove(move_name(move_between(origin, target)), comments=comments)
