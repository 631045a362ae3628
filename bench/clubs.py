"""A Swiss of 200 players behind one address, with the rate limits on."""

import asyncio
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from bench.game_clients import QipanTable
from bench.load import PACE, leave, percentiles, play_table
from bench.measuring import report, timed
from tools.client import Json, Visitor
from tools.server import Server

PLAYERS, ROUNDS = 200, 5


def _asked(visitor: Visitor, path: str, body: object = None) -> Json:
    reply = visitor.post(path, body)
    assert reply.status in (200, 201), reply.text
    answer: Json = reply.json
    return answer


async def _play_round(port: int, boards: list[Json], players: dict[str, Visitor]) -> list[float]:
    tables = [QipanTable() for _ in boards]
    for table, board in zip(tables, boards, strict=True):
        await table.enter(port, board["game"], players[board["first"]], players[board["second"]])
    start = asyncio.get_running_loop().time()
    games = (
        play_table(table, start + PACE * at / len(tables), PACE) for at, table in enumerate(tables)
    )
    delays = [delay for game in await asyncio.gather(*games) for delay in game]
    await leave([*tables])
    return delays


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder), rate_limits=True) as server:
        teacher = Visitor(server.port)
        players = dict[str, Visitor]()
        club = _asked(teacher, "/api/clubs", {"name": "Bench"})

        def join(number: int) -> None:
            pupil = Visitor(server.port)
            asked = {"invite": club["invite"], "name": str(number)}
            players[_asked(pupil, f"/api/clubs/{club['id']}/join", asked)["member"]] = pupil

        with ThreadPoolExecutor(30) as threads:
            seconds = timed(lambda: [*threads.map(join, range(PLAYERS))])
        report(f"{PLAYERS} players join", f"{seconds:.2f} s")
        asked = {
            "game": "tictactoe",
            "system": "swiss",
            "players": [*players],
            "clock": {"initial": 600},
        }
        made = _asked(teacher, f"/api/clubs/{club['id']}/tournaments", asked)
        path = f"/api/tournaments/{made['id']}"
        teacher.get(path)  # Starts a worker.
        random = Random(0)
        waits = []
        delays = []
        for number in range(1, ROUNDS + 1):
            waits.append(timed(partial(_asked, teacher, f"{path}/rounds")))
            boards = teacher.get(path).json["rounds"][-1]
            delays += asyncio.run(_play_round(server.port, boards, players))
            for board in range(1, len(boards) + 1):  # Every game was drawn, unlike real ones.
                result = random.choice(["first", "first", "second", "second", "draw"])
                _asked(
                    teacher, f"{path}/results", {"round": number, "board": board, "result": result}
                )
        report("Each round is paired and begun in", *(f"{each:.2f} s" for each in waits))
        report(f"The delay of {len(delays)} moves", *percentiles(delays))
