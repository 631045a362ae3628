"""Makes a book of records, and tests those that come back from a browser."""

from collections.abc import Iterable

from webapp.checker.checking import read_options
from webapp.formats import pgn
from webapp.games.registry import UNKNOWN
from webapp.records.flat import Book, FlatRecord, flatten, restore
from webapp.records.movetext import MARK
from webapp.records.record import Record
from webapp.text import ExplainedError, msg


def book_of(records: Iterable[Record]) -> Book:
    items = [*map(flatten, records)]
    return Book(items, items[0].title if len(items) == 1 else "")


def _require_writable(item: FlatRecord) -> None:
    """Whatever is accepted must read back the same from a download."""
    for name, value in item.tags.items():
        if not pgn.TAG_NAME.fullmatch(name):
            said = msg("A tag's name is letters and digits, which “{name}” is not.", name=name[:50])
            raise ExplainedError(said)
        if item.game and pgn.changes_reading(item.game, name, value):
            said = msg("The tag {name} would change how the game is read.", name=name)
            raise ExplainedError(said)
    for node in (each for played in item.nodes for each in (played, *played.unplayed)):
        if node.mark and not MARK.fullmatch(node.mark):
            said = msg("“{mark}” is not a mark, such as !? or $14.", mark=node.mark[:20])
            raise ExplainedError(said)


def accept(item: FlatRecord) -> Record:
    """For one that a browser has sent. Raises ExplainedError."""
    read_options(item.game, item.k)
    record = restore(item)
    is_puzzle_at_fault = item.nodes and record.end.fault and not record.variant.is_played
    is_whole = record.start and record.variant is not UNKNOWN if item.nodes else item.fault
    if is_puzzle_at_fault or not is_whole:
        raise ExplainedError(msg("There is nothing to check."))
    _require_writable(item)
    record.require_legal()
    return record
