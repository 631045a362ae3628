"""What the store is told of a game beside its log: its id, how it opens, and how it stands."""

from webapp.match.events import Event
from webapp.match.terms import Terms
from webapp.store.games import GameStatus, NewGame


def opening(terms: Terms, seats: dict[str, str]) -> NewGame:
    computer_starts = terms.computer and terms.first_to_move == terms.computer.side
    status = "playing" if terms.full else "waiting"
    return NewGame(
        terms, seats, GameStatus(status, None, terms.created if computer_starts else None)
    )


def status_after(terms: Terms, event: Event) -> GameStatus:
    deadline = event.at + event.clocks[event.to_move] if event.clocks and event.running else None
    side = terms.computer and terms.computer.side
    awaited = event.kind == "offer" or (event.status == "playing" and event.to_move == side)
    status = GameStatus(event.status, computer_since=event.at if side and awaited else None)
    if event.kind == "offer" and event.what == "rematch":
        return status._replace(rematch_offered_by=event.side)
    return (
        status._replace(slow_deadline=deadline)
        if terms.is_slow
        else status._replace(deadline=deadline)
    )
