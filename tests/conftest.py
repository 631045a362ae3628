import gc
import os
import shutil
import sys
from contextlib import ExitStack, suppress

import pytest
from hypothesis import HealthCheck, settings

from tests.support.forked_workers import parent_of_workers
from tests.support.forking import Server
from tests.support.postgres import Postgres
from tools.client import Visitor
from webapp.engines import cache, code_cache
from webapp.engines.xiangqi.endgames import files

# A worker's long job gets only idle time. Level with it, other tests cannot starve its own.
if sys.platform == "linux":
    with suppress(OSError):
        os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))

# Hundreds of processes are started. Each would compile its modules, and spin up idle threads.
sys.dont_write_bytecode = False
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """All tests share one compilation, which is kept between runs. Tables are built afresh."""
    os.environ["QIPAN_CACHE"] = str(session.config.rootpath / ".pytest_cache" / "engine")
    os.environ.pop("QIPAN_ENGINE", None)
    if not os.environ.get("PYTEST_XDIST_WORKER"):
        shutil.rmtree(cache.folder() / "tables", ignore_errors=True)
        code_cache.compile_all()
        stack = ExitStack()
        stack.enter_context(parent_of_workers())
        session.config.add_cleanup(stack.close)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Browser tests wait a lot, so one process runs the other tests meanwhile.

    Each process begins with an equal run of the list, and later takes from the end of another's.
    """
    processes = int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1))
    in_browser = [item for item in items if "browser" in item.fixturenames]
    others = [item for item in items if "browser" not in item.fixturenames]
    others.sort(key=lambda item: item.path.parent.name not in ("js", "web"))  # These wait too.
    half = len(in_browser) // 2
    filling = max(len(items) // processes - half, 0)
    items[:] = in_browser[:half] + others[:filling] + in_browser[half:] + others[filling:]


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now stays, so the collector need not walk it again.
    gc.set_threshold(20_000, 20, 100)


@pytest.fixture
def no_tables(tmp_path, monkeypatch):
    """An empty folder for this process's endgame tables."""
    monkeypatch.setattr(files, "folder", lambda: tmp_path)
    return tmp_path / "tables"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that do it no harm."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def alice(server):
    return Visitor(server.port)


@pytest.fixture
def bob(server):
    return Visitor(server.port)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'store.db'}"
    return request.getfixturevalue("postgres").new_database()
