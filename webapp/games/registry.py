"""The games that Qipan knows."""

from webapp.games.protocol import Rules, Setup
from webapp.games.tictactoe.play import TicTacToeRules
from webapp.games.xiangqi.play import XiangqiRules
from webapp.text import Message, msg

GAMES: dict[str, Rules] = {"tictactoe": TicTacToeRules(), "xiangqi": XiangqiRules()}
# All that can be checked. The puzzle is not played.
GAME_NAMES = {
    "tictactoe": msg("Tic-tac-toe"),
    "xiangqi": msg("Xiangqi"),
    "capture": msg("Capture puzzle"),
}


def game_name(game: str, k: int | None) -> Message:
    return msg("Five in a row") if k == 5 else GAME_NAMES[game]


def side_names(game: str, setup: Setup, first: str | None) -> list[Message]:
    """Both, beginning with that of `first`."""
    rules = GAMES[game]
    return [rules.side_name(side, setup) for side in sorted(rules.sides, key=lambda s: s != first)]
