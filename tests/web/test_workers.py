import os
import signal
import sys
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from tests.support.tables import altered_server, seated
from tests.support.waiting import eventually
from tools.client import Visitor, play
from tools.server import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
HARD = {"text": "position startpos", "seconds": 10}


def workers(server):
    pid = server.process.pid
    return [int(child) for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def threads_of(pid):
    return {int(task.name) for task in Path(f"/proc/{pid}/task").iterdir()}


def is_gone(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


def test_full_of_solves_it_says_so_and_everything_else_goes_on(tmp_path):
    with ThreadPoolExecutor(4) as threads, Server(tmp_path, "--workers", "1") as server:
        visitor = Visitor(server.port)
        solves = [threads.submit(Visitor(server.port).post, "/api/solve", HARD) for _ in range(4)]
        refused = wait(solves, return_when=FIRST_COMPLETED).done.pop().result()
        assert (refused.status, refused.headers["Retry-After"]) == (503, "2")
        assert visitor.post("/api/check", {"text": "X./.."}).status == 200
        with visitor.connect(visitor.create(computer=1)) as me:
            me.ask("move", move="0,0")
            assert me.wait_for("event")["side"] == "o"
        with seated(server) as table:
            assert play(table.first, table.second, "0,0")["version"] == 2


def test_a_game_goes_on_when_its_worker_dies(own_server):
    visitor = Visitor(own_server.port)
    with visitor.connect(visitor.create("xiangqi", computer=5)) as me:
        me.ask("move", move="h2e2")
        os.kill(eventually(lambda: workers(own_server))[0], signal.SIGKILL)
        assert me.wait_for("event")["side"] == "black"


def test_a_busy_worker_ends_with_a_killed_server(own_server):
    Visitor(own_server.port).post("/api/solve", {"text": "X./.."})
    (worker,) = workers(own_server)
    with ThreadPoolExecutor(1) as threads:
        resting = threads_of(worker)
        threads.submit(Visitor(own_server.port).post, "/api/solve", HARD)
        eventually(lambda: threads_of(worker) - resting)
        own_server.kill()
    assert eventually(lambda: is_gone(worker))


def test_a_job_past_its_deadline_is_ended_and_its_worker_replaced(tmp_path):
    code = "import webapp.web.analysis.jobs as jobs; jobs.DEADLINE = 8"
    with altered_server(tmp_path, code) as server:
        visitor = Visitor(server.port)
        assert visitor.post("/api/solve", HARD).json["error"]["code"] == "too_large"
        assert workers(server) == []
        assert visitor.post("/api/solve", {"text": "X./.."}).json["value"] == "loss"
