"""A game's moves, players and outcome, read from its log without asking the rules."""

from collections.abc import Iterable
from typing import NamedTuple

from webapp.games.outcome import CONTINUE, Outcome
from webapp.match.events import Event
from webapp.match.terms import GUEST, Terms


class PlayedGame(NamedTuple):
    terms: Terms
    names: dict[str, str]  # By side.
    guest: str  # The side of that seat, which is the computer's if it plays.
    moves: list[str]
    opening_stones: int  # Those of a swap2 opening.
    outcome: Outcome
    more_tags: tuple[tuple[str, str], ...] = ()


def from_log(terms: Terms, log: Iterable[Event]) -> PlayedGame:
    """With the names that it began with."""
    moves = list[str]()
    opening = 0
    outcome = CONTINUE
    is_swapped = False
    for event in log:
        if event.move is not None:
            moves.append(event.move)
        elif event.kind == "takeback":
            del moves[event.moves_kept(len(moves)) :]
        if event.opening_actor:
            opening = len(moves)
        outcome = Outcome(event.result, event.winner, event.reason)
        is_swapped = event.swapped
    sides = terms.sides_after(swapped=is_swapped)
    names = {
        sides[seat]: terms.names[side] for seat, side in terms.sides.items() if side in terms.names
    }
    return PlayedGame(terms, names, sides[GUEST], moves, opening, outcome)
