"""Starts the server, and stops it cleanly. The caller has had gevent patch the standard library."""

import errno
import gc
import logging
import signal
import socket
import sys
from contextlib import closing, suppress

import click
import gevent
from gevent import pywsgi
from gevent.event import Event
from gevent.pool import Pool

from webapp.engines import cache, code_cache
from webapp.engines.xiangqi.uci.client import UciClient
from webapp.engines.xiangqi.uci.command import EngineCommand
from webapp.engines.xiangqi.uci.process import EngineError
from webapp.live.periodic import PeriodicTasks
from webapp.live.registry import RoomRegistry
from webapp.live.reviews import ReviewQueue
from webapp.store.errors import OperatorError
from webapp.store.store import Store
from webapp.web.app import create_app
from webapp.web.http.quotas import Quotas
from webapp.web.server.addresses import is_loopback, reachable_origin
from webapp.web.server.handler import Handler
from webapp.web.server.websocket import Channel
from webapp.web.services import Services, Settings
from webapp.workers.pools import Pools
from webapp.workers.worker import LOG_FORMAT

MAX_CONNECTIONS = 20_000
_SPARE_FILES = 200
_BACKLOG = 2048
_SERVICE_RESTART = 1012


def _connection_limit() -> int:
    if sys.platform == "win32":
        return MAX_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = MAX_CONNECTIONS + _SPARE_FILES
    wanted = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        soft = wanted
    return max(soft - _SPARE_FILES, 50)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=both
        )
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise OperatorError(
                f"Port {port} is already in use. Choose another with --port."
            ) from None
        raise OperatorError(f"Cannot listen on {host}, port {port}: {error}") from None


def _greet(host: str, port: int, store: Store) -> None:
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    here = f"http://{shown}:{port}"
    click.echo(f"Qipan is ready at {here}")
    if (elsewhere := reachable_origin(here, host)) != here:
        click.echo(f"A phone on the same network can open {elsewhere}")
    elif is_loopback(here):
        click.echo(
            "To let a phone on the same network in: make run HOST=0.0.0.0, or --host 0.0.0.0"
        )
    click.echo(f"Games are kept in {store.database.name}{' (a new database)' * store.is_new}")


def _try_engine(engine: EngineCommand) -> None:
    try:
        UciClient(engine).close()
    except EngineError as error:
        raise OperatorError(f"The engine {engine.command!r} cannot be used: {error}") from None


def run(settings: Settings) -> None:
    """Serve until SIGINT or SIGTERM. Raises OperatorError."""
    logging.basicConfig(format=LOG_FORMAT)
    logging.getLogger("webapp").setLevel(logging.INFO)
    if settings.engine.outside:
        _try_engine(settings.engine.outside)
    cache.folder()  # Settled before any worker starts, so that all use the same one.
    gevent.config.track_greenlet_tree = False
    with (
        _listen(settings.host, settings.port) as listener,
        closing(Store(settings.database)) as store,
        closing(Pools(settings.workers, settings.engine)) as pools,
    ):
        registry = RoomRegistry(store, pools.computer)
        reviews = ReviewQueue(pools.reviews, store.reviews, registry.now)
        quotas = Quotas(enforced=settings.rate_limits)
        app = create_app(Services(settings, registry, pools, reviews, quotas))
        server = pywsgi.WSGIServer(
            listener,
            app,
            spawn=Pool(_connection_limit()),
            handler_class=Handler,
            environ={"SERVER_NAME": settings.host},  # Else it is looked up, which can take seconds.
        )
        stopping = Event()
        tasks = PeriodicTasks(registry)
        for number in (signal.SIGINT, signal.SIGTERM):
            gevent.signal_handler(number, stopping.set)
        gc.freeze()  # What is loaded by now stays, so the collector need not walk it again.
        gc.set_threshold(20_000, 20, 100)
        gc.enable()
        tasks.start()
        server.start()
        _greet(settings.host, listener.getsockname()[1], store)
        if code_cache.was_never_compiled():
            pools.preparer.request(None)
        stopping.wait()
        server.close()
        tasks.stop()
        for channel in list(Channel.everyone):
            channel.close(_SERVICE_RESTART)
        server.stop(timeout=1)
