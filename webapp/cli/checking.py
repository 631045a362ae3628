"""`qipan check`."""

import gc
import sys
from typing import Any

import click

from webapp.checker.reporting import report_on
from webapp.cli.inputs import EXIT_CODES, input_options, read_files
from webapp.cli.printing import print_json, print_report
from webapp.text import msg


@click.command()
@input_options
def check(files: tuple[str, ...], language: str, as_json: bool, **options: Any) -> None:
    """Judge the positions and games in each FILE, or on standard input.

    Exits with 0 if all are valid, 1 if one is impossible, and 2 if one is unreadable.
    """
    gc.freeze()  # What is loaded by now stays, so the collector need not walk it again.
    gc.set_threshold(20_000, 20, 100)
    status = 0
    for source, record in read_files(files, options, slow=False):
        report = report_on(record, language)
        status = max(status, EXIT_CODES[report.verdict])
        if as_json:
            print_json(source, report)
            continue
        lines = [*report.summary, *(f"({note.message})" for note in report.notes)]
        if opening := report.opening:
            said = msg("Opening: {code} {name}", code=opening.code, name=opening.name)
            lines.append(said.render(language))
        if report.answer:
            lines.append(msg("Answer: {answer}", answer=report.answer).render(language))
        if report.returns:
            said = msg("LeetCode {n} returns:", n=348 if report.format == "calls" else 794)
            lines.append(f"{said.render(language)} {report.returns}")
        print_report(source, record, lines, language)
    sys.exit(status)
