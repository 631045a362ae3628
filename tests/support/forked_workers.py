"""Gives a test's server its workers by forking a process that has already loaded the engines.

Loading them takes a second or two, and the tests need a hundred workers. Run as a module, this
is that process. Each connection to it becomes the standard input and output of a new worker.
"""

import gc
import importlib
import json
import os
import pkgutil
import select
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

ADDRESS = "FORKED_WORKERS"  # The environment variable that names the socket.
_PRELOADED = ("webapp.workers.worker", "gacrux.pairingdutch")


@contextmanager
def parent_of_workers():
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as listener:
        os.environ[ADDRESS] = f"{folder}/socket"
        listener.bind(os.environ[ADDRESS])
        listener.listen()
        command = [sys.executable, "-m", __name__, str(listener.fileno())]
        root = Path(__file__).parents[2]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, pass_fds=[listener.fileno()], cwd=root
        ):
            listener.close()
            yield


class ForkedWorker:
    """As much of a `Popen` as a `WorkerProcess` uses."""

    def __init__(self, command, **_):
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(os.environ[ADDRESS])
            request = json.dumps({"argv": command[-2:], "folder": str(Path.cwd())})
            socket.send_fds(connection, [request.encode()], [sys.stderr.fileno()])
            self.stdin = connection.makefile("wb")
            self.stdout = connection.makefile("rb")
        self.pid = int(self.stdout.readline())

    def poll(self):
        try:
            os.kill(self.pid, 0)
        except ProcessLookupError:
            return -1
        return None

    def kill(self):
        with suppress(ProcessLookupError):
            os.kill(self.pid, signal.SIGKILL)

    def wait(self):
        while self.poll() is None:
            time.sleep(0.005)


def _work(connection):
    from webapp.workers import worker

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    request, (log,), *_ = socket.recv_fds(connection, 65536, 1)
    request = json.loads(request)
    for stream, source in enumerate((connection.fileno(), connection.fileno(), log)):
        os.dup2(source, stream)
    sys.stdin = os.fdopen(0, closefd=False)
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.argv = request["argv"]
    os.chdir(request["folder"])
    print(os.getpid(), flush=True)
    gc.enable()
    worker.main()


def _load():
    from webapp import jobs, text
    from webapp.engines import code_cache, limits

    limits.NODES_A_SECOND //= 4  # What a full search finds is tested with no server.
    names = [module.name for module in pkgutil.iter_modules(jobs.__path__, "webapp.jobs.")]
    for name in (*code_cache.COMPILED_MODULES, *names, *_PRELOADED):
        importlib.import_module(name)
    for language in text.LANGUAGES:
        text.catalogue(language)
    code_cache.is_compiled()
    for paste in ("1. C2=5 then", "h8 i9 h9", "X./..", "words"):  # Each compiles some patterns.
        importlib.import_module("webapp.checker").check(paste)


def _fork_on_request(listener):
    gc.disable()
    _load()
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system then reaps them.
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        with listener.accept()[0] as connection:
            if not os.fork():
                listener.close()
                _work(connection)


if __name__ == "__main__":
    _fork_on_request(socket.socket(fileno=int(sys.argv[1])))
