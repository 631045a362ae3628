"""Making a game, for the lobby's form and the API alike."""

import secrets
from typing import Annotated

from msgspec import Meta, Struct

from webapp.games.protocol import Setup
from webapp.games.registry import GAMES
from webapp.live.games import new_game_id
from webapp.live.room import Room
from webapp.match.terms import Computer, Terms, TimeControl
from webapp.match.words import MAX_NAME, one_line
from webapp.text import ExplainedError, msg
from webapp.web.problems import Problem
from webapp.web.quotas import OPEN_GAMES
from webapp.web.services import services
from webapp.web.visitors import known_visitor, spend, visitor

LONGEST_CLOCK, LONGEST_INCREMENT = 24 * 3600, 3600


class Clock(Struct):
    """In seconds."""

    initial: float
    increment: float = 0


class Wish(Struct):
    game: str
    size: int | None = None
    k: int | None = None
    side: str | None = None
    public: bool = False
    clock: Clock | None = None
    position: Annotated[str, Meta(max_length=11_000)] | None = None
    computer: int | None = None
    name: str = ""


def require_room(game_id: str) -> Room:
    if room := services().hall.room(game_id):
        return room
    raise Problem(404, "not_found", msg("There is no such game. Is the link complete?"))


def _time_control(clock: Clock) -> TimeControl:
    if not (1 <= clock.initial <= LONGEST_CLOCK and 0 <= clock.increment <= LONGEST_INCREMENT):
        raise ExplainedError(
            msg("A clock starts with 1 second to 24 hours, and adds at most an hour a move.")
        )
    return TimeControl(round(clock.initial * 1000), round(clock.increment * 1000))


def _terms(wish: Wish, now: int) -> Terms:
    if not (rules := GAMES.get(wish.game)):
        raise ExplainedError(msg("The game must be one of: {games}.", games=list(GAMES)))
    if wish.side not in (None, "random", *rules.sides):
        raise ExplainedError(
            msg("The side must be one of: {sides}.", sides=[*rules.sides, "random"])
        )
    if wish.computer not in (None, 1, 2, 3, 4, 5):
        raise ExplainedError(msg("The computer's level must be from 1 to 5."))
    host = wish.side if wish.side in rules.sides else secrets.choice(rules.sides)
    guest = rules.sides[1 - rules.sides.index(host)]
    name = one_line(wish.name, MAX_NAME)
    return Terms(
        id=new_game_id(),
        game=wish.game,
        setup=rules.prepare(Setup(wish.position, wish.size, wish.k)),
        created=now,
        host=host,
        names={host: name} if name else {},
        public=wish.public,
        clock=_time_control(wish.clock) if wish.clock else None,
        computer=Computer(guest, wish.computer) if wish.computer else None,
        full=wish.computer is not None,
    )


def host_game(wish: Wish) -> Room:
    hall = services().hall
    spend("games")
    terms = _terms(wish, hall.now())
    counted = services().quotas.enforced and known_visitor() and not terms.full
    if counted and hall.store.lists.count_open(visitor()) >= OPEN_GAMES:
        said = msg("You have {n} invitations open. Withdraw one first.", n=OPEN_GAMES)
        raise Problem(429, "too_many_games", said)
    return hall.create(terms, visitor())
