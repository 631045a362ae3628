"""Half an hour of games coming and going on loopback, with the server's memory every 3 minutes."""

import tempfile
import time
from itertools import count
from pathlib import Path

import psutil

from bench.measuring import report
from tools.client import Visitor, play
from tools.server import Server

MINUTES, GAMES_A_SECOND = 30, 5


def _one_visit(port: int, number: int) -> None:
    host, guest = Visitor(port), Visitor(port)
    host.get("/")
    kind, moves = ("xiangqi", "h2e2 h9g7") if number % 2 else ("tictactoe", "0,0 1,0 0,1 1,1 0,2")
    game = host.create(kind, public=number % 50 == 0, clock={"initial": 20})
    if number % 7 == 0:
        return  # An invitation that nobody takes.
    guest.join(game)
    with host.connect(game) as first, guest.connect(game) as second:
        first.send("chat", text="hello")
        play(first, second, moves)  # The xiangqi games are left for their flags to fall.
    if number % 10 == 0:
        guest.get(f"/check?text={moves.replace(' ', '+')}")
        guest.create(side="o", computer=2)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        process = psutil.Process(server.process.pid)
        began = time.monotonic()
        minute = 0
        for number in count(1):
            time.sleep(max(began + number / GAMES_A_SECOND - time.monotonic(), 0))
            _one_visit(server.port, number)
            if time.monotonic() - began >= 60 * (minute + 3):
                minute += 3
                memory = f"{process.memory_info().rss / 1e6:.1f} MB"
                report(
                    f"Minute {minute}", f"{number} games", memory, f"{process.num_fds()} open files"
                )
            if minute >= MINUTES:
                break
        report("Tracebacks logged", str(server.log.read_text().count("Traceback")))
