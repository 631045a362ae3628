"""The present request, as the caller of a job or the owner of a transfer."""

import socket
from contextlib import suppress

from flask import request

from webapp.usecases.context import RequestContext
from webapp.web.http.quotas import network_of
from webapp.web.http.transfers import Transfer
from webapp.web.http.visitors import known_device, language, notation, visitor
from webapp.web.services import now, services, store
from webapp.workers.pool import Caller
from webapp.workers.scheduler import Owner

JOB_SECONDS = 90


def owner() -> Owner:
    return Owner(network_of(request.remote_addr or ""), known_device() or "")


def caller(size: int | None = None) -> Caller:
    """Its job is cancelled if the client hangs up. `size` is by default the request's."""
    connection: socket.socket = request.environ["qipan.socket"]

    def is_connected() -> bool:
        timeout = connection.gettimeout()
        try:
            connection.setblocking(False)
            return bool(connection.recv(1, socket.MSG_PEEK))
        except BlockingIOError:
            return True
        except OSError:
            return False
        finally:
            connection.settimeout(timeout)

    return Caller(owner(), JOB_SECONDS, size or request.content_length or 0, is_connected)


def context() -> RequestContext:
    return RequestContext(
        store(), services().pools, caller(), visitor, language(), notation(), now()
    )


def transfer() -> Transfer:
    connection: socket.socket = request.environ["qipan.socket"]

    def hang_up() -> None:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    return Transfer(owner(), hang_up)
