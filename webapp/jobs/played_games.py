"""The job of writing a played game's record."""

from datetime import UTC, datetime

from webapp.formats import pgn
from webapp.games.outcome import Outcome
from webapp.match.terms import Terms
from webapp.records.record import Record
from webapp.text import msg


def write_game(
    terms: Terms,
    names: dict[str, str],
    guest: str,
    moves: list[str],
    outcome: Outcome,
    language: str,
) -> str:
    """`guest` is the side of that seat, which is the computer's if it plays."""
    tags = {"Date": datetime.fromtimestamp(terms.created / 1000, UTC).strftime("%Y.%m.%d")}
    tags |= {side.title(): names.get(side, "?") for side in terms.variant.sides}
    if terms.computer:
        name = msg("Computer, level {n}", n=terms.computer.level)
        tags[guest.title()] = name.render(language)
    tags["Result"] = pgn.result_tag(outcome, terms.variant.sides[0])
    if outcome.reason:
        tags["Termination"] = outcome.reason
    record = Record.of_moves(terms.variant, terms.start, moves)
    record.tags = tags
    return pgn.write_game(record)
