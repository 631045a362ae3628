"""Timing, and the inputs that several benchmarks share."""

import statistics
import time
from collections.abc import Callable
from random import Random

from webapp.engines.limits import Limit
from webapp.engines.resources import Resources
from webapp.engines.xiangqi.computer import choose
from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import named_move


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def in_turns(runs: int, *works: Callable[[], object]) -> list[float]:
    """Each work's median seconds. They take turns, so that the machine's drift hits all alike."""
    turns = [[timed(work) for work in works] for _ in range(runs)]
    return [statistics.median(times) for times in zip(*turns, strict=True)]


def report(what: str, *figures: str) -> None:
    print(f"{what}: {'; '.join(figures)}", flush=True)


def random_game(seed: int, plies: int) -> Game:
    random = Random(seed)
    game = Game(OPENING)
    while len(game.moves) < plies and (moves := sorted(game.board.legal_moves())):
        game.push(random.choice(moves))
    return game


def random_fens(count: int) -> list[str]:
    return [random_game(seed, seed % 100).fen for seed in range(count)]


def casual_game(plies: int, seed: int = 0) -> Game:
    """The first game of level 3 against itself that lasts so long."""
    game = Game(OPENING)
    random = Random(seed)
    while len(game.moves) < plies:
        game.push(named_move(choose(game, 3, Limit(), Resources(), random)))
        game = Game(OPENING) if game.outcome().over else game
    return game
