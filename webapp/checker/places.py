"""A position that a page has reached, and a move tried from it."""

from msgspec import Struct

from webapp.checker.adapters.base import NO_MOVE_HERE
from webapp.checker.books import FlatNode, Item, checked_document
from webapp.checker.checking import Checked
from webapp.games.faults import IllegalMove
from webapp.games.protocol import Setup
from webapp.games.registry import GAMES


class Place(Struct, frozen=True):
    game: str
    start: str
    k: int | None = None
    moves: tuple[str, ...] = ()
    format: str | None = None

    @classmethod
    def of_main_line(cls, item: Item) -> "Place":
        return cls(item.game or "", item.start, item.k, tuple(n.move for n in item.main_line[1:]))

    def check(self) -> Checked:
        """Raises ExplainedError."""
        nodes = [FlatNode(parent, move) for parent, move in enumerate(("", *self.moves), -1)]
        item = Item(self.game, self.format, start=self.start, k=self.k, nodes=nodes)
        return Checked.of(checked_document(item))

    def up_to(self, ply: int) -> "Place":
        return Place(self.game, self.start, self.k, self.moves[:ply])

    def after(self, move: str) -> "Place":
        return Place(self.game, self.start, self.k, (*self.moves, move))


def read_move(checked: Checked, text: str) -> str:
    """The usual name of a move in any notation. Raises IllegalMove."""
    record, judged = checked.document.record, checked.judgement
    if not (record and record.game in GAMES and judged and judged.outcome):
        raise IllegalMove(NO_MOVE_HERE)
    play = GAMES[record.game].begin(Setup(judged.position, k=record.setup.k))
    return play.read_move(text, typed=True)
