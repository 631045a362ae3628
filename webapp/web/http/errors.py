"""Why a request cannot be served: every failure as a status, a code and a sentence."""

import logging

from flask import Response, request
from werkzeug.exceptions import HTTPException
from wsproto.utilities import RemoteProtocolError

from webapp.engines.resources import Unprepared, WarmingUp
from webapp.jobs.request_bodies import not_understood
from webapp.live.dispatch import UNAVAILABLE
from webapp.store.errors import Conflict, Unavailable
from webapp.text import ExplainedError, Message, Refusal, msg
from webapp.web.http.bodies import is_upgrade
from webapp.workers.pool import JobCancelled, JobFailed, JobTimedOut, PoolFull

log = logging.getLogger(__name__)
BUSY = msg("The server is busy. Try again in a moment.")
_REFUSAL_STATUS = {"not_seated": 403}


class HttpError(ExplainedError):
    def __init__(
        self, status: int, code: str, message: Message, retry_after: int | None = None
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.retry_after = status, code, retry_after

    def stamp(self, response: Response) -> Response:
        response.status_code = self.status
        if self.retry_after:
            response.headers["Retry-After"] = str(self.retry_after)
        return response


def as_http_error(error: Exception) -> HttpError:
    match error:
        case HttpError():
            return error
        case Refusal():
            return HttpError(_REFUSAL_STATUS.get(error.code, 409), error.code, error.message)
        case WarmingUp():
            return HttpError(503, "warming_up", error.message, retry_after=2)
        case Unprepared():
            return HttpError(503, "no_engine", error.message)
        case ExplainedError():
            return HttpError(400, "bad_request", error.message)
        case Unavailable() | Conflict():
            log.warning("the database failed: %s", error)
            return HttpError(503, "unavailable", UNAVAILABLE, retry_after=2)
        case PoolFull():
            return HttpError(503, "busy", BUSY, retry_after=2)
        case JobTimedOut():
            return HttpError(
                413, "too_large", msg("That took too long to check. Split it into parts.")
            )
        case JobFailed() | JobCancelled():
            said = msg("The work was interrupted. Try again in a moment.")
            return HttpError(503, "interrupted", said, retry_after=1)
        case RemoteProtocolError() | UnicodeError() if is_upgrade():
            said = msg("The WebSocket handshake is wrong: {cause}", cause=str(error))
            return HttpError(400, "bad_request", said)
        case HTTPException():
            return _from_werkzeug(error)
    log.error("%s %s failed", request.method, request.url_rule, exc_info=error)
    return HttpError(
        500, "internal", msg("Something went wrong on the server. It has been logged.")
    )


def _from_werkzeug(error: HTTPException) -> HttpError:
    if error.code == 404:
        return HttpError(404, "not_found", msg("There is nothing at this address."))
    if error.code == 405:
        said = msg("This address does not take a {method} request.", method=request.method[:20])
        return HttpError(405, "method_not_allowed", said)
    if error.code == 413:
        most = (request.max_content_length or 0) // 1024
        return HttpError(413, "too_large", msg("The request is larger than {most} kB.", most=most))
    return HttpError(error.code or 400, "bad_request", not_understood(error.description).message)
