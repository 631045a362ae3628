"""Sends a job's partial results as it runs, one JSON object a line."""

from collections.abc import Callable, Iterator
from typing import TypeVarTuple

import gevent
import msgspec
from flask import Response, copy_current_request_context
from gevent.queue import Queue

from webapp.web.http.callers import caller
from webapp.web.http.errors import Problem, as_problem
from webapp.web.http.visitors import language
from webapp.workers.pool import Pool

Arguments = TypeVarTuple("Arguments")


def stream(pool: Pool, job: Callable[[*Arguments], None], *arguments: *Arguments) -> Response:
    """The job reports JSON as its progress. The last line is `done`, or `error`.

    A failure before the first result is an ordinary error, so that a busy server is tried again.
    """
    news: Queue[object] = Queue()
    asking, shown = caller()._replace(on_progress=news.put), language()

    @copy_current_request_context
    def run() -> None:
        try:
            pool.run(asking, job, *arguments)
            news.put(None)
        except Exception as error:
            news.put(as_problem(error))

    def lines(each: object) -> Iterator[bytes]:
        while isinstance(each, bytes):
            yield b'{"result":%b}\n' % each
            each = news.get()
        last: dict[str, object] = {"done": True}
        if isinstance(each, Problem):
            last = {"error": {"code": each.code, "message": each.message.render(shown)}}
        yield msgspec.json.encode(last) + b"\n"

    gevent.spawn(run)
    if isinstance(first := news.get(), Problem):
        raise first
    unbuffered = {"X-Accel-Buffering": "no"}  # For nginx.
    return Response(lines(first), mimetype="application/x-ndjson", headers=unbuffered)
