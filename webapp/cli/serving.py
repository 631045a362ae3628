"""`qipan serve`, `qipan backup` and `qipan copy`.

Each imports the server's modules only when run: gevent must patch first, and `check` needs none.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from webapp.cli.engine_option import engine_options
from webapp.engines.choice import EngineChoice

database_option = click.option(
    "--database",
    metavar="URL",
    envvar="QIPAN_DATABASE",
    show_envvar=True,
    help="A SQLAlchemy URL. Default: a SQLite file in your data folder.",
)


def _switch(name: str, purpose: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(
        name, type=click.BOOL, default="on", metavar="on|off", show_envvar=True, help=purpose
    )


@contextmanager
def plain_errors() -> Iterator[None]:
    from webapp.store.errors import OperatorError

    try:
        yield
    except OperatorError as error:
        raise click.ClickException(str(error)) from None


@click.command(context_settings={"auto_envvar_prefix": "QIPAN"})
@click.option("--host", default="127.0.0.1", show_default=True, show_envvar=True)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, show_envvar=True
)
@database_option
@click.option(
    "--trusted-proxies",
    type=click.IntRange(0, 9),
    default=0,
    show_envvar=True,
    help="How many proxies in front of Qipan may set X-Forwarded headers. Default: none.",
)
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=2,
    show_default=True,
    show_envvar=True,
    help="Processes in each of four pools: checks, searches, reviews and the computer.",
)
@_switch("--rate-limits", "Turn off for load tests only.")
@_switch("--public-lobby", "Turn off to allow no games that are open to anyone.")
@_switch("--chat", "Turn off to allow no chat, except in the games of a club that has it on.")
@engine_options
def serve(
    host: str,
    port: int,
    database: str | None,
    trusted_proxies: int,
    workers: int,
    rate_limits: bool,
    public_lobby: bool,
    chat: bool,
    engine: EngineChoice,
) -> None:
    """Start the web server."""
    gc.disable()  # Importing makes no garbage. The server turns it on again.
    from gevent import monkey

    monkey.patch_all()

    from webapp.web.server.run import run
    from webapp.web.services import Settings

    with plain_errors():
        run(
            Settings(
                host,
                port,
                database,
                trusted_proxies,
                workers,
                rate_limits,
                engine,
                public_lobby,
                chat,
            )
        )


@click.command()
@database_option
@click.argument("target", type=click.Path(path_type=Path))
def backup(database: str | None, target: Path) -> None:
    """Write a consistent copy of the database to the new SQLite file TARGET, even while serving."""
    from webapp.store.database import Database
    from webapp.store.transfer import back_up

    with plain_errors(), closing(Database(database)) as source:
        counts = back_up(source, target)
    click.echo(f"Backed up {counts} to {target}.")


@click.command()
@database_option
@click.argument("target", metavar="TARGET_URL")
def copy(database: str | None, target: str) -> None:
    """Copy everything into an empty database, such as PostgreSQL. Stop the server first."""
    from webapp.store.database import Database
    from webapp.store.transfer import copy_all

    with plain_errors(), closing(Database(database)) as source, closing(Database(target)) as new:
        counts = copy_all(source, new)
    click.echo(f"Copied {counts}.")
