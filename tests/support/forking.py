"""Starts `qipan serve` by forking a process that has already imported it.

Importing is four fifths of a server's start, and the tests start a hundred servers. Run as a
module, this is that process. It answers each line of JSON with one.
"""

import gc
import json
import os
import subprocess
import sys
import threading
import traceback
from functools import cache
from pathlib import Path

from tests.support.waiting import eventually
from tools import server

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
    def __init__(self, *arguments, code="", **options):
        """It runs `code` first, such as to shorten a timeout that a test must outlast."""
        super().__init__(*arguments, **options)
        self._code = code

    def spawn(self, arguments, environment):
        return _Forked(
            self.log.with_suffix(".pipe"),
            arguments=arguments,
            environment=environment,
            folder=str(self.folder),
            log=str(self.log),
            code=self._code,
        )


def _serve(pipe, arguments, environment, folder, log, code):
    from webapp.cli import main

    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(os.open(pipe, os.O_WRONLY), 1)
    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND | os.O_CREAT), 2)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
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
    import webapp.cli.serving
    import webapp.web.server.run  # noqa: F401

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
