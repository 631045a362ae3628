import http.client
import json
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from tests.support.forking import Server
from tests.support.tables import seated
from tests.support.waiting import eventually
from tests.support.xiangqi import CHARIOT_FOR_NOTHING
from tools.client import Visitor, play
from webapp.engines.limits import MOST_THREADS

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
HARD = {"text": "position startpos", "seconds": 10}
ENDLESS, EASY = HARD | {"seconds": 3600}, {"text": "X./.."}


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path, forks_workers=False) as running:
        yield running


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


def abandoned(server, path, body):
    """A request whose reply is never read."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
    return closing(connection)


def endless_solves(folder, **options):
    """A server on which no search, and no wait for a worker, ends by itself while a test lasts."""
    code = (
        "import webapp.web.analysis.api as api; api.MOST_SECONDS = 3600\n"
        "import webapp.web.http.callers as callers; callers.JOB_SECONDS = 3600\n"
        "import webapp.workers.pools as pools; pools.SOLVE_PATIENCE = 3600"
    )
    return Server(folder, code=code, **options)


def test_long_searches_make_way_for_a_classroom(tmp_path):
    with endless_solves(tmp_path) as server, ExitStack() as held, ThreadPoolExecutor(40) as threads:
        for _ in range(6):
            held.enter_context(abandoned(server, "/api/solve", ENDLESS))
        # A job that is hurried may find no proof, but this needs none.
        asked = {"text": "XXX/OO./..."}
        replies = threads.map(lambda _: Visitor(server.port).post("/api/solve", asked), range(40))
        assert [reply.json["value"] for reply in replies] == ["loss"] * 40
        with seated(server) as table:
            assert play(table.first, table.second, "0,0")["version"] == 2


def test_a_search_stops_when_its_client_goes_and_the_worker_stays(tmp_path):
    with endless_solves(tmp_path, forks_workers=False) as server:
        Visitor(server.port).post("/api/solve", EASY)
        (worker,) = workers(server)
        eventually(lambda: len(threads_of(worker)) == 2)
        with abandoned(server, "/api/solve", ENDLESS):
            eventually(lambda: len(threads_of(worker)) == 3)
        eventually(lambda: len(threads_of(worker)) == 2)
        assert Visitor(server.port).post("/api/solve", EASY).json["value"] == "loss"
        assert workers(server) == [worker]


def test_the_computer_resigns_if_its_search_keeps_crashing(tmp_path):
    code = "import webapp.live.computer as c; c.think, c._RETRY_SECONDS = int, 0.01"
    with Server(tmp_path, code=code) as server:
        visitor = Visitor(server.port)
        with visitor.connect(visitor.create(computer=1)) as me:
            me.ask("move", move="0,0")
            assert me.wait_for("event")["reason"] == "resignation"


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
        eventually(lambda: len(threads_of(worker)) == 2)
        resting = threads_of(worker)
        threads.submit(Visitor(own_server.port).post, "/api/solve", HARD)
        eventually(lambda: threads_of(worker) - resting)
        own_server.kill()
    assert eventually(lambda: is_gone(worker))


def test_a_job_past_its_deadline_is_ended_and_its_worker_replaced(tmp_path):
    code = (
        "import webapp.web.analysis.api as api\n"
        "usual, deadlines = api.caller, iter([1, 3600])\n"
        "api.caller = lambda: usual()._replace(seconds=next(deadlines))"
    )
    with Server(tmp_path, code=code, forks_workers=False) as server:
        visitor = Visitor(server.port)
        assert visitor.post("/api/solve", HARD).json["error"]["code"] == "too_large"
        assert workers(server) == []
        assert visitor.post("/api/solve", {"text": "X./.."}).json["value"] == "loss"


def test_the_most_threads_fit_in_a_workers_memory(tmp_path):
    with Server(tmp_path, "--threads", str(MOST_THREADS), forks_workers=False) as server:
        asked = {"text": CHARIOT_FOR_NOTHING, "seconds": 0.05}
        assert Visitor(server.port).post("/api/analyse", asked).json["best"] == "h7h1"
