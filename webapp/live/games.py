"""What the store is told of a game beside its log: how it opens, and how it stands."""

from webapp.match.events import Event, deadline_from
from webapp.match.state import Match
from webapp.match.terms import GUEST, Terms
from webapp.store.games import GameStatus, NewGame


def new_game_row(terms: Terms, seats: dict[str, str]) -> NewGame:
    computer_starts = terms.computer and terms.first_to_move == terms.computer.side
    status = "playing" if terms.full else "waiting"
    deadline = deadline_from(terms.created, terms.move_limit(both_moved=False))
    since = terms.created if computer_starts else None
    fast, slow = (None, deadline) if terms.is_slow else (deadline, None)
    return NewGame(terms, seats, GameStatus(status, fast, since, slow))


def status_after(match: Match, event: Event) -> GameStatus:
    terms = match.terms
    deadline = event.deadline
    guests = terms.sides_after(swapped=event.swapped)[GUEST]
    is_computers_turn = event.status == "playing" and event.actor == guests
    asker = event.side if event.kind == "offer" and event.what == "rematch" else None
    return GameStatus(
        event.status,
        deadline=None if terms.is_slow else deadline,
        slow_deadline=deadline if terms.is_slow else None,
        computer_since=event.at
        if terms.computer and (event.kind == "offer" or is_computers_turn)
        else None,
        rematch_offered_by=asker and match.seat_of(asker),
        winner=event.winner and match.seat_of(event.winner),
        reason=event.reason,
    )
