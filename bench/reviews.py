"""How long reviews take: for a class that asks at once, and for the longest game."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

from bench.measuring import casual_game, random_game, report
from tools.client import Visitor
from tools.server import Server
from webapp.games.xiangqi.geometry import move_name
from webapp.jobs.reviews import LONGEST_REVIEW

PUPILS, PLIES = 30, 60


def _review(port: int, moves: list[int]) -> tuple[float, float]:
    """The wait, and the work that each move was given, in seconds."""
    pupil = Visitor(port)
    began = time.perf_counter()
    pupil.get("/")
    text = f"position startpos moves {' '.join(map(move_name, moves))}"
    reply = pupil.post("/api/review", {"text": text})
    assert "error" not in reply.json, reply.text
    return time.perf_counter() - began, reply.json["seconds"]


def main() -> None:
    games = [casual_game(PLIES, seed).moves for seed in range(PUPILS)]
    long_games = (random_game(seed, LONGEST_REVIEW).moves for seed in count())
    longest = next(moves for moves in long_games if len(moves) == LONGEST_REVIEW)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), rate_limits=True) as server:
        with ThreadPoolExecutor(PUPILS) as threads:
            waits, work = zip(*threads.map(partial(_review, server.port), games), strict=True)
        report(
            f"{PUPILS} pupils ask at once for reviews of {PLIES} plies",
            f"first {min(waits):.0f} s, median {statistics.median(waits):.0f} s",
            f"last {max(waits):.0f} s",
            f"at least {min(work)} s a move",
        )
        report(f"A review of {len(longest)} plies", f"{_review(server.port, longest)[0]:.0f} s")
