"""Starts `qipan serve` by forking a process that has already imported it.

Importing is four fifths of a server's start, and the tests start a hundred servers. Run as a
module, this is that process. It answers each line of JSON with one.
"""

import gc
import importlib
import json
import os
import subprocess
import sys
import threading
import traceback
from functools import cache
from pathlib import Path

from tests.support.forked_workers import ForkedWorker
from tests.support.waiting import eventually
from tools import server

_PRELOADED = (
    "webapp.cli.serving",
    "webapp.web.server.run",
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
)
_asking = threading.Lock()


@cache
def _parent():
    command, pipe = [sys.executable, "-m", __name__], subprocess.PIPE
    root = Path(__file__).parents[2]
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=root)


def _ask(**request):
    with _asking:
        print(json.dumps(request), file=_parent().stdin, flush=True)
        return json.loads(_parent().stdout.readline())


class _Forked:
    """As much of a `Popen` as a `Server` uses."""

    def __init__(self, pipe, **request):
        os.mkfifo(pipe)
        self.pid, self.returncode = _ask(pipe=str(pipe), **request), None
        self.stdout = pipe.open()
        pipe.unlink()

    def send_signal(self, number):
        os.kill(self.pid, number)

    def _has_ended(self):
        self.returncode = _ask(pid=self.pid)
        return self.returncode is not None

    def communicate(self, timeout):
        eventually(self._has_ended)
        self.stdout.close()


class Server(server.Server):
    def __init__(self, *arguments, code="", forks_workers=True, **options):
        """It runs `code` first, such as to shorten a timeout that a test must outlast.

        Without `forks_workers`, its workers are its own children and have its environment.
        """
        super().__init__(*arguments, **options)
        self._code = code
        self._forks_workers = forks_workers

    def spawn(self, arguments, environment):
        return _Forked(
            self.log.with_suffix(".pipe"),
            arguments=arguments,
            environment=environment,
            folder=str(self.folder),
            log=str(self.log),
            code=self._code,
            forks_workers=self._forks_workers,
        )


def _serve(pipe, arguments, environment, folder, log, code, forks_workers):
    from webapp.cli import main
    from webapp.workers import process

    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(pipe, os.O_WRONLY), 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    if forks_workers:
        process.Popen = ForkedWorker
    try:
        exec(code, {})
        main(arguments, prog_name="qipan")
    except SystemExit as ended:
        os._exit(ended.code or 0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def _answer_requests():
    fork, waitpid = os.fork, os.waitpid  # gevent's own would start its loop in this process.
    gc.disable()
    from gevent import monkey

    monkey.patch_all()
    for module in _PRELOADED:
        importlib.import_module(module)
    sys.modules["webapp.web.site.assets"].release()
    gc.freeze()
    for line in sys.stdin:
        request = json.loads(line)
        if "pid" in request:
            has_ended, status = waitpid(request["pid"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if has_ended else None
        elif not (answer := fork()):
            _serve(**request)
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    _answer_requests()
