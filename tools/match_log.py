"""The games of a match between two engines, in a file from which it can be resumed."""

import json
import math
import os
import statistics
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

import click


class Played(NamedTuple):
    number: int
    points: float  # For the first engine.
    reason: str
    moves: str


class MatchLog:
    """Its first line holds the settings, and each other line a game."""

    def __init__(self, path: Path, settings: Mapping[str, object], pairs: int) -> None:
        self._path, self._is_stopped = path, False
        header = json.dumps(settings).encode() + b"\n"
        if not path.exists() or not path.stat().st_size:
            path.write_bytes(header)
        if not (kept := path.read_bytes()).startswith(header):
            raise click.ClickException(f"{path} is not the log of a match with these settings.")
        *lines, cut_short = kept.split(b"\n")
        os.truncate(path, len(kept) - len(cut_short))
        logged = (Played(*json.loads(line)) for line in lines[1:])
        self.games = [game for game in logged if game.number < 2 * pairs]
        self._unplayed = iter(sorted(set(range(2 * pairs)) - {game.number for game in self.games}))

    def numbers(self) -> Iterator[int]:
        """Of the games still to play. Each goes to one table only."""
        while not self._is_stopped and (number := next(self._unplayed, None)) is not None:
            yield number

    def add(self, game: Played) -> None:
        self.games.append(game)
        with self._path.open("a") as file:
            file.write(json.dumps(game) + "\n")

    def play(self, at_one_table: Callable[[], None], tables: int) -> None:
        """An error or Ctrl-C ends the match once the games under way are over."""
        with ThreadPoolExecutor(tables) as pool:
            futures = [pool.submit(at_one_table) for _ in range(tables)]
            try:
                wait(futures, return_when=FIRST_EXCEPTION)
            finally:
                self._is_stopped = True
        for future in futures:
            future.result()

    def shares(self) -> list[float]:
        """Of each finished pair. The two games of an opening are not independent."""
        points = {game.number: game.points for game in self.games}
        return [(points[n] + points[n + 1]) / 2 for n in points if n % 2 == 0 and n + 1 in points]

    def summary(self) -> str:
        shares = self.shares()
        margin = 1.96 * statistics.pstdev(shares) / math.sqrt(max(len(shares) - 1, 1))
        lines = [f"{statistics.mean(shares):.1%} ± {margin:.1%} (95%) in {len(self.games)} games"]
        for name, points in (("won", 1), ("drawn", 0.5), ("lost", 0)):
            reasons = Counter(game.reason for game in self.games if game.points == points)
            lines.append(f"{reasons.total()} {name}: {dict(reasons.most_common())}")
        return "\n".join(lines)
