"""The computer's jobs."""

from random import Random

from webapp.engines.limits import Limit
from webapp.engines.players import PLAYERS
from webapp.games.protocol import Setup
from webapp.workers.current_job import resources

_DRAW_SECONDS = 0.2


def think(game: str, setup: Setup, moves: list[str], level: int, seconds: float) -> str:
    player, at_hand = PLAYERS[game], resources()
    position = player.position_after(setup, moves)
    return player.choose(position, level, at_hand.limit(seconds), at_hand, Random())


def accepts_draw(game: str, setup: Setup, moves: list[str], is_to_move: bool) -> bool:
    player = PLAYERS[game]
    position = player.position_after(setup, moves)
    return player.accepts_draw(position, is_to_move, Limit(_DRAW_SECONDS), resources())
