"""python -m tools.tune FILE: tunes the constants of xiangqi's search, by SPSA.

Each step moves every constant up or down at random, and plays a pair of games against the opposite
choice. The constants then move a little towards the winner's. FILE holds the progress, so a run
that was stopped goes on from there.
"""

import json
import math
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from threading import Lock
from typing import Any

import click
import numpy as np

from tools.train.self_play import GOES_ON, make_move, think
from webapp.engines.compiling import Array, compiled
from webapp.engines.core.table import Table, new_table
from webapp.engines.xiangqi.core.loading import TUNING, new_search, set_game, set_tuning
from webapp.engines.xiangqi.core.state import SearchState
from webapp.games.xiangqi.fen import OPENING
from webapp.games.xiangqi.game import Game

_NUDGE = 0.3  # As a share of a constant's value.
_RATE = 0.02  # How much of a nudge a pair of wins keeps, at first.
_PAIRS_TO_HALVE = 1000  # At a steady rate, a constant that hardly matters would wander far.
_OPENING_PLIES = 8
_OPENING_NODES = 1000
_OPENING_NOISE = 80
_MOST_PLIES = 240
_WON = 1000
_LEVEL = 30


@compiled
def _open(s: SearchState, table: Table, seed: int, moves: Array[int]) -> None:
    np.random.seed(seed)
    for ply in range(_OPENING_PLIES):
        think(s, table, 1, _OPENING_NODES, _OPENING_NOISE)
        moves[ply] = s.root_moves[0].move
        make_move(s, moves[ply])


@compiled
def _play(
    red: SearchState, red_table: Table, black: SearchState, black_table: Table, nodes: int
) -> int:
    """Return Red's result."""
    won_for = level_for = 0
    for ply in range(_OPENING_PLIES, _MOST_PLIES):
        s, table, sign = (black, black_table, -1) if ply % 2 else (red, red_table, 1)
        think(s, table, nodes, nodes, 0)
        move, score = s.root_moves[0].move, s.root_moves[0].score
        won_for = won_for + 1 if abs(score) >= _WON else 0
        level_for = level_for + 1 if abs(score) <= _LEVEL and ply > 50 else 0
        if not s.root_count:
            return -sign
        if won_for >= 4 or level_for >= 12:
            return 0 if level_for else sign if score > 0 else -sign
        make_move(red, move)
        result = make_move(black, move)
        if result != GOES_ON:
            return -sign * result
    return 0


def _play_pair(first: SearchState, second: SearchState, nodes: int, seed: int) -> int:
    """The first's wins, less its losses."""
    game = Game(OPENING)
    results = []
    moves: Any = np.zeros(_OPENING_PLIES, int)
    set_game(first.history, game)
    _open(first, new_table(1), seed, moves)
    for move in moves:
        game.push(int(move))
    for red, black in ((first, second), (second, first)):
        for s in (red, black):
            set_game(s.history, game)
        results.append(_play(red, new_table(1), black, new_table(1), nodes))
    return results[0] - results[1]


def _rounded(values: dict[str, float]) -> dict[str, int]:
    return {name: max(round(value), 1) for name, value in values.items()}


@click.command(help=__doc__)
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--pairs", default=10_000, show_default=True)
@click.option("--nodes", default=10_000, show_default=True, help="For each move.")
@click.option("--tables", default=2, show_default=True, help="Games at a time: one for each core.")
def main(file: Path, pairs: int, nodes: int, tables: int) -> None:
    start = {"pairs": 0, "values": json.loads(TUNING.read_text())}
    state: dict[str, Any] = json.loads(file.read_text()) if file.exists() else start
    values = state["values"]
    steps = iter(range(state["pairs"], pairs))
    lock = Lock()

    def play_some(_: int) -> None:
        players = new_search(), new_search()
        for step in steps:
            random = Random(step)
            nudges = {name: random.choice((-_NUDGE, _NUDGE)) for name in values}
            for s, way in zip(players, (1, -1), strict=True):
                set_tuning(s, _rounded({n: values[n] * (1 + way * nudges[n]) for n in nudges}))
            result = _play_pair(*players, nodes, step)
            with lock:
                rate = _RATE / (1 + state["pairs"] / _PAIRS_TO_HALVE)
                for name, nudge in nudges.items():
                    values[name] *= math.exp(rate * nudge * result / 2)
                state["pairs"] += 1
                file.with_suffix(".unfinished").write_text(json.dumps(state))
                file.with_suffix(".unfinished").replace(file)

    with ThreadPoolExecutor(tables) as pool:
        try:
            list(pool.map(play_some, range(tables)))
        finally:
            deque(steps, maxlen=0)  # So that Ctrl-C leaves the tables nothing more to play.
    click.echo(json.dumps(_rounded(values), indent=2))


if __name__ == "__main__":
    main()
