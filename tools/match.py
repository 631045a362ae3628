"""python -m tools.match LOG: two UCI engines play, and Qipan's rules referee.

Each game is added to LOG, so a match that was stopped goes on from there.
"""

import json
import math
import os
import shlex
import shutil
import statistics
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from typing import NamedTuple

import click

from webapp.engines.limits import Limit
from webapp.engines.resources import prepare_now
from webapp.engines.xiangqi.uci.client import UciClient
from webapp.engines.xiangqi.uci.command import EngineCommand
from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import move_name, named_move
from webapp.games.xiangqi.pieces import SIDES

OURS = shlex.join([sys.executable, "-m", "webapp", "uci"])
# Debian puts it where root's PATH does not look.
STOCKFISH = shutil.which(
    "fairy-stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"])
)
_OPENING_PLIES, _CHOICES, _MOST_LOSS = 8, 5, 60


class Played(NamedTuple):
    number: int
    points: float  # For the first engine.
    reason: str
    moves: str


def _opening(chooser: UciClient, seed: int) -> list[str]:
    """Each move is drawn from those that the second engine thinks nearly as good as its best."""
    game, random = Game(OPENING), Random(seed)
    chooser.new_game()
    for _ in range(_OPENING_PLIES):
        lines = chooser.search(game, Limit(depth=5), _CHOICES).lines
        floor = (lines[0].score or 0) - _MOST_LOSS
        choices = [moves[0] for moves, score in lines if (score or 0) >= floor]
        game.push(named_move(random.choice(choices)))
    return [move_name(move) for move in game.moves]


def _play(engines: tuple[UciClient, UciClient], number: int, seed: int, limit: Limit) -> Played:
    """Each opening is played twice, with the colours changed."""
    game, our_side = Game(OPENING), number % 2
    for move in _opening(engines[1], seed + number // 2):
        game.push(named_move(move))
    for engine in engines:
        engine.new_game()
    while not (outcome := game.outcome()).over:
        game.push(named_move(engines[game.board.side != our_side].search(game, limit).best))
    points = float(outcome.winner == SIDES[our_side]) if outcome.winner else 0.5
    return Played(number, points, outcome.reason or "", " ".join(map(move_name, game.moves)))


def summary(games: list[Played]) -> str:
    """The two games of an opening are not independent, so the margin comes from the pairs."""
    pairs = Counter[int]()
    for game in games:
        pairs[game.number // 2] += round(2 * game.points)
    shares = [half_points / 4 for half_points in pairs.values()]
    margin = 1.96 * statistics.pstdev(shares) / math.sqrt(max(len(shares) - 1, 1))
    lines = [f"{statistics.mean(shares):.1%} ± {margin:.1%} (95%) in {len(games)} games"]
    for name, points in (("won", 1), ("drawn", 0.5), ("lost", 0)):
        reasons = Counter(game.reason for game in games if game.points == points)
        lines.append(f"{reasons.total()} {name}: {dict(reasons.most_common())}")
    return "\n".join(lines)


@click.command(help=__doc__)
@click.option("--first", default=OURS, help="A command. Default: qipan uci.")
@click.option("--second", default=STOCKFISH, required=True, help="Default: fairy-stockfish.")
@click.option("--pairs", default=100, show_default=True, help="Openings, each played twice.")
@click.option("--seconds", default=0.1, show_default=True, help="For each move.")
@click.option("--seed", default=0, show_default=True)
@click.option("--tables", default=2, show_default=True, help="Games at a time: one for each core.")
@click.argument("log", type=click.Path(dir_okay=False, path_type=Path))
def main(
    first: str, second: str, pairs: int, seconds: float, seed: int, tables: int, log: Path
) -> None:
    def logged() -> list[Played]:
        games = [Played(*json.loads(line)) for line in log.read_text().splitlines()]
        return [game for game in games if game.number < 2 * pairs]

    def play_some(_: int) -> None:
        with (
            closing(UciClient(EngineCommand(first))) as ours,
            closing(UciClient(EngineCommand(second))) as theirs,
        ):
            for number in numbers:
                played = _play((ours, theirs), number, seed, Limit(seconds))
                with log.open("a") as file:
                    file.write(json.dumps(played) + "\n")

    prepare_now(None)
    log.touch()
    numbers = iter(sorted(set(range(2 * pairs)) - {game.number for game in logged()}))
    with ThreadPoolExecutor(tables) as pool:
        list(pool.map(play_some, range(tables)))
    click.echo(summary(logged()))


if __name__ == "__main__":
    main()
