"""The games that can be played."""

from webapp.games.protocol import Rules
from webapp.games.tictactoe.play import TicTacToeRules
from webapp.games.xiangqi.play import XiangqiRules

GAMES: dict[str, Rules] = {"tictactoe": TicTacToeRules(), "xiangqi": XiangqiRules()}
