"""python -m tools.match LOG: two UCI engines play, and Qipan's rules referee.

Each game is added to LOG, so a match that was stopped goes on from there.
"""

import os
import shlex
import shutil
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from threading import Lock, Semaphore
from typing import NamedTuple

import click

from tools import sprt
from tools.match_log import MatchLog, Played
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
_MOST_PAIRS = 100_000  # Of a sequential test.
_OPENING_PLIES = 8
_CHOICES = 5
_MOST_LOSS = 60
# An adjudicated game ends once both engines have long scored it as won, or as level.
_WON = 1200
_WON_PLIES = 6
_LEVEL = 30
_LEVEL_PLIES = 16
_LEVEL_FROM = 60


class _Cores:
    """Moves wait their turn, so that no more threads search at once than there are cores."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._free = Semaphore(count)
        self._queue = Lock()

    @contextmanager
    def taken(self, threads: int) -> Iterator[None]:
        needed = min(threads, self._count)
        with self._queue:
            for _ in range(needed):
                self._free.acquire()
        try:
            yield
        finally:
            self._free.release(needed)


class _Player(NamedTuple):
    engine: UciClient
    limit: Limit
    threads: int
    times: list[float]  # Of its moves, in seconds.


def _opening(chooser: UciClient, seed: int) -> list[str]:
    """Each move is drawn from those that the second engine thinks nearly as good as its best."""
    game = Game(OPENING)
    random = Random(seed)
    chooser.new_game()
    for _ in range(_OPENING_PLIES):
        lines = chooser.search(game, Limit(depth=5), _CHOICES).lines
        floor = (lines[0].score or 0) - _MOST_LOSS
        choices = [moves[0] for moves, score in lines if (score or 0) >= floor]
        game.push(named_move(random.choice(choices)))
    return [move_name(move) for move in game.moves]


def _adjudicated(scores: list[int]) -> float | None:
    """The first engine's points, from the scores of the moves so far, as it would see them."""
    last = scores[-_WON_PLIES:]
    if len(last) == _WON_PLIES and (min(last) >= _WON or max(last) <= -_WON):
        return float(last[0] > 0)
    is_level = len(scores) >= _LEVEL_FROM and max(map(abs, scores[-_LEVEL_PLIES:])) <= _LEVEL
    return 0.5 if is_level else None


def _play(
    players: list[_Player], cores: _Cores, number: int, seed: int, ends_early: bool
) -> Played:
    """Each opening is played twice, with the colours changed."""
    game = Game(OPENING)
    our_side = number % 2
    scores = list[int]()
    with cores.taken(1):
        for move in _opening(players[1].engine, seed + number // 2):
            game.push(named_move(move))
        for player in players:
            player.engine.new_game()
    while not (outcome := game.outcome()).over:
        if ends_early and (points := _adjudicated(scores)) is not None:
            break
        player = players[game.board.side != our_side]
        with cores.taken(player.threads):
            began = time.monotonic()
            moves, score = player.engine.search(game, player.limit).lines[0]
            player.times.append(time.monotonic() - began)
        scores.append((score or 0) * (1 if game.board.side == our_side else -1))
        game.push(named_move(moves[0]))
    else:
        points = float(outcome.winner == SIDES[our_side]) if outcome.winner else 0.5
    moves = [*map(move_name, game.moves)]
    return Played(number, points, outcome.reason or "adjudicated", " ".join(moves))


@click.command(help=__doc__)
@click.option("--first", default=OURS, help="A command. Default: qipan uci.")
@click.option("--second", default=STOCKFISH, required=True, help="Default: fairy-stockfish.")
@click.option(
    "--pairs", type=int, help="Openings, each played twice. Default: 100, but for --sprt."
)
@click.option("--seconds", default=0.1, show_default=True, help="For each move.")
@click.option("--nodes", type=int, help="For each move, in place of a time.")
@click.option("--second-nodes", type=int, help="The same, for the second engine alone.")
@click.option("--first-option", "options", multiple=True, metavar="NAME=VALUE", help="By UCI.")
@click.option(
    "--sprt",
    "gain",
    type=click.FloatRange(1),
    metavar="ELO",
    help="Play until this gain is settled.",
)
@click.option("--adjudicate", is_flag=True, help="End clear games early, as --sprt does.")
@click.option("--seed", default=0, show_default=True, help="The first opening's number.")
@click.option("--tables", default=2, show_default=True, help="Games at a time: one for each core.")
@click.argument("log", type=click.Path(dir_okay=False, path_type=Path))
def main(
    first: str,
    second: str,
    pairs: int | None,
    seconds: float,
    nodes: int | None,
    second_nodes: int | None,
    options: tuple[str, ...],
    gain: float | None,
    adjudicate: bool,
    seed: int,
    tables: int,
    log: Path,
) -> None:
    def verdict() -> str | None:
        return sprt.verdict(match.shares(), gain) if gain else None

    def at_one_table() -> None:
        with (
            closing(UciClient(EngineCommand(first, settings))) as ours,
            closing(UciClient(EngineCommand(second))) as theirs,
        ):
            players = [*map(_Player, (ours, theirs), limits, (threads, 1), times)]
            for number in match.numbers():
                if verdict():
                    break
                match.add(_play(players, cores, number, seed, ends_early))

    prepare_now(None)
    settings = tuple(option.partition("=")[::2] for option in options)
    threads = int(dict(settings).get("Threads", 1))
    cores = _Cores(tables)
    limits = [Limit(nodes=n) if n else Limit(seconds) for n in (nodes, second_nodes or nodes)]
    ends_early = adjudicate or bool(gain)
    times = (list[float](), list[float]())
    terms = {
        "engines": [first, options, second],
        "limits": [limit.nodes or limit.seconds for limit in limits],
        "seed": seed,
        "adjudicated": ends_early,
    }
    match = MatchLog(log, terms, pairs or (_MOST_PAIRS if gain else 100))
    match.play(at_one_table, tables)
    click.echo(match.summary())
    if all(times):
        means = (f"{1000 * statistics.fmean(each):.0f} ms" for each in times)
        click.echo(f"Time a move, in this run: {' and '.join(means)}")
    if gain:
        ratio = sprt.log_likelihood_ratio(match.shares(), gain)
        click.echo(f"SPRT: {verdict() or 'undecided'} ({ratio:.2f}, bounds ±{sprt.BOUND:.2f})")


if __name__ == "__main__":
    main()
