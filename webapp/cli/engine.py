"""`qipan uci`, `qipan gomocup` and `qipan prepare`."""

import os

import click

from webapp.engines import code_cache
from webapp.engines.cache import folder
from webapp.engines.five.gomocup import GomocupServer
from webapp.engines.resources import Need, Resources, prepare_now
from webapp.engines.xiangqi.endgames import files
from webapp.engines.xiangqi.endgames.common import COMMON_ENDINGS
from webapp.engines.xiangqi.endgames.ending import Ending
from webapp.engines.xiangqi.uci.server import UciServer
from webapp.text import ExplainedError

_NO_ROOM = "Make room in the cache, or set QIPAN_CACHE to another folder."


def prepare_aloud(need: Need) -> bool:
    if not code_cache.is_compiled():
        click.echo("The engine is warming up. That happens once.", err=True)
    if need and need.pieces:
        click.echo(f"Building the endgame table {need.name}. That happens once.", err=True)
    is_done = prepare_now(need)
    if not (is_done or code_cache.is_compiled()):
        raise click.ClickException(_NO_ROOM)
    return is_done


@click.command()
def uci() -> None:
    """Be a xiangqi engine for a GUI, by UCI or UCCI on standard input and output."""
    with click.open_file("-", encoding="utf-8-sig", errors="replace") as commands:
        server = UciServer(
            Resources(prepare=prepare_aloud),
            lambda text: click.echo(f"{text}\n".replace("\n", os.linesep).encode(), nl=False),
        )
        server.run(commands)


@click.command()
def gomocup() -> None:
    """Be an engine of five in a row for a Gomocup manager, on standard input and output."""
    with click.open_file("-", errors="replace") as commands:
        server = GomocupServer(
            Resources(prepare=prepare_aloud),
            lambda line: click.echo(f"{line}\r\n".encode(), nl=False),
        )
        server.run(iter(commands))


def _ending(name: str) -> Ending:
    try:
        ending = Ending.named(name)
    except ExplainedError as error:
        raise click.BadParameter(str(error), param_hint="ENDING") from None
    if ending.entries > files.MOST_ENTRIES:
        said = f"{name} has {ending.entries:,} positions, and the limit is {files.MOST_ENTRIES:,}."
        raise click.BadParameter(said, param_hint="ENDING")
    return ending


@click.command()
@click.argument("endings", nargs=-1, metavar="[ENDING]...")
def prepare(endings: tuple[str, ...]) -> None:
    """Compile the engine, and build endgame tables, ahead of need.

    An ENDING is its pieces as in a FEN, such as KRkaabb. The default is the common ones.
    """
    common = [
        each for each in map(Ending.named, COMMON_ENDINGS) if each.entries <= files.MOST_ENTRIES
    ]
    wanted = [_ending(name) for name in endings] or common
    prepare_aloud(None)
    for ending in wanted:
        files.delete_damaged(ending)
        if not (files.is_ready(ending) or prepare_aloud(ending)):
            raise click.ClickException(_NO_ROOM)
    click.echo(f"The engine and its tables are ready in {folder()}.")
