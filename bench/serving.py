"""The server under load, beside boardgame.io.

Whatever is compared takes turns, so that a change in the machine's speed hits each alike.
"""

import asyncio
import gc
import resource
import statistics
import tempfile
from pathlib import Path

from bench import background
from bench.game_clients import PeerTable, QipanTable, Table, peer_server
from bench.load import Load, leave, percentiles
from bench.measuring import report
from tools.server import Server

IDLE_SOCKETS = 10_000


async def _cpu(ours: Load, theirs: Load) -> None:
    rounds = [[(await load.round(0)).cpu_a_move for load in (ours, theirs)] for _ in range(50)]
    warm = rounds[10:]  # Node's compiler has settled by then.
    qipan, peer = (statistics.mean(each) * 1e6 for each in zip(*warm, strict=True))
    figures = f"Qipan {qipan:.0f} µs", f"boardgame.io {peer:.0f} µs", f"{qipan / peer:.2f}"
    report("CPU a move", *figures)


def _delays(ours: Load, theirs: Load) -> None:
    each_pool: list[background.Job] = [background.analyse, background.check, background.think]
    cases: dict[str, tuple[Load, list[background.Job]]] = {
        "boardgame.io": (theirs, []),
        "Qipan": (ours, []),
        "Qipan, with every worker busy": (ours, each_pool * 2),
        "Qipan, beside six loops at idle priority": (ours, [background.spin] * 6),
        "Qipan, beside one paste of 15 MB after another": (ours, [background.paste]),
    }
    delays: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(5):
        for name, (load, jobs) in cases.items():
            with background.running(jobs, load.port):
                delays[name] += asyncio.run(load.delays(4))
    for name in cases:
        report(f"1,000 moves a second, {name}", *percentiles(delays[name]))


async def _beside_idle_sockets(name: str, load: Load) -> None:
    before = load.process.memory_info().rss
    idle = list[Table]()
    keepers = []
    while 2 * len(idle) < IDLE_SOCKETS:
        tables = await load.seat()
        idle += tables
        peers = [table for table in tables if isinstance(table, PeerTable)]
        keepers += [asyncio.create_task(t.keep_alive(s)) for t in peers for s in t.sockets]
    each = (load.process.memory_info().rss - before) / IDLE_SOCKETS / 1000
    gc.freeze()
    delays = percentiles(await load.delays(20))
    await leave(idle)
    await asyncio.gather(*keepers, return_exceptions=True)
    report(f"The same beside {IDLE_SOCKETS:,} idle sockets, {name}", *delays, f"{each:.0f} kB each")


def main() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        with Server(Path(folder)) as server, peer_server(Path(folder)) as peer:
            loads = Load(QipanTable, server.port, server.process.pid), Load(PeerTable, *peer)
            asyncio.run(_cpu(*loads))
            _delays(*loads)
        # Fresh processes, so that no memory freed earlier is counted as nothing.
        with server:
            load = Load(QipanTable, server.port, server.process.pid)
            asyncio.run(_beside_idle_sockets("Qipan", load))
        with peer_server(Path(folder)) as peer:
            asyncio.run(_beside_idle_sockets("boardgame.io", Load(PeerTable, *peer)))
