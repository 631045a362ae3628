"""Rated problems: the wait for the next one, a class at work, and how soon a rating settles."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from bench.measuring import report, timed
from tools.client import Visitor
from tools.server import Server
from webapp.problems.catalogue import GAME_NAMES, problems, problems_of
from webapp.problems.ratings import PROBLEM_DEVIATION, Rating, after_try
from webapp.problems.tries import choose

PUPILS = 30
ROUNDS = 5
TRIES = 20
SOLVERS = 100
_THINKING = 4  # Seconds, over which the pupils' moves are spread.


def _next(pupil: Visitor, game: str) -> str:
    return str(pupil.post("/practice/rated/next", {"game": game}).json["key"])


def _work(port: int, game: str, spread: float, seed: int) -> list[tuple[str, float]]:
    """A pupil misses every other problem."""
    pupil = Visitor(port)
    random = Random(seed)
    waits = []
    pupil.get("/")
    for turn in range(ROUNDS):
        waits.append(("next", timed(partial(_next, pupil, game))))
        problem = problems()[key := _next(pupil, game)]
        others = sorted({*problem.play([]).judge().legal_moves} - {*problem.steps[0]})
        line = [random.choice(others)] if (seed + turn) % 2 else problem.line
        for ply in range(1, len(line) + 1, 2):
            time.sleep(spread * random.random())
            began = time.perf_counter()
            reply = pupil.post("/practice/rated/attempt", {"key": key, "moves": line[:ply]})
            waits.append((reply.json["verdict"], time.perf_counter() - began))
    return waits


def _level_reached(game: str, strength: int, seed: int) -> int:
    """The rating of the last problem that a solver of that strength is set."""
    random = Random(seed)
    own = Rating()
    left = {key: each.rating for key, each in problems_of(game).items()}
    for _ in range(TRIES):
        hardness = left.pop(choose(left, own.rating, random) or "")
        is_solved = random.random() < 1 / (1 + 10 ** ((hardness - strength) / 400))
        own, _ = after_try(own, Rating(hardness, PROBLEM_DEVIATION), is_solved=is_solved)
    return hardness


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), rate_limits=True) as server:
        for game in GAME_NAMES:
            with ThreadPoolExecutor(PUPILS) as threads:
                list(threads.map(partial(_work, server.port, game, 0), range(100, 104)))  # Warm up.
                worked = threads.map(partial(_work, server.port, game, _THINKING), range(PUPILS))
                waits = [each for own in worked for each in own]
            for kind in ("next", "right", "wrong"):
                own = [seconds for name, seconds in waits if name == kind]
                figures = f"median {statistics.median(own):.3f} s", f"worst {max(own):.3f} s"
                report(f"{PUPILS} pupils, {game}, {kind}", *figures)
    for game in GAME_NAMES:
        for strength in (600, 1500):
            reached = [_level_reached(game, strength, seed) for seed in range(SOLVERS)]
            spread = f"{statistics.mean(reached):.0f} ± {statistics.stdev(reached):.0f}"
            report(f"Problem {TRIES} of {game} for a solver of {strength}", spread)
