import shutil
from contextlib import contextmanager

from filelock import FileLock

from tests.support.forking import Server
from webapp.engines import code_cache


@contextmanager
def cold_server(folder, monkeypatch):
    """A server with an empty cache. Yields it, and a function that lets its compilation end."""
    compiled = code_cache.code_folder()
    cold = folder / "cache" / "code" / compiled.name
    cold.mkdir(parents=True)
    monkeypatch.setenv("QIPAN_CACHE", str(folder / "cache"))

    def finish():
        skipped = shutil.ignore_patterns("ready", "lock")
        shutil.copytree(compiled, cold, ignore=skipped, dirs_exist_ok=True)
        shutil.copy(compiled / "ready", cold)
        lock.release()

    with FileLock(cold / "lock") as lock, Server(folder, forks_workers=False) as server:
        yield server, finish
    assert "Traceback" not in server.log.read_text()
