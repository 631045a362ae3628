"""The options with which an operator chooses an outside engine."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from webapp.engines.xiangqi.uci.command import EngineCommand


def engine_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets both as `engine`, an EngineCommand or None."""

    @click.option(
        "--engine",
        metavar="COMMAND",
        envvar="QIPAN_ENGINE",
        show_envvar=True,
        help="A UCI engine for xiangqi, such as Pikafish. Default: the built-in one.",
    )
    @click.option(
        "--engine-option",
        "settings",
        metavar="NAME=VALUE",
        multiple=True,
        allow_from_autoenv=False,
        help="An option of that engine, such as EvalFile=pikafish.nnue. It may be repeated.",
    )
    @wraps(command)
    def with_engine(engine: str | None, settings: tuple[str, ...], **others: Any) -> None:
        try:
            if not all("=" in setting for setting in settings):
                raise ValueError("An engine's option is NAME=VALUE.")
            options = dict(setting.split("=", 1) for setting in settings)
            chosen = EngineCommand.of(engine and engine.strip(), options)
        except ValueError as error:
            raise click.UsageError(str(error)) from None
        command(engine=chosen, **others)

    return with_engine
