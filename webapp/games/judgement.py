"""What the rules say of one position, in no language yet."""

from dataclasses import dataclass, field

from webapp.games.endings import ending
from webapp.games.faults import Fault
from webapp.games.names import Name
from webapp.games.outcome import Outcome
from webapp.text import Message, Notated, msg

_MOST_MOVES_NAMED = 12


@dataclass
class Judgement:
    position: str
    to_move: str | None = None
    faults: list[Fault] = field(default_factory=list)
    outcome: Outcome | None = None  # None where the faults make it meaningless.
    summary: list[Message] = field(default_factory=list)
    start: str | None = None
    moves: list[str] = field(default_factory=list)
    legal_moves: list[str] = field(default_factory=list)
    winning_moves: list[str] = field(default_factory=list)
    spoiler: Message | None = None  # The sentence of the summary that names those.
    forbidden: list[str] = field(default_factory=list)
    marks: dict[str, list[str]] = field(default_factory=dict)
    check: bool | None = None
    patterns: list[Name] = field(default_factory=list)  # Of a mate.
    cycle_from: int | None = None
    answer: str | None = None
    returns: str | None = None

    def conclude(self, outcome: Outcome, names: dict[str, Message]) -> None:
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
        shown = moves[:_MOST_MOVES_NAMED]
        more = ["…"] * (len(moves) > _MOST_MOVES_NAMED)
        spelt = {
            n: " / ".join([*(str(m.by_notation[n]) for m in shown), *more])
            for n in shown[0].by_notation
        }
        plain = " / ".join([*(move.plain for move in shown), *more])
        self.spoiler = msg("Wins at once: {moves}", moves=Notated(plain, spelt))
        self.summary.append(self.spoiler)
