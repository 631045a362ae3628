"""Checks an input: a report for each position or game in it."""

from webapp.checker import capture, tictactoe, xiangqi
from webapp.checker.report import Report, Reporter
from webapp.formats.detection import GAME_NAMES, find_all
from webapp.formats.grids.capture import PuzzleFind
from webapp.formats.source import ParsedItem, Source, Unreadable
from webapp.formats.tictactoe.entry import Entry
from webapp.formats.xiangqi.record import Record
from webapp.games.tictactoe.grid import MAX_SIZE
from webapp.text import LANGUAGES, ExplainedError, known_language, msg


def require_options(game: str | None, k: int | None) -> None:
    if game is not None and game not in GAME_NAMES:
        raise ExplainedError(msg("The game must be one of: {games}.", games=list(GAME_NAMES)))
    if k is not None and (type(k) is not int or not 2 <= k <= MAX_SIZE):
        raise ExplainedError(msg("The run length must be from 2 to {most}.", most=MAX_SIZE))


def require_language(tag: str | None) -> str:
    if language := known_language(tag or "en"):
        return language
    raise ValueError(f"The language must be one of: {', '.join(LANGUAGES)}.")


def check(
    text: str | bytes, game: str | None = None, k: int | None = None, language: str | None = None
) -> list[Report]:
    """Report on each position or game in a text or a file's bytes.

    No input raises an error; an unknown `game` or `language`, or a `k` out of range, does.
    """
    require_options(game, k)
    language = require_language(language)
    found = find_all(text, game, k)
    return [report_on(find, found.source, language) for find in found.finds]


def report_on(find: ParsedItem, source: Source, language: str, notation: str = "iccs") -> Report:
    reporter = Reporter(find, language, notation)
    if isinstance(find, Record):
        return xiangqi.report_on(find, reporter, source)
    if isinstance(find, Entry):
        return tictactoe.report_on(find, reporter)
    if isinstance(find, PuzzleFind):
        return capture.report_on(find.puzzle, reporter)
    assert isinstance(find, Unreadable)
    return reporter.unreadable(find.code, find.message)
