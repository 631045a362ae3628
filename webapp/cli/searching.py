"""`qipan solve`, `qipan analyse` and `qipan review`."""

import math
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import click

from webapp.checker.analysing import analysis_of
from webapp.checker.report import Analysis, Review, Solution
from webapp.checker.reviewing import review_of
from webapp.checker.solving import solution_of
from webapp.cli.engine import prepare_aloud
from webapp.cli.engine_option import engine_options
from webapp.cli.inputs import EXIT_CODES, Callback, input_options, read_files
from webapp.cli.printing import print_json, print_report
from webapp.cli.wording import Wording
from webapp.engines.choice import EngineChoice
from webapp.engines.resources import Resources
from webapp.engines.xiangqi.searching import MOST_LINES

Answer = TypeVar("Answer", bound=Solution | Analysis | Review)


def _seconds_option(default: float, meaning: str) -> Callable[[Callback], Callback]:
    def require_positive(_: click.Context, __: click.Parameter, seconds: float) -> float:
        if not 0 < seconds < math.inf:
            raise click.BadParameter("it must be above 0.")
        return seconds

    return click.option(
        "--seconds",
        type=float,
        default=default,
        show_default=True,
        callback=require_positive,
        help=meaning,
    )


_notation_option = click.option(
    "--notation",
    type=click.Choice(["iccs", "wxf", "zh-Hans", "zh-Hant"]),
    help="For xiangqi moves. Default: Chinese in Chinese, and else iccs.",
)


def _answer_each(
    answer_to: Callable[[Wording], Answer],
    worded: Callable[[Wording, Answer], Iterator[str]],
    files: tuple[str, ...],
    language: str,
    notation: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    status = 0
    notation = notation or ("iccs" if as_json or language == "en" else language)
    for source, record in read_files(files, options, slow=True):
        answer = answer_to(wording := Wording(record, language, notation))
        if not record.is_searchable:
            status = max(status, EXIT_CODES[record.verdict])
        if as_json:
            print_json(source, answer)
        else:
            print_report(source, record, [*worded(wording, answer)], language)
        sys.stdout.flush()
    sys.exit(status)


@click.command()
@_seconds_option(5, "For each position.")
@_notation_option
@input_options
def solve(seconds: float, **options: Any) -> None:
    """Prove who wins each position in each FILE, or on standard input.

    Exits with 0, or as `check` does if a position cannot be solved.
    """

    def answer_to(asked: Wording) -> Solution:
        return solution_of(asked.record, seconds, asked.language, Resources(prepare=prepare_aloud))

    _answer_each(answer_to, Wording.solution, **options)


@click.command()
@_seconds_option(2, "For each position.")
@click.option("--lines", type=click.IntRange(1, MOST_LINES), default=1, help="How many best moves.")
@engine_options
@_notation_option
@input_options
def analyse(seconds: float, lines: int, engine: EngineChoice, **options: Any) -> None:
    """Say who stands better in each position, and what to play.

    It reads each FILE, or standard input, and exits as `solve` does.
    """

    def answer_to(asked: Wording) -> Analysis:
        resources = Resources(engine, prepare=prepare_aloud)
        return analysis_of(asked.record, seconds, lines, asked.language, resources)

    _answer_each(answer_to, Wording.analysis, **options)


@click.command()
@_seconds_option(0.25, "For each move.")
@engine_options
@_notation_option
@input_options
def review(seconds: float, engine: EngineChoice, **options: Any) -> None:
    """Find the inaccuracies, mistakes and blunders in each game.

    It reads each FILE, or standard input, and exits as `solve` does.
    """

    def answer_to(asked: Wording) -> Review:
        job = asked.record, seconds, asked.language, Resources(engine, prepare=prepare_aloud)
        plies = len(asked.record.moves)
        is_hidden = not (plies and sys.stderr.isatty())
        with click.progressbar(length=plies, file=sys.stderr, hidden=is_hidden) as bar:
            return review_of(*job, on_move=lambda: bar.update(1), notation=asked.notation)

    _answer_each(answer_to, Wording.review, **options)
