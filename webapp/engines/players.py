"""The computer's move in each game."""

from collections.abc import Callable
from random import Random

from webapp.engines.proof import ShouldStop
from webapp.engines.tictactoe import computer as tictactoe
from webapp.engines.xiangqi import computer as xiangqi
from webapp.games.protocol import Setup
from webapp.games.tictactoe.play import TicTacToeRules
from webapp.games.xiangqi.geometry import move_name
from webapp.games.xiangqi.play import game_after

Player = Callable[[Setup, list[str], int, ShouldStop, Random], str]


def _tictactoe(setup: Setup, moves: list[str], level: int, stop: ShouldStop, random: Random) -> str:
    play = TicTacToeRules().begin(setup)
    for move in moves:
        play.push(move)
    return tictactoe.choose(play.grid, level, stop, random)


def _xiangqi(setup: Setup, moves: list[str], level: int, stop: ShouldStop, random: Random) -> str:
    return move_name(xiangqi.choose(game_after(setup, moves), level, stop, random))


PLAYERS: dict[str, Player] = {"tictactoe": _tictactoe, "xiangqi": _xiangqi}
