"""The job of choosing the computer's move. Apart, so that a worker imports no server."""

import time
from random import Random

from webapp.engines.players import PLAYERS
from webapp.games.protocol import Setup


def think(game: str, setup: Setup, moves: list[str], level: int, seconds: float) -> str:
    deadline = time.monotonic() + seconds
    return PLAYERS[game](setup, moves, level, lambda: time.monotonic() >= deadline, Random())
