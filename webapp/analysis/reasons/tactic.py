"""What a line wins, as the board shows it."""

from typing import Literal, NamedTuple

from webapp.engines.evaluation import Evaluation, Value
from webapp.engines.scores import DECIDED
from webapp.games.variant import Play
from webapp.text import Message, msg

STRONG_ATTACK = 150  # The least score at which an attack is more than an annoyance.


class Tactic(NamedTuple):
    prize: Literal["win", "material", "attack"]  # A win is proved. An attack only has threats.
    theme: str
    does: Message  # Of the line's first move, as in "forks … and wins a red horse".
    line: list[str]  # As far as it takes to show that.
    cells: list[str]
    worth: int = 0  # Of the material, in pawns.
    blame: Message | None = None  # Plainer words for the move that allowed it.


def winning_line(play: Play, found: Evaluation) -> list[str]:
    """The mover's line, if it ends in their win. `found.is_proved` tells whether it is forced."""
    is_claimed = found.value == Value.WIN or (found.score or 0) >= DECIDED
    line = found.line or found.lines[0].moves
    mover = play.to_move
    with play.after(line if is_claimed else []):
        return line if is_claimed and play.outcome().winner == mover else []


def unproved_win(found: Evaluation, cells: list[str]) -> Tactic | None:
    """One that the engine claims."""
    does = msg("starts an attack that seems to win, though that is not proved")
    tactic = Tactic("attack", "unproved_win", does, found.lines[0].moves, cells)
    return tactic if (found.score or 0) >= DECIDED else None
