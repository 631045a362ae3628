"""The job of choosing the computer's move. Apart, so that a worker imports no server."""

from random import Random

from webapp.engines.players import PLAYERS
from webapp.games.protocol import Setup
from webapp.workers.current_job import stop_after


def think(game: str, setup: Setup, moves: list[str], level: int, seconds: float) -> str:
    return PLAYERS[game](setup, moves, level, stop_after(seconds), Random())
