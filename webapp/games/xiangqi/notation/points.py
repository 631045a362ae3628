"""The name of a point, or of the piece on it, in a sentence."""

from functools import cache

from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.geometry import NAMES, RANK_OF, file_number, own_rank
from webapp.games.xiangqi.pieces import BLACK, GENERAL, RED, piece_name, side_name
from webapp.text import ANY_NOTATION, Message, Notated, msg

RED_DIGITS = "一二三四五六七八九"


@cache
def point_name(point: int) -> Notated:
    """Chinese and WXF notation number only files, so count from the nearer side's edge."""
    side = RED if RANK_OF[point] < 5 else BLACK
    number = file_number(side, point)

    def with_file(file: object) -> Message:
        rank = own_rank(side, point) + 1
        return msg("{side}'s file {file}, rank {rank}", side=side_name(side), file=file, rank=rank)

    chinese = with_file(RED_DIGITS[number - 1] if side == RED else number)
    return Notated(NAMES[point], {"wxf": with_file(number), "zh-Hans": chinese, "zh-Hant": chinese})


def piece_at(board: Board, point: int) -> Notated:
    """Chinese and WXF notation know a piece by its file, as its own side counts."""
    piece = piece_name(board.points[point])
    side = board.points[point] >> 3
    if board.points[point] & 7 == GENERAL:
        return Notated(NAMES[point], {ANY_NOTATION: msg("the {piece}", piece=piece)})
    number = file_number(side, point)
    by_point = msg("the {piece} on {cell}", piece=piece, cell=NAMES[point])
    wxf, chinese = (
        msg("the {piece} on file {file}", piece=piece, file=file)
        for file in (number, RED_DIGITS[number - 1] if side == RED else number)
    )
    names = {ANY_NOTATION: by_point, "wxf": wxf, "zh-Hans": chinese, "zh-Hant": chinese}
    return Notated(NAMES[point], names)
