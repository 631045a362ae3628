"""The computer in each game."""

from collections.abc import Callable
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.tictactoe import computer as tictactoe
from webapp.engines.xiangqi import computer as xiangqi
from webapp.games.protocol import Setup
from webapp.games.tictactoe.play import grid_after
from webapp.games.xiangqi.play import game_after

Position = TypeVar("Position")


class Player(NamedTuple, Generic[Position]):
    position_after: Callable[[Setup, list[str]], Position]
    choose: Callable[[Position, int, Limit, Resources, Random], str]
    accepts_draw: Callable[[Position, bool, Limit, Resources], bool]


PLAYERS: dict[str, Player[Any]] = {
    "tictactoe": Player(grid_after, tictactoe.choose, tictactoe.accepts_draw),
    "xiangqi": Player(game_after, xiangqi.choose, xiangqi.accepts_draw),
}
