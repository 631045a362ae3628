"""`qipan solve`, `qipan analyse` and `qipan review`."""

import math
import sys
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import click

from webapp.checker.adapters import ADAPTERS
from webapp.checker.analysing import analysis_of
from webapp.checker.checking import Checked
from webapp.checker.report import JUDGEMENTS, Analysis, Review, Solution
from webapp.checker.reviewing import review_of
from webapp.checker.solving import solution_of
from webapp.cli.engine import engine_option, prepare_aloud
from webapp.cli.inputs import EXIT_CODES, Callback, input_options, read_files
from webapp.cli.printing import print_json, print_report
from webapp.engines.resources import Resources
from webapp.engines.xiangqi.scores import DECIDED
from webapp.engines.xiangqi.searching import MOST_LINES
from webapp.text import msg

Answer = TypeVar("Answer", bound=Solution | Analysis | Review)
_MOVES_SHOWN = 8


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


def _answer_each(
    answer_to: Callable[[Checked, str], Answer],
    details: Callable[[Answer, Checked, str], Iterator[str]],
    files: tuple[str, ...],
    language: str,
    as_json: bool,
    **options: Any,
) -> None:
    status = 0
    for source, checked in read_files(files, options, slow=True):
        answer = answer_to(checked, language)
        if not checked.searchable_outcome:
            status = max(status, EXIT_CODES[checked.verdict])
        if as_json:
            print_json(source, answer)
        else:
            lines = list(details(answer, checked, language))
            print_report(source, checked.report(language), lines, language)
        sys.stdout.flush()
    sys.exit(status)


def _signed(score: int | None) -> str:
    if score is None:
        return ""
    return f"{score / 100:+.1f}" if abs(score) < DECIDED else "+#" if score > 0 else "-#"


@click.command()
@_seconds_option(5, "For each position.")
@input_options
def solve(seconds: float, **options: Any) -> None:
    """Prove who wins each position in each FILE, or on standard input.

    Exits with 0, or as `check` does if a position cannot be solved.
    """

    def answer_to(checked: Checked, language: str) -> Solution:
        return solution_of(checked, seconds, language, Resources(prepare=prepare_aloud))

    def details(solution: Solution, *_: object) -> Iterator[str]:
        yield from (*solution.summary, " ".join(solution.line))

    _answer_each(answer_to, details, **options)


@click.command()
@_seconds_option(2, "For each position.")
@click.option("--lines", type=click.IntRange(1, MOST_LINES), default=1, help="How many best moves.")
@engine_option
@input_options
def analyse(seconds: float, lines: int, engine: str | None, **options: Any) -> None:
    """Say who stands better in each position, and what to play.

    It reads each FILE, or standard input, and exits as `solve` does.
    """

    def answer_to(checked: Checked, language: str) -> Analysis:
        resources = Resources(engine, prepare=prepare_aloud)
        return analysis_of(checked, seconds, lines, language, resources)

    def details(analysis: Analysis, _: Checked, language: str) -> Iterator[str]:
        yield from analysis.summary
        for line in analysis.lines:
            yield f"{_signed(line.score):>5}  {' '.join(line.moves)}"
        if analysis.depth and analysis.value == "unknown":
            said = msg("{engine}, depth {depth}", engine=analysis.engine, depth=analysis.depth)
            yield f"({said.render(language)})"

    _answer_each(answer_to, details, **options)


def _judged_moves(review: Review, checked: Checked, language: str) -> Iterator[str]:
    record = checked.document.record
    for move in review.moves:
        if record and (move.judgement or move.remark):
            number = ADAPTERS[record.game].move_number(record.setup, move.ply)
            verdict = JUDGEMENTS[move.judgement].render(language) if move.judgement else ""
            better = msg("Better: {moves}", moves=" ".join(move.line[:_MOVES_SHOWN]))
            parts = _signed(move.score), verdict, move.remark, better.render(language)
            yield f"{number:>3}. {move.move}  {'  '.join(filter(None, parts))}"
    yield from review.summary


@click.command()
@_seconds_option(0.25, "For each move.")
@engine_option
@input_options
def review(seconds: float, engine: str | None, **options: Any) -> None:
    """Find the inaccuracies, mistakes and blunders in each game.

    It reads each FILE, or standard input, and exits as `solve` does.
    """

    def answer_to(checked: Checked, language: str) -> Review:
        resources, plies = Resources(engine, prepare=prepare_aloud), len(checked.path)
        is_hidden = not (plies and sys.stderr.isatty())
        with click.progressbar(length=plies, file=sys.stderr, hidden=is_hidden) as bar:
            return review_of(checked, seconds, language, resources, lambda: bar.update(1))

    _answer_each(answer_to, _judged_moves, **options)
