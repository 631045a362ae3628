"""What the checker asks of a game."""

from dataclasses import dataclass, field
from typing import Protocol

from webapp.formats.items import Document
from webapp.games.drawing import Drawing, Marked, View
from webapp.games.endings import ending
from webapp.games.faults import Fault
from webapp.games.outcome import Outcome
from webapp.games.protocol import Setup
from webapp.records.tree import Node, Path, Record
from webapp.text import Message, Notated, msg

_MOST_MOVES_NAMED = 12
NO_MOVE_HERE = msg("No move can be played in an impossible position.")


@dataclass
class Judgement:
    """What the rules say of one position in a record, in no language yet."""

    position: str
    to_move: str | None = None
    faults: list[Fault] = field(default_factory=list)
    outcome: Outcome | None = None  # None where the faults make it meaningless.
    summary: list[Message] = field(default_factory=list)
    start: str | None = None
    moves: list[str] = field(default_factory=list)
    legal_moves: list[str] = field(default_factory=list)
    winning_moves: list[str] = field(default_factory=list)
    marks: dict[str, list[str]] = field(default_factory=dict)
    check: bool | None = None
    cycle_from: int | None = None
    answer: str | None = None
    returns: str | None = None
    k: int | None = None

    @property
    def setup(self) -> Setup:
        """For a record that starts here."""
        return Setup(self.position, k=self.k)

    def conclude(self, outcome: Outcome, names: dict[str, Message | str]) -> None:
        self.outcome = outcome
        if outcome.reason:
            winner, loser = sorted(names, key=lambda side: side != outcome.winner)
            self.summary.append(ending(outcome.reason, names[winner], names[loser]))
        else:
            self.summary.append(msg("{side} to move.", side=names[self.to_move or ""]))

    def name_wins(self, moves: list[Notated]) -> None:
        self.winning_moves = [move.plain for move in moves]
        if not moves or (self.outcome and self.outcome.over):
            return
        shown, more = moves[:_MOST_MOVES_NAMED], ["…"] * (len(moves) > _MOST_MOVES_NAMED)
        spelt = {
            n: " / ".join([*(str(m.by_notation[n]) for m in shown), *more])
            for n in shown[0].by_notation
        }
        plain = " / ".join([*(move.plain for move in shown), *more])
        self.summary.append(msg("Wins at once: {moves}", moves=Notated(plain, spelt)))


class Adapter(Protocol):
    file_suffix: str

    def judge(self, record: Record, path: Path, document: Document) -> Judgement: ...

    def require_legal(self, record: Record) -> None:
        """For a record that no reader made. Raises ExplainedError. Its start may be impossible."""

    def move_number(self, setup: Setup, ply: int) -> int:
        """As a record prints it. The first ply is 1."""

    def spell(self, record: Record) -> dict[Node, dict[str, str]]:
        """Each move in the game's other notations, if it has any."""

    def write(self, record: Record, notation: str = "iccs") -> str:
        """A file that reads back as the same record."""

    def draw(self, judgement: Judgement, marked: Marked, view: View) -> Drawing: ...
