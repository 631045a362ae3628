"""The job of choosing the computer's move."""

import time
from random import Random

from webapp.games.protocol import Setup
from webapp.games.registry import GAMES


def think(game: str, setup: Setup, moves: list[str], level: int, seconds: float) -> str:
    deadline = time.monotonic() + seconds
    play = GAMES[game].begin(setup)
    for move in moves:
        play.push(move)
    return play.choose(level, lambda: time.monotonic() >= deadline, Random())
