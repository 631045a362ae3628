"""Timing, and the inputs that several benchmarks share."""

import statistics
import time
from collections.abc import Callable
from random import Random

from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.game import Game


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
    random, game = Random(seed), Game(OPENING)
    while len(game.moves) < plies and (moves := sorted(game.board.legal_moves())):
        game.push(random.choice(moves))
    return game


def random_fens(count: int) -> list[str]:
    return [random_game(seed, seed % 100).fen for seed in range(count)]
