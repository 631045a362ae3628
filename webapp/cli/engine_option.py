"""The options with which an operator chooses the xiangqi engine."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from webapp.engines.choice import EngineChoice
from webapp.engines.limits import MOST_THREADS
from webapp.engines.xiangqi.uci.command import EngineCommand


def engine_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them all as `engine`, an EngineChoice."""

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
    @click.option(
        "--threads",
        type=click.IntRange(1, MOST_THREADS),
        default=1,
        show_default=True,
        show_envvar=True,
        help="For each search of the built-in xiangqi engine.",
    )
    @wraps(command)
    def with_engine(
        engine: str | None, settings: tuple[str, ...], threads: int, **others: Any
    ) -> None:
        try:
            if not all("=" in setting for setting in settings):
                raise ValueError("An engine's option is NAME=VALUE.")
            options = dict(setting.split("=", 1) for setting in settings)
            chosen = EngineCommand.of(engine and engine.strip(), options)
        except ValueError as error:
            raise click.UsageError(str(error)) from None
        command(engine=EngineChoice(chosen, threads), **others)

    return with_engine
