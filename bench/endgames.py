"""How long tables take to build, and whether the engine wins without them against their defence."""

import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random

from bench.measuring import report, timed
from tools.server import QIPAN
from webapp.engines.limits import Limit
from webapp.engines.xiangqi.endgames.building import build
from webapp.engines.xiangqi.endgames.ending import LOST, Ending
from webapp.engines.xiangqi.endgames.probing import Reader
from webapp.engines.xiangqi.engine import Engine
from webapp.games.xiangqi.fen import Layout
from webapp.games.xiangqi.game import Game
from webapp.games.xiangqi.geometry import named_move
from webapp.games.xiangqi.legality import ALLOWED_POINTS
from webapp.games.xiangqi.pieces import BY_LETTER

TIMED = ("KNka", "KRkaabb", "KRkcaa", "KNPkaabb")
WINS = (
    "KNka",
    "KCAkaa",
    "KPPkaa",
    "KPPkbb",
    "KRkaab",
    "KRkabb",
    "KRkn",
    "KRknaa",
    "KNPkaab",
    "KCCkaa",
)
GAMES = 4
SECONDS = 0.25
LEAST_PLIES = 15


def _won_positions(name: str, reader: Reader) -> Iterator[Game]:
    random = Random(name)
    while True:
        points = [0] * 90
        for piece in map(BY_LETTER.__getitem__, name):
            points[random.choice([p for p in sorted(ALLOWED_POINTS[piece]) if not points[p]])] = (
                piece
            )
        game = Game(Layout(tuple(points)))
        if not game.board.in_check(1):
            plies = reader.entry(game.board) - LOST
            if plies >= LEAST_PLIES and plies % 2:
                yield game


def _converts(game: Game, engine: Engine, reader: Reader) -> bool:
    while not game.outcome().over:
        if game.board.side:
            after = reader.entries_after(game.board)
            # A draw or better if there is one, and else the longest loss.
            game.push(
                max(
                    after,
                    key=lambda move: (after[move] < LOST or after[move] % 2 == 0, after[move]),
                )
            )
        else:
            game.push(named_move(engine.search(game, Limit(SECONDS)).best))
    return game.outcome().winner == "red"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("Kk", *TIMED):
            command = [*QIPAN, "prepare", name]
            empty = os.environ | {"QIPAN_CACHE": folder}
            seconds = timed(
                partial(subprocess.run, command, env=empty, check=True, capture_output=True)
            )
            report(
                f"Preparing {name}", f"{Ending.named(name).entries:,} entries", f"{seconds:.0f} s"
            )
    engine = Engine()
    for name in WINS:
        build(Ending.named(name))
        with Reader() as reader:
            won = sum(
                _converts(game, engine, reader)
                for game in islice(_won_positions(name, reader), GAMES)
            )
        report(f"{name} with no table, at {SECONDS} s a move", f"{won} of {GAMES} won")
