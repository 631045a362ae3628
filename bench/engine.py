"""How fast the engine searches and answers, and what its workers cost a server."""

import os
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from threading import Barrier

import psutil

from bench.measuring import casual_game, random_fens, random_game, report, timed
from tools.client import Socket, Visitor
from tools.server import QIPAN, Server
from webapp.checker import review
from webapp.engines.limits import Limit
from webapp.engines.registry import searches_for
from webapp.engines.resources import Resources
from webapp.engines.xiangqi.engine import Engine
from webapp.games.registry import RULES
from webapp.games.variant import Variant
from webapp.games.xiangqi.geometry import move_name

PLAYERS, ROUNDS = 30, 8
GLANCE = 0.1  # What the checker's page asks for first.


def _compiling() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [*QIPAN, "prepare", "Kk"]
        empty = os.environ | {"QIPAN_CACHE": folder}
        seconds = timed(lambda: subprocess.run(command, env=empty, check=True, capture_output=True))
    report("Compiling", f"{seconds:.0f} s")


def _nodes_in_half_a_second(variant: Variant, moves: list[str]) -> int:
    searches, position = searches_for(variant, variant.play(variant.usual_start, moves))
    return searches.analyse(position, Limit(0.5), 1, Resources()).nodes


def _searching() -> None:
    engine = Engine()
    nodes = [engine.search(random_game(seed, 12), Limit(0.5)).nodes for seed in range(10)]
    report("Positions a second", f"{2 * statistics.median(nodes):,.0f}")
    for rule, variant in RULES.items():
        counts = [_nodes_in_half_a_second(variant, ["3,3", "4,5", f"9,{n}"]) for n in range(4, 12)]
        report(f"Positions a second, {rule}", f"{2 * statistics.median(counts):,.0f}")
    text = f"position startpos moves {' '.join(map(move_name, casual_game(100).moves))}"
    report("Review of 100 plies", f"{timed(lambda: review(text)):.0f} s")


def _ask(visitor: Visitor, path: str, text: str, seconds: float) -> None:
    reply = visitor.post(path, {"text": text, "seconds": seconds})
    assert reply.status == 200, reply.text


def _first_answers(server: Server) -> None:
    visitor = Visitor(server.port)
    cold, *warm = (
        timed(partial(_ask, visitor, "/api/analyse", fen, GLANCE)) for fen in random_fens(51)
    )
    report(
        "A first answer",
        f"{statistics.median(warm):.2f} s, at worst {max(warm):.2f}",
        f"{cold:.1f} s from a new worker",
    )
    for path in ("/api/analyse", "/api/solve"):
        for text in ("position startpos", "Renju: h8 i9 j7", "h8 i9 j7"):
            _ask(visitor, path, text, 10)


def _replies(port: int, game: str, together: Barrier, seed: int) -> list[float]:
    visitor = Visitor(port)
    random = Random(seed)
    board = {} if game == "xiangqi" else {"size": 15}

    def exchange(seat: Socket, move: str) -> None:
        if seat.ask("move", move=move)["status"] == "playing":
            seat.wait_for("event")

    delays = []
    game_id = visitor.create(game, computer=5, **board)
    with visitor.connect(game_id) as seat:
        for _ in range(ROUNDS):
            state = visitor.state(game_id)
            middle = {f"{row},{column}" for row in range(5, 10) for column in range(5, 10)}
            move = random.choice(state.get("legal_moves") or sorted(middle - {*state["moves"]}))
            together.wait(60)
            if state["status"] == "playing":
                delays.append(timed(partial(exchange, seat, move)))
    return delays[1:]  # The first reply may start a worker.


def _crowd(server: Server, game: str) -> None:
    with ThreadPoolExecutor(PLAYERS) as threads:
        players = threads.map(
            partial(_replies, server.port, game, Barrier(PLAYERS)), range(PLAYERS)
        )
        delays = [delay for each in players for delay in each]
    said = f"{PLAYERS} people move at once against level 5 of {game}"
    report(said, f"{statistics.median(delays):.2f} s, at worst {max(delays):.2f}")


def main() -> None:
    _compiling()
    _searching()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        _first_answers(server)
        for game in ("xiangqi", "tictactoe"):
            _crowd(server, game)
        workers = psutil.Process(server.process.pid).children()
        statuses = (Path(f"/proc/{worker.pid}/status").read_text() for worker in workers)
        peaks = [int(status.partition("VmHWM:")[2].split()[0]) for status in statuses]
        report("The largest worker, at its peak", f"{max(peaks) * 1024 / 1e6:.0f} MB")
