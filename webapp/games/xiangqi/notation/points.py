"""A point's name in a sentence."""

from functools import cache

from webapp.games.xiangqi.geometry import NAMES, RANK_OF, file_number, own_rank
from webapp.games.xiangqi.pieces import BLACK, RED, side_name
from webapp.text import Message, Notated, msg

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
