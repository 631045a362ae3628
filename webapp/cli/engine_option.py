"""The option with which an operator chooses an outside engine."""

import shlex

import click


def _require_command(_: click.Context, __: click.Parameter, command: str | None) -> str | None:
    try:
        return command if command and shlex.split(command, posix=False) else None
    except ValueError as error:
        raise click.BadParameter(f"{str(error).lower()}.") from None


engine_option = click.option(
    "--engine",
    metavar="COMMAND",
    envvar="QIPAN_ENGINE",
    show_envvar=True,
    callback=_require_command,
    help="A UCI engine for xiangqi, such as Pikafish. Default: the built-in one.",
)
