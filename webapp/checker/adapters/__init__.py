"""What differs between games, for the checker: one adapter each."""

from webapp.checker.adapters.base import Adapter
from webapp.checker.adapters.capture import CaptureAdapter
from webapp.checker.adapters.tictactoe import TicTacToeAdapter
from webapp.checker.adapters.xiangqi import XiangqiAdapter

ADAPTERS: dict[str, Adapter] = {
    "tictactoe": TicTacToeAdapter(),
    "xiangqi": XiangqiAdapter(),
    "capture": CaptureAdapter(),
}
