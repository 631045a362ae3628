"""The job of writing a played game's record."""

from datetime import UTC, datetime

from webapp.checker.adapters import ADAPTERS
from webapp.games.outcome import Outcome
from webapp.games.registry import GAMES
from webapp.match.terms import Terms
from webapp.records import pgn
from webapp.records.tree import Record
from webapp.text import msg


def write_game(
    terms: Terms, names: dict[str, str], moves: list[str], outcome: Outcome, language: str
) -> str:
    rules = GAMES[terms.game]
    tags = {"Date": datetime.fromtimestamp(terms.created / 1000, UTC).strftime("%Y.%m.%d")}
    tags |= {side.title(): names.get(side, "?") for side in rules.sides}
    if terms.computer:
        name = msg("Computer, level {n}", n=terms.computer.level)
        tags[terms.computer.side.title()] = name.render(language)
    tags["Result"] = pgn.result_tag(outcome, rules.sides[0])
    if outcome.reason:
        tags["Termination"] = outcome.reason
    record = Record.of_moves(terms.game, terms.setup, moves)
    record.tags = tags
    return ADAPTERS[terms.game].write(record)
