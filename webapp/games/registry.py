"""The games that Qipan knows."""

from webapp.games.protocol import Rules
from webapp.games.tictactoe.play import TicTacToeRules
from webapp.games.xiangqi.play import XiangqiRules
from webapp.text import msg

GAMES: dict[str, Rules] = {"tictactoe": TicTacToeRules(), "xiangqi": XiangqiRules()}
# All that can be checked. The puzzle is not played.
GAME_NAMES = {
    "tictactoe": msg("Tic-tac-toe"),
    "xiangqi": msg("Xiangqi"),
    "capture": msg("Capture puzzle"),
}
