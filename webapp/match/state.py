"""A match as the sum of its events."""

from typing import NamedTuple, TypeVar, cast

from msgspec.structs import replace

from webapp.games.outcome import CONTINUE, Outcome
from webapp.games.variant import Shown, Spelling
from webapp.match.commands import Proposal
from webapp.match.events import Event, as_message, deadline_from
from webapp.match.shown import GameState, ShownClock, Swap2Stage
from webapp.match.swap2 import Swap2
from webapp.match.terms import BOTH, GUEST, HOST, Terms

Held = TypeVar("Held")


class OpenOffer(NamedTuple):
    what: Proposal
    by: str
    version: int


class Match:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.variant = terms.variant
        self.play = self.variant.begin(terms.start)
        self.version = 0
        self.status = "playing" if terms.full else "waiting"
        self.joined = terms.full
        self.outcome = CONTINUE
        self.sides = terms.sides  # By seat. All that is a player's own is kept by seat.
        self.names = {self.seat_of(side): name for side, name in terms.names.items()}
        self.earlier_score = {self.seat_of(side): points for side, points in terms.score.items()}
        self.moves = self.play.moves
        self.swap2 = Swap2() if terms.swap2 else None
        self.spellings: list[Spelling] = []
        self.offer: OpenOffer | None = None
        self.rematch: str | None = None
        self.both_moved = False  # A takeback does not unset it.
        self.has_arrived = False  # In a tournament, the player who moves second.
        self.board_version = 0  # The version of the last move, choice or takeback.
        self.committed: dict[tuple[str, str], int] = {}  # Versions by seat and command id.
        self.clocks = (
            dict.fromkeys(self.variant.sides, terms.clock.initial) if terms.clock else None
        )
        self.clocks_at = terms.created
        self.running = False
        self.move_left = terms.move_limit(both_moved=False)

    @property
    def opening_actor(self) -> str | None:
        return self.swap2.actor(len(self.moves)) if self.swap2 else None

    @property
    def actor(self) -> str:
        """The side whose seat is to act. In a swap2 opening it places stones of both sides."""
        return self.opening_actor or self.play.to_move

    @property
    def choices(self) -> list[str]:
        is_playing = self.status == "playing"
        return self.swap2.choices(len(self.moves)) if self.swap2 and is_playing else []

    @property
    def fixed_moves(self) -> int:
        """No takeback undoes the stones on which a choice rests."""
        if not self.swap2:
            return 0
        return len(self.moves) if self.opening_actor else self.swap2.stones

    @property
    def awaited_seat(self) -> str | None:
        """In a tournament, the seat that must show up to win by forfeit. A slow game has none."""
        is_idle = self.status == "playing" and not (self.moves or self.has_arrived)
        if is_idle and self.terms.fixture and not self.terms.is_slow:
            return self.seat_of(self.variant.other(self.actor))
        return None

    @property
    def is_swapped(self) -> bool:
        return self.sides[HOST] != self.terms.host

    def side_for(self, seat: str) -> str:
        return self.actor if seat == BOTH else self.sides[seat]

    def seat_of(self, side: str) -> str:
        return HOST if side == self.sides[HOST] else GUEST

    def by_side(self, by_seat: dict[str, Held]) -> dict[str, Held]:
        return {self.sides[seat]: value for seat, value in by_seat.items()}

    def version_of(self, seat: str, command_id: str) -> int | None:
        """That of the event which a command made, if it has been run before."""
        if seat == BOTH:
            return self.version_of(HOST, command_id) or self.version_of(GUEST, command_id)
        return self.committed.get((seat, command_id))

    def apply(self, event: Event) -> None:
        self.version, self.status = event.version, event.status
        self.outcome = Outcome(event.result, event.winner, event.reason)
        self.clocks = event.clocks
        self.clocks_at = event.at
        self.running = event.running
        self.move_left = event.move_left
        if event.id and event.side:
            self.committed[self.seat_of(event.side), event.id] = event.version
        if event.kind != "resume" and not event.keeps_offer:
            self.offer = None
        if event.move is not None:
            self.spellings.append(self.play.spell(event.move))
            self.play.push(event.move)
            self.both_moved |= len(self.moves) >= 2 and not self.opening_actor
            self.board_version = event.version
        elif event.kind == "choose" and self.swap2 and event.what:
            self.swap2.apply(event.what)
            self.sides = self.terms.sides_after(swapped=event.swapped)
            self.both_moved = self.swap2.is_over
            self.board_version = event.version
        elif event.kind == "takeback":
            for _ in self.moves[event.moves_kept(len(self.moves)) :]:
                self.play.pop()
                self.spellings.pop()
            self.board_version = event.version
        elif event.kind == "offer" and event.what and event.side:
            self.offer = OpenOffer(cast(Proposal, event.what), event.side, event.version)
        elif event.name and event.side:
            self.names[self.seat_of(event.side)] = event.name
        self.joined |= event.kind == "join"
        self.has_arrived |= event.kind == "arrive"
        self.rematch = event.rematch or self.rematch

    def message_for(self, event: Event) -> str:
        """If it changed the board, the board must still be as it left it."""
        shown: dict[str, object] = {}
        if event.move:
            shown |= self.play.shown_after_move()
            shown |= {"spelling": self.spellings[-1]} if self.variant.has_spellings else {}
            shown |= self._opening() if len(self.moves) <= self.variant.named_plies else {}
        elif event.kind == "takeback":
            shown = {**self.shown(), "moves": self.moves, "position": self.play.position}
        if self.swap2 and event.kind in ("join", "move", "choose", "takeback", "end"):
            shown |= self._swap2_stage()
        return as_message(event, shown)

    def _swap2_stage(self) -> Swap2Stage:
        swap2 = self.swap2
        return {
            "choices": self.choices,
            "actor": self.actor,
            "host": self.sides[HOST],
            "swap2": {"stones": swap2.stones, "is_over": swap2.is_over} if swap2 else None,
        }

    def shown(self) -> Shown:
        spelt: Shown = {"spellings": self.spellings[:]} if self.variant.has_spellings else {}
        return self.play.shown() | spelt | self._opening()

    def _opening(self) -> Shown:
        opening = self.variant.opening_of(self.play.start, self.moves)
        return {"opening": opening.shown() if opening else None}

    def clocks_as_of(self, now: int) -> dict[str, int] | None:
        if not self.clocks or not self.running:
            return self.clocks
        mover = self.play.to_move
        spent = max(now - self.clocks_at, 0)
        return self.clocks | {mover: max(self.clocks[mover] - spent, 0)}

    @property
    def deadline(self) -> int | None:
        """When the mover's flag falls."""
        clock = self.clocks[self.play.to_move] if self.clocks and self.running else None
        return deadline_from(self.clocks_at, self.move_left, clock)

    def move_left_as_of(self, now: int) -> int | None:
        return self.move_left and max(self.move_left - max(now - self.clocks_at, 0), 0)

    @property
    def score(self) -> dict[str, float]:
        """By seat: the series so far, with this game once it is over."""
        score = {seat: self.earlier_score.get(seat, 0) for seat in self.sides}
        if self.outcome.winner:
            score[self.seat_of(self.outcome.winner)] += 1
        elif self.outcome.over and self.outcome.reason != "aborted":
            score = {seat: points + 0.5 for seat, points in score.items()}
        return score

    def state(self, seat: str | None, now: int) -> GameState:
        terms, offer = self.terms, self.offer
        clock: ShownClock | None = None
        if terms.clock:
            clock = {
                "initial": terms.clock.initial / 1000,
                "increment": terms.clock.increment / 1000,
            }
            if terms.clock.days:
                clock["days"] = terms.clock.days
            if terms.clock.per_move:
                clock["per_move"] = terms.clock.per_move / 1000
        return {
            "id": terms.id,
            "game": terms.game,
            "version": self.version,
            "status": self.status,
            "you": seat and self.side_for(seat),
            "start": self.play.start,
            "position": self.play.position,
            "to_move": self.play.to_move,
            "moves": self.moves[:],
            "result": self.outcome.result,
            "winner": self.outcome.winner,
            "reason": self.outcome.reason,
            "offer": {"what": offer.what, "by": offer.by} if offer else None,
            "rematch": self.rematch,
            "clocks": self.clocks_as_of(now),
            "running": self.running,
            "move_left": self.move_left_as_of(now),
            "clock": clock,
            "tournament": terms.fixture.tournament if terms.fixture else None,
            "local": terms.local or seat == BOTH,
            "odds": terms.odds,
            "public": terms.public,
            **self._swap2_stage(),
            "names": self.by_side(self.names),
            "computer": terms.computer and replace(terms.computer, side=self.sides[GUEST]),
            "earlier_score": self.by_side(self.earlier_score),
            "joined": self.joined,
            "both_moved": self.both_moved,
            "rule": self.variant.rule_name,
            **self.shown(),
        }
