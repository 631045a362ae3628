"""A large PGN through `qipan check`. QIPAN_BASELINE names another checkout to take turns with."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil

from bench.measuring import in_turns, random_game, report
from webapp.checker import check
from webapp.formats.pgn import write_game
from webapp.games.registry import GAMES
from webapp.games.xiangqi.fen import START
from webapp.games.xiangqi.geometry import move_name
from webapp.records.record import Record

DISTINCT_GAMES, PLIES = 1000, 80
_HERE = Path(__file__).parents[1]


def _games(notation: str) -> str:
    games = (random_game(seed, PLIES) for seed in range(DISTINCT_GAMES))
    records = (Record.of_moves(GAMES["xiangqi"], START, map(move_name, g.moves)) for g in games)
    return "\n".join(write_game(record, notation) for record in records) + "\n"


def _check(checkout: Path, file: Path) -> int:
    """Return the most memory seen, in MB. The system's own peak would include this process's."""
    command = [sys.executable, "-m", "webapp", "check", str(file)]
    peak = 0
    with psutil.Popen(command, cwd=checkout, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            time.sleep(0.02)
            peak = max(peak, process.memory_info().rss)
    if process.returncode not in (0, 1):
        raise RuntimeError(f"{checkout} could not read {file.name}.")
    return peak >> 20


def main() -> None:
    checkouts = [_HERE, *map(Path, filter(None, [os.environ.get("QIPAN_BASELINE")]))]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "games.pgn"
        for notation in ("iccs", "zh-Hans"):
            file.write_text((games := _games(notation)) * 3)
            times = in_turns(3, *(partial(_check, checkout, file) for checkout in checkouts))
            rates = (f"{3 * DISTINCT_GAMES / seconds:.0f} games a second" for seconds in times)
            report(f"{3 * DISTINCT_GAMES:,} games in {notation}", *rates)
        for copies in (5, 50):
            with file.open("w") as written:
                written.writelines([games] * copies)
            began = time.perf_counter()
            peak = _check(_HERE, file)
            seconds = time.perf_counter() - began
            report(f"{copies * DISTINCT_GAMES:,} games", f"{seconds:.0f} s", f"{peak} MB")
    brackets = "(1. b2e2 " * 55_000
    prose = "Move 1 (or 2) was a blunder, I think. " * 13_000
    times = in_turns(5, partial(check, brackets), partial(check, prose))
    report("Half a megabyte of open brackets, and of prose", *(f"{t:.2f} s" for t in times))
