"""The limit on the records that are held in memory together."""

from webapp.formats.written_record import WrittenRecord
from webapp.records.written_tree import MAX_MOVES, TooLarge
from webapp.text import msg

MAX_ITEMS = 20_000
_TOO_MANY_ITEMS = msg(
    "One input may hold up to {items} positions or games, with about {moves} moves in all. "
    "That is some 6,000 whole games. "
    "Split it into parts, or use “qipan check”, which reads a PGN file of any length.",
    items=MAX_ITEMS,
    moves=MAX_MOVES,
)


def _work(record: WrittenRecord) -> int:
    """What judging it costs, in moves."""
    cells_a_move = {"tictactoe": 4, "capture": 100}.get(record.variant.game)
    return record.tree.size + (1 + len(record.start) // cells_a_move if cells_a_move else 20)


class Collection:
    def __init__(self) -> None:
        self.records: list[WrittenRecord] = []
        self._work = 0

    def add(self, record: WrittenRecord) -> None:
        """Raises TooLarge."""
        self.records.append(record)
        self._work += _work(record)
        if len(self.records) > MAX_ITEMS or self._work > MAX_MOVES:
            raise TooLarge(_TOO_MANY_ITEMS)
