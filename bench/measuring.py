"""Timing, and the inputs that several benchmarks share."""

import time
from collections.abc import Callable
from random import Random

from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.game import Game


def best_of(runs: int, work: Callable[[], object]) -> float:
    """Seconds for the fastest run, which is the one least disturbed."""
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times)


def report(what: str, *figures: str) -> None:
    print(f"{what}: {'; '.join(figures)}", flush=True)


def random_game(seed: int, plies: int) -> Game:
    random, game = Random(seed), Game(OPENING)
    while len(game.moves) < plies and (moves := sorted(game.board.legal_moves())):
        game.push(random.choice(moves))
    return game


def random_fens(count: int) -> list[str]:
    return [random_game(seed, seed % 100).fen for seed in range(count)]
