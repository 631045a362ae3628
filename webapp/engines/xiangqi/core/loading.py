"""Fills a search's state from the rules' objects and from the network's file."""

import json
from pathlib import Path
from typing import Any, cast

import numpy as np

from webapp.engines.compiling import constant, new
from webapp.engines.xiangqi.core import board, history
from webapp.engines.xiangqi.core.history import History
from webapp.engines.xiangqi.core.network import Weights
from webapp.engines.xiangqi.core.state import SearchState
from webapp.engines.xiangqi.material import advantage_weights
from webapp.games.xiangqi.board import Board
from webapp.games.xiangqi.game import Game

WEIGHTS = Path(__file__).parents[1] / "weights.npz"
TUNING = WEIGHTS.with_name("tuning.json")


def read_weights(weights: Weights, path: Path) -> None:
    with np.load(path) as saved:
        for name in Weights.__annotations__:
            cast(Any, weights)[name] = saved[name]


def new_search(weights: Path = WEIGHTS) -> SearchState:
    s = new(SearchState)
    read_weights(s.network.weights, weights)
    s.advantage_weights = cast(Any, advantage_weights())
    set_tuning(s, json.loads(TUNING.read_text()))
    return s


def set_tuning(s: SearchState, values: dict[str, int]) -> None:
    for name, value in values.items():
        cast(Any, s.tuning)[name] = value


def set_position(state: History, position: Board, clock: int = 0) -> None:
    board.arrange(state.board, constant(position.points, int), position.side)
    history.begin(state, clock)


def set_game(state: History, game: Game) -> None:
    earlier, moves = game.split_at_last_capture()
    set_position(state, earlier.board, earlier.counted_plies())
    for move in moves:
        history.push(state, move)
