"""Tic-tac-toe on any square board, with any run length."""

from webapp.games.tictactoe.judge import TicTacToe
from webapp.games.tictactoe.validity import valid_tic_tac_toe

__all__ = ["TicTacToe", "valid_tic_tac_toe"]
