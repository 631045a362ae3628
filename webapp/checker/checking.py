"""Checks an input: a report for each position or game in it."""

import math
from collections.abc import Iterator
from typing import BinaryIO

from webapp.checker.report import Report
from webapp.checker.reporting import report_on
from webapp.formats.decoding import codec_for
from webapp.games.registry import GAMES, RULES
from webapp.games.tictactoe.grid import MAX_SIZE
from webapp.paste.options import Options
from webapp.paste.reading import read_records
from webapp.records.record import Record
from webapp.text import LANGUAGES, ExplainedError, known_language, msg


def read_options(
    game: str | None, k: int | None, encoding: str | None = None, rule: str | None = None
) -> Options:
    """Raises ExplainedError, which is a ValueError."""
    if rule is not None:
        if (
            not (variant := RULES.get(rule))
            or game not in (None, variant.game)
            or k not in (None, variant.k)
        ):
            raise ExplainedError(
                msg("A rule is for five in a row, and is one of: {rules}.", rules=[*RULES])
            )
        game, k = variant.game, variant.k
    if game is not None and game not in GAMES:
        raise ExplainedError(msg("The game must be one of: {games}.", games=list(GAMES)))
    if k is not None and (type(k) is not int or not 2 <= k <= MAX_SIZE):
        raise ExplainedError(msg("The run length must be from 2 to {most}.", most=MAX_SIZE))
    return Options(game, k, None if encoding is None else codec_for(encoding), rule)


def require_language(tag: str | None) -> str:
    if language := known_language(tag or "en"):
        return language
    raise ValueError(f"The language must be one of: {', '.join(LANGUAGES)}.")


def require_seconds(seconds: float) -> None:
    if not 0 < seconds < math.inf:
        raise ValueError("seconds must be above 0.")


def records_in(
    text: str | bytes | BinaryIO,
    game: str | None,
    k: int | None,
    encoding: str | None,
    rule: str | None,
) -> Iterator[Record]:
    return read_records(text, read_options(game, k, encoding, rule))


def check(
    text: str | bytes,
    game: str | None = None,
    k: int | None = None,
    language: str | None = None,
    *,
    encoding: str | None = None,
    rule: str | None = None,
) -> list[Report]:
    """Report on each position or game in a text or a file's bytes.

    No input raises an error. An option that is unknown, or out of range, does.
    """
    return [*check_each(text, game, k, language, encoding=encoding, rule=rule)]


def check_each(
    text: str | bytes | BinaryIO,
    game: str | None = None,
    k: int | None = None,
    language: str | None = None,
    *,
    encoding: str | None = None,
    rule: str | None = None,
) -> Iterator[Report]:
    """As `check`, but a report at a time. It reads an open binary file as it goes."""
    language = require_language(language)
    return (report_on(each, language) for each in records_in(text, game, k, encoding, rule))
