"""Starts `qipan serve` by forking a process that has already imported it.

Importing is four fifths of a server's start, and the tests start a hundred servers.
"""

import json
import os
import subprocess
import sys
import threading
from functools import cache
from pathlib import Path

from tests.support.sqlite import migrate_if_new
from tests.support.waiting import eventually
from tools import server

_asking = threading.Lock()


@cache
def _parent():
    command, pipe = [sys.executable, "-m", "tests.support.forked_servers"], subprocess.PIPE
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
        self._has_own_database = "database" not in options
        self._forks_workers = forks_workers

    def spawn(self, arguments, environment):
        if self._has_own_database:
            migrate_if_new(self.database)
        return _Forked(
            self.log.with_suffix(".pipe"),
            arguments=arguments,
            environment=environment,
            folder=str(self.folder),
            log=str(self.log),
            code=self._code,
            forks_workers=self._forks_workers,
        )
