"""The server under load on loopback, beside boardgame.io. Each load is a fixed number of moves."""

import asyncio
import gc
import resource
import statistics
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from bench.measuring import random_fens, report
from bench.tables import DRAWN_GAME, PeerTable, QipanTable, Table, make_move, peer_server
from tools.client import Visitor
from tools.server import Server

GAMES, IDLE_SOCKETS = 100, 10_000
PACE = 0.1  # Between a game's moves, so that 100 games make 1,000 a second.


class Load:
    def __init__(self, kind: Callable[[], Table], port: int, pid: int) -> None:
        self.kind, self.port, self.process = kind, port, psutil.Process(pid)

    async def seat(self) -> list[Table]:
        tables = [self.kind() for _ in range(GAMES)]
        await asyncio.gather(*(table.sit(self.port) for table in tables))
        return tables

    async def rounds(self, count: int, pace: float) -> tuple[float, list[float]]:
        """The server's CPU seconds a move, and each move's delay. Seating is not counted."""
        spent, delays = 0.0, []
        for _ in range(count):
            tables = await self.seat()
            before, start = self._cpu(), asyncio.get_running_loop().time()
            games = (_play(t, start + pace * i / GAMES, pace) for i, t in enumerate(tables))
            gc.disable()  # The client's own pauses are not the server's delay.
            delays += [delay for game in await asyncio.gather(*games) for delay in game]
            gc.enable()
            spent += self._cpu() - before
            await asyncio.gather(*(s.close() for table in tables for s in table.sockets))
        return spent / len(delays), delays

    def _cpu(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    async def delays(self) -> list[str]:
        percentiles = statistics.quantiles((await self.rounds(10, PACE))[1], n=100)
        return [f"p{p} {percentiles[p - 1] * 1000:.1f} ms" for p in (50, 99)]

    async def with_idle_sockets(self) -> list[str]:
        before, idle, keepers = self.process.memory_info().rss, list[Table](), []
        while 2 * len(idle) < IDLE_SOCKETS:
            tables = await self.seat()
            idle += tables
            peers = [table for table in tables if isinstance(table, PeerTable)]
            keepers += [asyncio.create_task(t.keep_alive(s)) for t in peers for s in t.sockets]
        each = (self.process.memory_info().rss - before) / IDLE_SOCKETS / 1000
        gc.freeze()
        delays = await self.delays()
        await asyncio.gather(*(s.close() for table in idle for s in table.sockets))
        await asyncio.gather(*keepers, return_exceptions=True)
        return [f"{each:.0f} kB each", *delays]


async def _play(table: Table, start: float, pace: float) -> list[float]:
    loop, delays = asyncio.get_running_loop(), []
    for ply in range(len(DRAWN_GAME)):
        await asyncio.sleep(start + ply * pace - loop.time())
        delays.append(await make_move(table, ply))
    return delays


@contextmanager
def _every_worker_busy(port: int) -> Iterator[None]:
    done, book = threading.Event(), "\n".join(random_fens(100) * 20)
    jobs: list[Callable[[], object]] = [
        lambda: Visitor(port).post("/api/solve", {"text": "position startpos", "seconds": 2}),
        lambda: Visitor(port).post("/api/check", {"text": book}),
        lambda: (Visitor(port).create("xiangqi", side="black", computer=5), done.wait(1.8)),
    ]

    def repeat(job: Callable[[], object]) -> None:
        for _ in range(200):
            if not done.is_set():
                job()

    threads = [threading.Thread(target=repeat, args=(job,)) for job in jobs * 2]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        done.set()
        for thread in threads:
            thread.join()


async def _side_by_side(ours: Load, theirs: Load) -> None:
    """They take turns, round by round, so that a change in the machine's speed hits both."""
    for load in (ours, theirs):
        await load.rounds(10, 0)  # Warms up Node's compiler.
    rounds = [[(await load.rounds(1, 0))[0] for load in (ours, theirs)] for _ in range(40)]
    qipan, peer = (statistics.mean(each) * 1e6 for each in zip(*rounds, strict=True))
    report(
        "CPU a move", f"Qipan {qipan:.0f} µs", f"boardgame.io {peer:.0f} µs", f"{qipan / peer:.2f}"
    )
    report("Qipan, 1,000 moves a second", *await ours.delays())
    report("boardgame.io, 1,000 moves a second", *await theirs.delays())
    with _every_worker_busy(ours.port):
        report("Qipan, the same with every worker busy", *await ours.delays())


def main() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        idle = f"the same beside {IDLE_SOCKETS:,} idle sockets"
        with Server(Path(folder)) as server, peer_server(Path(folder)) as peer:
            load = Load(QipanTable, server.port, server.process.pid)
            asyncio.run(_side_by_side(load, Load(PeerTable, *peer)))
        # Fresh processes, so that no memory freed earlier is counted as nothing.
        with server:
            load = Load(QipanTable, server.port, server.process.pid)
            report(f"Qipan, {idle}", *asyncio.run(load.with_idle_sockets()))
        with peer_server(Path(folder)) as peer:
            report(
                f"boardgame.io, {idle}", *asyncio.run(Load(PeerTable, *peer).with_idle_sockets())
            )
