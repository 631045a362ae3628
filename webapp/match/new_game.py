"""What can be asked of a new game, and the terms that it comes to."""

import secrets
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from webapp.engines.levels import LEVEL_NAMES, TOP_LEVEL
from webapp.engines.registry import NO_ENGINE, searches_of
from webapp.games.registry import GAMES, RULES, UNKNOWN, USUAL_RULE, variant_of
from webapp.games.variant import Setup
from webapp.match.terms import Computer, Terms, TimeControl
from webapp.text import ExplainedError, msg
from webapp.text.user_input import MAX_NAME, one_line

LONGEST_CLOCK = 24 * 3600
LONGEST_INCREMENT = 3600
MOST_DAYS = 14


class ClockRequest(Struct):
    """In seconds, or else in days a move."""

    initial: float | None = None
    increment: float = 0
    days: int | None = None
    per_move: float | None = None


class NewGameRequest(Struct):
    game: str
    size: int | None = None
    k: int | None = None
    rule: str | None = None
    side: str | None = None
    public: bool = False
    clock: ClockRequest | None = None
    position: Annotated[str, Meta(max_length=11_000)] | None = None
    computer: int | None = None
    name: str = ""
    local: bool = False
    odds: str | None = None
    swap2: bool = False


def _time_control(clock: ClockRequest) -> TimeControl:
    if clock.days is not None:
        if clock.initial is not None or clock.increment or clock.per_move:
            raise ExplainedError(msg("A clock has days a move or a starting time, not both."))
        if not 1 <= clock.days <= MOST_DAYS:
            raise ExplainedError(msg("A slow game has 1 to {most} days a move.", most=MOST_DAYS))
        return TimeControl(clock.days * 24 * 3600 * 1000, 0, clock.days)
    initial = clock.initial or 0
    if not (1 <= initial <= LONGEST_CLOCK and 0 <= clock.increment <= LONGEST_INCREMENT):
        raise ExplainedError(
            msg("A clock starts with 1 second to 24 hours, and adds at most an hour a move.")
        )
    if clock.per_move is not None and not 1 <= clock.per_move <= LONGEST_CLOCK:
        raise ExplainedError(msg("The limit for one move is from 1 second to 24 hours."))
    per_move = round(clock.per_move * 1000) if clock.per_move else None
    return TimeControl(round(initial * 1000), round(clock.increment * 1000), per_move=per_move)


def require_level(level: int) -> None:
    if level not in LEVEL_NAMES:
        raise ExplainedError(msg("The computer's level must be from 1 to {top}.", top=TOP_LEVEL))


def _position(asked: NewGameRequest) -> str | None:
    if asked.odds is None:
        return asked.position
    variant = GAMES[asked.game]
    if not variant.odds or asked.position is not None:
        raise ExplainedError(msg("Odds are given only in xiangqi, from the opening position."))
    if asked.odds not in variant.odds:
        raise ExplainedError(msg("The odds must be one of: {odds}.", odds=[*variant.odds]))
    return variant.start_at_odds(asked.odds)


def _setup(asked: NewGameRequest) -> Setup:
    """A rule, or swap2, implies five in a row."""
    rule = asked.rule or (USUAL_RULE if asked.swap2 else None)
    usual = RULES.get(rule) if rule else GAMES[asked.game]
    if not usual or usual.game != asked.game:
        said = msg(
            "A rule and swap2 are for five in a row. The rules are: {rules}.", rules=[*RULES]
        )
        raise ExplainedError(said)
    setup = replace(usual.prepare(Setup(_position(asked), asked.size, asked.k)), rule=rule)
    if (variant := variant_of(asked.game, setup)) is UNKNOWN:
        raise ExplainedError(msg("This rule needs five in a row, on a board of 7×7 to 26×26."))
    if asked.swap2 and setup.position:
        raise ExplainedError(msg("Swap2 begins on an empty board."))
    if asked.computer and not (searches_of(variant).swap2 if asked.swap2 else variant.engine):
        raise ExplainedError(NO_ENGINE)
    return replace(setup, rule=variant.rule)


def terms_for(asked: NewGameRequest, game_id: str, now: int) -> Terms:
    if asked.game not in (played := [game for game, variant in GAMES.items() if variant.is_played]):
        raise ExplainedError(msg("The game must be one of: {games}.", games=played))
    family = GAMES[asked.game]
    if asked.side not in (None, "random", *family.sides):
        raise ExplainedError(
            msg("The side must be one of: {sides}.", sides=[*family.sides, "random"])
        )
    if asked.computer is not None:
        require_level(asked.computer)
    if asked.local and (asked.public or asked.computer):
        raise ExplainedError(
            msg("A game on one device is neither public nor against the computer.")
        )
    side = asked.side or (family.sides[0] if asked.odds else "random")
    drawn = family.sides[0] if asked.local else secrets.choice(family.sides)
    host = drawn if side == "random" else side
    guest = family.other(host)
    name = one_line(asked.name, MAX_NAME)
    setup = _setup(asked)
    terms = Terms(
        id=game_id,
        game=asked.game,
        setup=setup,
        created=now,
        host=host,
        names={host: name} if name else {},
        public=asked.public,
        clock=_time_control(asked.clock) if asked.clock else None,
        computer=Computer(guest, asked.computer) if asked.computer else None,
        full=asked.local or asked.computer is not None,
        local=asked.local,
        odds=asked.odds,
        swap2=asked.swap2,
    )
    if setup.position:
        terms.variant.require_playable(terms.start)
    return terms
