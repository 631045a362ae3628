import sqlite3
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.forking import Server
from tests.support.tables import seated
from tests.support.waiting import eventually
from tools.client import PATIENCE, Visitor, play


def test_sigkill_under_load_loses_and_doubles_nothing(own_server):
    moves = [f"{n // 99},{n % 99}" for n in range(4000)]
    under_way = threading.Barrier(7, timeout=PATIENCE)

    def play_until_killed(_):
        confirmed = 0
        with seated(own_server, size=100, k=100) as table, suppress(ConnectionClosed):
            for index, move in enumerate(moves):
                table[1 + index % 2].ask("move", id=f"move-{index}", version=index + 1, move=move)
                confirmed += 1
                if index == 20:
                    under_way.wait()
        return table, confirmed

    with ThreadPoolExecutor(6) as threads:
        games = threads.map(play_until_killed, range(6))
        under_way.wait()
        own_server.kill()
    own_server.start()
    for table, confirmed in games:
        assert table.host.state(table.id)["moves"][:confirmed] == moves[:confirmed]
        with table[3 + confirmed % 2].connect(table.id) as mover:
            again = mover.ask(
                "move", id=f"move-{confirmed}", version=confirmed + 1, move=moves[confirmed]
            )
        assert again["version"] == confirmed + 2
        assert table.host.state(table.id)["moves"] == moves[: confirmed + 1]


def test_a_locked_database_is_unavailable_and_then_recovers(tmp_path):
    code = "from webapp.store import database; database._LOCK_PATIENCE = 0.1"
    with (
        Server(tmp_path, code=code) as server,
        seated(server) as table,
        closing(sqlite3.connect(server.folder / "qipan.db")) as other,
    ):
        other.execute("BEGIN IMMEDIATE")
        assert table.first.ask("move", id="a", move="0,0")["code"] == "unavailable"
        assert table.host.post("/api/games", {"game": "xiangqi"}).status == 503
        other.rollback()
        assert table.first.ask("move", id="a", move="0,0")["version"] == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_full_disk_is_unavailable_and_then_recovers(own_server):
    import resource

    with seated(own_server) as table:
        size = 4000  # Less than one page.
        before = resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (size, before[1]))
        assert table.first.ask("move", id="a", move="0,0")["code"] == "unavailable"
        assert table.host.get("/healthz").status == 503
        resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, before)
        assert table.host.get("/healthz").status == 200
        assert table.first.ask("move", id="a", move="0,0")["version"] == 2
    assert "Traceback" not in own_server.log.read_text()


def test_a_flag_falls_and_is_stored_with_nobody_connected(own_server):
    with seated(own_server, clock={"initial": 2}) as table:
        play(table.first, table.second, "0,0 1,1")
    own_server.kill()
    own_server.start()
    with closing(sqlite3.connect(own_server.folder / "qipan.db")) as db:
        eventually(
            lambda: db.execute("SELECT 1 FROM events WHERE body LIKE '%timeout%'").fetchall()
        )
    assert table.host.state(table.id)["winner"] == "o"


def test_the_computer_plays_on_after_a_restart_with_nobody_connected(own_server):
    Visitor(own_server.port).create("xiangqi", side="black", computer=5)
    own_server.kill()
    own_server.start()
    with closing(sqlite3.connect(own_server.folder / "qipan.db")) as db:
        assert len(eventually(lambda: db.execute("SELECT body FROM events").fetchall())) == 1
