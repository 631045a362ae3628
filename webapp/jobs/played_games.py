"""The job of writing a played game's record."""

from collections.abc import Callable
from datetime import UTC, datetime

from webapp.formats import pgn
from webapp.formats.five.sgf_writing import write_sgf
from webapp.formats.xiangqi.xqf_writing import write_xqf
from webapp.match.played import PlayedGame
from webapp.records.record import Record
from webapp.text import msg

WRITERS: dict[str, Callable[[Record], str | bytes]] = {
    "pgn": pgn.write_game,
    "sgf": write_sgf,
    "xqf": write_xqf,
}


def write_game(game: PlayedGame, language: str) -> str:
    return pgn.write_game(_record_of(game, language))


def write_file(game: PlayedGame, language: str, kind: str) -> str | bytes:
    """`kind` is a key of WRITERS."""
    return WRITERS[kind](_record_of(game, language))


def _record_of(game: PlayedGame, language: str) -> Record:
    terms, outcome = game.terms, game.outcome
    tags = {"Date": datetime.fromtimestamp(terms.created / 1000, UTC).strftime("%Y.%m.%d")}
    tags |= {side.title(): game.names.get(side, "?") for side in terms.variant.sides}
    if terms.computer:
        name = msg("Computer, level {n}", n=terms.computer.level)
        tags[game.guest.title()] = name.render(language)
    tags["Result"] = pgn.result_tag(outcome, terms.variant.sides[0])
    if outcome.reason:
        tags["Termination"] = outcome.reason
    if game.opening_stones:
        tags["Swap2"] = str(game.opening_stones)
    record = Record.of_moves(terms.variant, terms.start, game.moves)
    record.tags = tags | dict(game.more_tags)
    return record.with_opening_tags(language)
