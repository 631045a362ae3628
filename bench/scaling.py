"""What ten times the input costs, and a million stored games."""

import os
import random
import shutil
import sqlite3
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from bench.measuring import in_turns, random_fens, random_game, report, timed
from tools.client import Visitor, play
from tools.server import Server
from webapp.checker import check
from webapp.formats.pgn import write_game
from webapp.games.registry import GAMES
from webapp.games.xiangqi.fen import START
from webapp.games.xiangqi.geometry import move_name
from webapp.records.record import Record

PLAYED_GAMES, STORED_GAMES = 100, 1_000_000


def _inputs() -> dict[str, Callable[[int], str]]:
    fens = random_fens(100)
    games = [random_game(seed, 100) for seed in range(10)]
    records = "\n".join(
        write_game(Record.of_moves(GAMES["xiangqi"], START, map(move_name, game.moves)), "zh-Hans")
        for game in games
    )
    return {
        "500 FENs": lambda n: "\n".join(fens * 5 * n),
        "100 games of 100 plies": lambda n: records * 10 * n,
        "a record of 1,000 plies": lambda n: "h0g2 h9g7 g2h0 g7h9 " * 250 * n,
        "a puzzle of 100×1000": lambda n: "Jj" + "." * 998 + ("\n" + "." * 1000) * (100 * n - 1),
        "500 boards of 3×3": lambda n: "XO.\n.X.\n..O\n\n" * 500 * n,
        "100 kB of prose": lambda n: "Move 1 (or 2) was a blunder, I think; 真的吗？\n" * 2000 * n,
        "100 kB of 1 and blank lines": lambda n: "1\n\n" * 33_333 * n,
        "100 kB of dashes": lambda n: "-" * 100_000 * n,
        "100 kB of unclosed tags": lambda n: '\\[ a "' * 16_667 * n,
        "100 kB of points and colons": lambda n: "h8 i9 h9 " + "9:J" * 33_333 * n,
        "100 kB of newlines": lambda n: "\n" * 100_000 * n,
        "100 kB of ; comments": lambda n: '[Event "a"]\n1. h2e2 ' + ";abc\n" * 20_000 * n,
    }


def _multiply(path: Path, game: str) -> None:
    """Copy one finished game, with its events and seats, under new ids and visitors.

    A tenth of the copies are listed as invitations whose hosts have gone.
    """
    copies = (
        f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {STORED_GAMES})"
    )
    standing = "iif(i % 10, status, 'waiting'), public, created - 60000 - i"
    standing += ", NULL, NULL, NULL, NULL, winner, reason"
    selections = {
        "games": f"printf('%07d', i), terms, created - i, {standing}",
        "events": "printf('%07d', i), version, body",
        "seats": "printf('%07d', i), printf('%07d', i) || seat, seat, created - i",
    }
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = OFF")
        for table, columns in selections.items():
            key = "id" if table == "games" else "game_id"
            db.execute(
                f"CREATE TEMP TABLE one_{table} AS SELECT * FROM {table} WHERE {key} = ?", [game]
            )
            db.execute(
                f"{copies} INSERT INTO {table} SELECT {columns} FROM n CROSS JOIN one_{table}"
            )
        db.commit()


def _play_games(server: Server) -> tuple[str, list[str]]:
    """Return the host's cookie, and the games."""
    host, guest = Visitor(server.port), Visitor(server.port)
    games = [host.create(public=True) for _ in range(PLAYED_GAMES)]
    for game in games:
        guest.join(game)
        with host.connect(game) as x, guest.connect(game) as o:
            play(x, o, "0,0 1,0 0,1 1,1 0,2")
    return host.cookie, games


def _pages(few: Path, many: Path) -> None:
    with Server(few) as server:
        cookie, games = _play_games(server)
    shutil.copytree(few, many)
    _multiply(many / "qipan.db", games[0])
    os.sync()
    times: dict[tuple[str, Path], list[float]] = defaultdict(list)
    for _ in range(5):  # Fresh servers, so that each game is loaded from the database.
        with Server(few) as small, Server(many) as large:
            for game in games:
                for name, path in (("The lobby", "/"), ("A game's page", f"/g/{game}")):
                    for server in random.sample([small, large], 2):
                        fetch = partial(Visitor(server.port, cookie).get, path)
                        times[name, server.folder].append(timed(fetch))
    for name in ("The lobby", "A game's page"):
        before, after = (statistics.median(times[name, each]) * 1000 for each in (few, many))
        figures = f"{PLAYED_GAMES} games {before:.2f} ms", f"{STORED_GAMES:,} more {after:.2f} ms"
        report(name, *figures, f"{after / before:.2f}")


def main() -> None:
    for name, make in _inputs().items():
        small, large = in_turns(5, partial(check, make(1)), partial(check, make(10)))
        report(name, f"{small * 1000:.0f} ms", f"ten times as much: {large / small:.1f} times")
    with tempfile.TemporaryDirectory() as few, tempfile.TemporaryDirectory() as other:
        _pages(Path(few), Path(other) / "many")
