"""`qipan check` and `qipan solve`."""

import io
import math
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import click
import msgspec

from webapp.checker.checking import Checked, read_options
from webapp.checker.report import VERDICTS, Report, Solution
from webapp.checker.solving import solution_of
from webapp.engines.proof import time_limit
from webapp.formats.decoding import ENCODINGS
from webapp.formats.detection import MAX_BYTES, Input, Options, read_input
from webapp.formats.items import unreadable
from webapp.formats.source import Source
from webapp.games.registry import GAME_NAMES
from webapp.games.tictactoe.grid import MAX_SIZE
from webapp.text import LANGUAGES, ExplainedError, msg

Callback = TypeVar("Callback", bound=Callable[..., None])
_EXIT_CODES = {"valid": 0, "impossible": 1, "unreadable": 2}
# JSON allows these raw, but a terminal acts on them.
_CONTROLS = re.compile("[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_COLOURS = {"valid": "green", "impossible": "red", "unreadable": "yellow"}


def _input_options(command: Callback) -> Callback:
    for option in (
        click.argument("files", nargs=-1, metavar="[FILE]..."),
        click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line."),
        click.option("--language", type=click.Choice(list(LANGUAGES)), default="en"),
        click.option("--encoding", help=f"Default: find out. One of {', '.join(ENCODINGS)}."),
        click.option("--k", type=click.IntRange(2, MAX_SIZE), help="Marks in a row that win."),
        click.option("--game", type=click.Choice(list(GAME_NAMES)), help="Default: find out."),
    ):
        command = option(command)
    return command


def _read(name: str, options: Options) -> Input:
    try:
        if name == "-":
            return read_input(sys.stdin.buffer.read(MAX_BYTES + 1), options)
        with Path(name).open("rb") as file:
            return read_input(file.read(MAX_BYTES + 1), options)
    except OSError as error:
        cause = msg("The file cannot be read: {cause}.", cause=error.strerror)
        return Input([unreadable("unrecognised", cause)], Source(""))


def _checked(
    files: tuple[str, ...], asked: dict[str, Any], *, slow: bool
) -> Iterator[tuple[str, Checked]]:
    try:
        options = read_options(**asked)
    except ExplainedError as error:
        raise click.UsageError(error.message.render()) from None
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows gives a pipe its old code page, which may have no Chinese.
        is_pipe = sys.platform == "win32" and not sys.stdout.isatty()
        sys.stdout.reconfigure(encoding="utf-8" if is_pipe else None, errors="backslashreplace")
    for name in files or ("-",):
        found = _read(name, options)
        long = len(found.items) > 1 if slow else sum(item.work for item in found.items) > 10_000
        shown = long and sys.stderr.isatty()
        with click.progressbar(
            found.documents(), len(found.items), name, file=sys.stderr, hidden=not shown
        ) as bar:
            for document in bar:
                checked = Checked.of(document)
                if shown and sys.stdout.isatty():
                    click.echo("\r\x1b[K", nl=False, err=True)  # The bar redraws below the report.
                yield name, checked


def _print_json(source: str, answer: Report | Solution) -> None:
    name = source.encode(errors="replace").decode()
    line = msgspec.json.encode({"source": name, **msgspec.structs.asdict(answer)}).decode()
    line = _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
    sys.stdout.buffer.write(f"{line}\n".encode())


def _print(source: str, report: Report, lines: list[str], language: str) -> None:
    verdict = click.style(VERDICTS[report.verdict].render(language), _COLOURS[report.verdict])
    about = [GAME_NAMES[report.game].render(language)] if report.game else []
    heading = " · ".join(filter(None, ["" if source == "-" else source, *about, report.title]))
    position = [report.position] if report.position and len(report.position) < 250 else []
    click.echo(f"{_printable(heading)}: {verdict}" if heading else verdict)
    for line in (*position, *(fault.message for fault in report.faults), *lines):
        if line:
            click.echo(f"  {_printable(line)}")


def _printable(text: str) -> str:
    """A title or an excerpt must not carry control codes to the terminal."""
    return "".join(char if char.isprintable() else " " for char in text)


@click.command()
@_input_options
def check(files: tuple[str, ...], language: str, as_json: bool, **options: Any) -> None:
    """Judge the positions and games in each FILE, or on standard input.

    Exits with 0 if all are valid, 1 if one is impossible, and 2 if one is unreadable.
    """
    status = 0
    for source, checked in _checked(files, options, slow=False):
        report = checked.report(language)
        status = max(status, _EXIT_CODES[report.verdict])
        if as_json:
            _print_json(source, report)
            continue
        lines = [*report.summary, *(f"({note.message})" for note in report.notes)]
        if report.answer:
            lines.append(msg("Answer: {answer}", answer=report.answer).render(language))
        if report.returns:
            said = msg("LeetCode {n} returns:", n=348 if report.format == "calls" else 794)
            lines.append(f"{said.render(language)} {report.returns}")
        _print(source, report, lines, language)
    sys.exit(status)


@click.command()
@click.option("--seconds", type=float, default=5, show_default=True, help="For each position.")
@_input_options
def solve(
    files: tuple[str, ...], language: str, as_json: bool, seconds: float, **options: Any
) -> None:
    """Prove who wins each position in each FILE, or on standard input.

    Exits with 0, or as `check` does if a position cannot be solved.
    """
    if not 0 < seconds < math.inf:
        raise click.BadParameter("it must be above 0.", param_hint="--seconds")
    status = 0
    for source, checked in _checked(files, options, slow=True):
        solution = solution_of(checked, time_limit(seconds), language)
        if solution.value is None:
            status = max(status, _EXIT_CODES[checked.verdict])
        if as_json:
            _print_json(source, solution)
        else:
            _print(
                source,
                checked.report(language),
                [*solution.summary, " ".join(solution.line)],
                language,
            )
        sys.stdout.flush()
    sys.exit(status)
