"""Imports `qipan serve` once, and forks a server for each request. Both ways go lines of JSON."""

import gc
import importlib
import json
import os
import sys
import traceback
from functools import cache, partial

from tests.support.forked_workers import ForkedWorker

_PRELOADED = (
    "webapp.cli.serving",
    "webapp.web.server.run",
    "psycopg",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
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


def _compile_urls_lazily():
    """Flask compiles a function for `url_for` for every route, which is a third of a start."""
    from werkzeug.routing import Rule

    compile_now = Rule._compile_builder

    def compile_later(rule, append_unknown=True):
        compiled = cache(partial(compile_now, rule, append_unknown))
        return lambda *arguments, **values: compiled()(*arguments, **values)

    Rule._compile_builder = compile_later


def _answer_requests():
    fork, waitpid = os.fork, os.waitpid  # gevent's own would start its loop in this process.
    gc.disable()
    from gevent import monkey

    monkey.patch_all()
    for module in _PRELOADED:
        importlib.import_module(module)
    sys.modules["webapp.web.site.assets"].release()
    _compile_urls_lazily()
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
