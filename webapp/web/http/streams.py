"""Sends results as they come, one JSON object a line."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVarTuple

import gevent
import msgspec
from flask import Response, request, stream_with_context
from gevent.queue import Queue

from webapp.web.http.callers import caller
from webapp.web.http.errors import as_http_error
from webapp.web.http.visitors import language
from webapp.workers.pool import Pool

Arguments = TypeVarTuple("Arguments")


def progress_of(
    pool: Pool, job: Callable[[*Arguments], None], *arguments: *Arguments
) -> Iterator[Any]:
    """What a job reports while it runs."""
    news: Queue[object] = Queue()
    asking = caller()._replace(on_progress=news.put)

    def run() -> None:
        try:
            pool.run(asking, job, *arguments)
            news.put(StopIteration)
        except Exception as error:
            news.put(error)

    gevent.spawn(run)
    for each in news:
        if isinstance(each, Exception):
            raise each
        yield each


def unbuffered(chunks: Iterator[bytes], mimetype: str, ending: bytes = b"") -> Response:
    """A failure before the first chunk is an ordinary error, so that a busy server is tried again.
    A later one is sent in place of the `ending`.
    """
    first = next(chunks, b"")

    def body() -> Iterator[bytes]:
        yield first
        try:
            for chunk in chunks:
                request.environ["qipan.renew_deadline"]()
                yield chunk
            yield ending
        except Exception as error:
            problem = as_http_error(error)
            said = {"code": problem.code, "message": problem.message.render(language())}
            yield msgspec.json.encode({"error": said}) + b"\n"

    for_nginx = {"X-Accel-Buffering": "no"}
    return Response(stream_with_context(body()), mimetype=mimetype, headers=for_nginx)


def stream(results: Iterator[object]) -> Response:
    """The last line is `done`, or `error`."""
    lines = (msgspec.json.encode({"result": each}) + b"\n" for each in results)
    return unbuffered(lines, "application/x-ndjson", b'{"done":true}\n')
