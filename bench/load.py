"""A hundred games at once on one server. Each load is a fixed number of moves, on loopback."""

import asyncio
import gc
import statistics
from collections.abc import Callable
from typing import NamedTuple

import psutil

from bench.game_clients import DRAWN_GAME, Table, make_move

GAMES = 100
PACE = 0.1  # Between a game's moves, so that 100 games make 1,000 a second.


class Round(NamedTuple):
    cpu_a_move: float
    delays: list[float]


class Load:
    def __init__(self, kind: Callable[[], Table], port: int, pid: int) -> None:
        self.kind = kind
        self.port = port
        self.process = psutil.Process(pid)

    async def seat(self) -> list[Table]:
        tables = [self.kind() for _ in range(GAMES)]
        await asyncio.gather(*(table.sit(self.port) for table in tables))
        return tables

    async def round(self, pace: float) -> Round:
        """Seating is not counted."""
        tables = await self.seat()
        before = self._cpu()
        start = asyncio.get_running_loop().time()
        games = (
            play_table(table, start + pace * i / GAMES, pace) for i, table in enumerate(tables)
        )
        gc.disable()  # The client's own pauses are not the server's delay.
        delays = [delay for game in await asyncio.gather(*games) for delay in game]
        gc.enable()
        spent = self._cpu() - before
        await leave(tables)
        return Round(spent / len(delays), delays)

    async def delays(self, rounds: int) -> list[float]:
        return [delay for _ in range(rounds) for delay in (await self.round(PACE)).delays]

    def _cpu(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))


async def play_table(table: Table, start: float, pace: float) -> list[float]:
    loop = asyncio.get_running_loop()
    delays = []
    for ply in range(len(DRAWN_GAME)):
        await asyncio.sleep(start + ply * pace - loop.time())
        delays.append(await make_move(table, ply))
    return delays


async def leave(tables: list[Table]) -> None:
    await asyncio.gather(*(socket.close() for table in tables for socket in table.sockets))


def percentiles(delays: list[float]) -> list[str]:
    cuts = statistics.quantiles(delays, n=100)
    return [f"p{p} {cuts[p - 1] * 1000:.1f} ms" for p in (50, 99)]
