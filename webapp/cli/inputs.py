"""The files, and the options for reading them, that several commands share."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, TypeVar, cast

import click

from webapp.checker.checking import read_options
from webapp.formats.decoding import ENCODINGS
from webapp.formats.written_record import unreadable
from webapp.games.registry import GAMES, RULES
from webapp.games.tictactoe.grid import MAX_SIZE
from webapp.paste.options import Options
from webapp.paste.reading import read_records
from webapp.records.record import Record
from webapp.text import LANGUAGES, ExplainedError, msg

Callback = TypeVar("Callback", bound=Callable[..., None])
_LONG_FILE = 1_000_000  # Bytes.
EXIT_CODES = {"valid": 0, "impossible": 1, "unreadable": 2}


def input_options(command: Callback) -> Callback:
    for option in (
        click.argument("files", nargs=-1, metavar="[FILE]..."),
        click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line."),
        click.option("--language", type=click.Choice(list(LANGUAGES)), default="en"),
        click.option("--encoding", help=f"Default: find out. One of {', '.join(ENCODINGS)}."),
        click.option(
            "--rule",
            type=click.Choice(list(RULES)),
            help="Of five in a row. Default: as the text says.",
        ),
        click.option("--k", type=click.IntRange(2, MAX_SIZE), help="Marks in a row that win."),
        click.option("--game", type=click.Choice(list(GAMES)), help="Default: find out."),
    ):
        command = option(command)
    return command


def _read(name: str, options: Options, *, slow: bool) -> Iterator[Record]:
    """A long file's progress is counted in bytes. A search shows each answer as it comes."""
    try:
        with click.open_file(name, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            shown = size > _LONG_FILE and not slow and sys.stderr.isatty()
            with click.progressbar(
                length=size, label=name, file=sys.stderr, hidden=not shown
            ) as bar:
                for record in read_records(cast("BinaryIO", file), options):
                    if shown:
                        bar.update(file.tell() - bar.pos)
                    if shown and sys.stdout.isatty():
                        click.echo("\r\x1b[K", nl=False, err=True)  # The bar redraws below.
                    yield record
    except OSError as error:
        yield unreadable(
            "unrecognised", msg("The file cannot be read: {cause}.", cause=error.strerror)
        )


def read_files(
    files: tuple[str, ...], asked: dict[str, Any], *, slow: bool
) -> Iterator[tuple[str, Record]]:
    try:
        options = read_options(**asked)
    except ExplainedError as error:
        raise click.UsageError(error.message.render()) from None
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows gives a pipe its old code page, which may have no Chinese.
        is_pipe = sys.platform == "win32" and not sys.stdout.isatty()
        sys.stdout.reconfigure(encoding="utf-8" if is_pipe else None, errors="backslashreplace")
    for name in files or ("-",):
        for record in _read(name, options, slow=slow):
            yield name, record
