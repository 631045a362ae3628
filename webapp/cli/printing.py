"""Prints answers, for people or as JSON."""

import re
import sys

import click
import msgspec

from webapp.checker.report import VERDICTS
from webapp.records.record import Record

# JSON allows these raw, but a terminal acts on them.
_CONTROLS = re.compile("[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_COLOURS = {"valid": "green", "impossible": "red", "unreadable": "yellow"}


def print_json(source: str, answer: msgspec.Struct) -> None:
    name = source.encode(errors="replace").decode()
    line = msgspec.json.encode({"source": name, **msgspec.structs.asdict(answer)}).decode()
    line = _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
    sys.stdout.buffer.write(f"{line}\n".encode())


def print_report(source: str, record: Record, lines: list[str], language: str) -> None:
    judged = record.judgement
    verdict = click.style(VERDICTS[record.verdict].render(language), _COLOURS[record.verdict])
    about = "" if source == "-" else source, record.variant.name.render(language), record.title
    heading = " · ".join(filter(None, about))
    position = judged.position * (len(judged.position) < 250)
    first = f"{_printable(heading)}: {verdict}" if heading else verdict
    rest = position, *(fault.message.render(language) for fault in judged.faults), *lines
    click.echo("\n  ".join([first, *map(_printable, filter(None, rest))]))


def _printable(text: str) -> str:
    """A title or an excerpt must not carry control codes to the terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else " " for char in text)
