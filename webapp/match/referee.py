"""Decides what a command does. It changes nothing: only a committed event may do that."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from webapp.games.faults import IllegalMove
from webapp.games.outcome import Outcome, draw, win
from webapp.match import commands
from webapp.match.commands import Command
from webapp.match.events import Event
from webapp.match.state import Match
from webapp.match.terms import BOTH, GUEST, HOST, Terms
from webapp.text import Message, Refusal, msg

CLAIM_AFTER = 60_000
MAX_EVENTS_BESIDE_MOVES = 2000
_STALE = msg("The game has moved on since then.")


class Decision(NamedTuple):
    event: Event
    next_game: Terms | None = None


class Referee:
    """Rules on one match at one instant."""

    def __init__(self, match: Match, now: int) -> None:
        self.match = match
        self.now = max(now, match.clocks_at)

    def join(self, name: str) -> Decision:
        event = self._event("join", self.match.sides[GUEST])
        event.status = "playing"
        event.name = name or None
        return Decision(event)

    def arrive(self, seat: str) -> Decision:
        event = self._event("arrive", self.match.sides[seat])
        event.keeps_offer = self.match.offer is not None
        return Decision(event)

    def flag(self) -> Decision | None:
        deadline, mover = self.match.deadline, self.match.actor
        if deadline is None or self.now < deadline:
            return None
        if self.match.awaited_seat:
            return self._end(None, None, draw("aborted"))
        reason = "timeout" if self.match.both_moved else "forfeit"
        return self._end(mover, None, win(self.match.variant.other(mover), reason))

    def resume(self, downtime: int) -> Decision:
        """Give back the time that was not the mover's to spend."""
        event = self._event("resume", None)
        event.clocks = self.match.clocks_as_of(self.now - downtime)
        event.move_left = self.match.move_left_as_of(self.now - downtime)
        return Decision(event)

    def expire(self) -> Decision:
        return self._end(None, None, draw("aborted"))

    def forfeit(self, seat: str) -> Decision:
        """For a player who is taken out of a tournament."""
        winner = self.match.variant.other(self.match.sides[seat])
        return self._end(None, None, win(winner, "ruling" if self.match.both_moved else "forfeit"))

    def adjudicate(self, result: str) -> Decision:
        """For a tournament's organiser. The result is the winner's seat, "draw", or neither."""
        if winner := self.match.sides.get(result):
            return self._end(None, None, win(winner, "ruling"))
        outcome = draw("ruled_draw" if result == "draw" else "aborted")
        return self._end(None, None, outcome)

    def decide(
        self, seat: str, command: Command, opponent_gone: int, new_id: Callable[[], str]
    ) -> Decision:
        """Raises Refusal. `opponent_gone` is in milliseconds; `new_id` names a rematch."""
        match = self.match
        side = self.match.side_for(seat)
        if match.status == "waiting" and not isinstance(command, commands.Abort):
            raise Refusal("not_started", msg("The game has not started yet."))
        about_rematch = isinstance(command, commands.Negotiation) and command.what == "rematch"
        if match.status == "finished" and not about_rematch:
            raise Refusal("game_over", msg("The game is already over."))
        if isinstance(command, commands.Move):
            return self._move(side, command)
        if isinstance(command, commands.Choose):
            return self._choose(side, command)
        is_draw = isinstance(command, commands.Negotiation) and command.what == "draw"
        if match.terms.fixture and not (is_draw or isinstance(command, commands.Resign)):
            raise Refusal("not_allowed", msg("A tournament does not allow that."))
        if isinstance(command, commands.Negotiation):
            return self._negotiate(seat, command, new_id)
        if isinstance(command, commands.Resign):
            loser = command.side or side
            held = match.variant.sides if seat == BOTH else [side]
            _require(loser in held, msg("Only its own player can resign for a side."))
            return self._end(loser, command.id, win(match.variant.other(loser), "resignation"))
        if isinstance(command, commands.Abort):
            _require(
                not match.both_moved, msg("Both sides have moved, so it is too late to abort.")
            )
            return self._end(side, command.id, draw("aborted"))
        _require(seat != BOTH, msg("A win cannot be claimed on one device."))
        _require(not match.terms.is_slow, msg("In a slow game the clock decides."))
        claimable = match.terms.public or match.terms.clock is not None
        _require(claimable, msg("A win can be claimed only in a public or timed game."))
        _require(match.both_moved, msg("A win cannot be claimed before both sides have moved."))
        _require(opponent_gone >= CLAIM_AFTER, msg("Your opponent has not been gone for a minute."))
        return self._end(side, command.id, win(side, "abandoned"))

    def _event(self, kind: str, side: str | None, command_id: str | None = None) -> Event:
        match = self.match
        result, winner, reason = match.outcome
        return Event(
            version=match.version + 1,
            kind=kind,
            at=self.now,
            to_move=match.play.to_move,
            side=side,
            id=command_id,
            status=match.status,
            result=result,
            winner=winner,
            reason=reason,
            clocks=match.clocks_as_of(self.now),
            running=match.running,
            move_left=match.move_left_as_of(self.now),
            swapped=match.is_swapped,
            opening_actor=match.opening_actor,
        )

    def _end(self, side: str | None, command_id: str | None, outcome: Outcome) -> Decision:
        return Decision(_finishing(self._event("end", side, command_id), outcome))

    def _require_turn(self, side: str, version: int) -> None:
        if version < self.match.board_version:
            raise Refusal("stale", _STALE)
        if side != self.match.actor:
            raise Refusal("not_your_turn", msg("It is not your turn."))

    def _choose(self, side: str, command: commands.Choose) -> Decision:
        """The clocks start once the sides are chosen."""
        self._require_turn(side, command.version)
        _require(command.what in self.match.choices, msg("There is no such choice to make now."))
        event = replace(self._event("choose", side, command.id), what=command.what)
        if command.what != "two_more":
            event.swapped = command.what != side
            event.opening_actor = None
            event.running = event.clocks is not None
        event.move_left = self.match.terms.move_limit(both_moved=command.what != "two_more")
        return Decision(event)

    def _move(self, side: str, command: commands.Move) -> Decision:
        match = self.match
        play = self.match.play
        self._require_turn(side, command.version)
        if match.choices:
            raise Refusal("not_allowed", msg("Choose your side first."))
        event = self._event("move", side, command.id)
        try:
            event.move = play.read_move(command.move, typed=command.typed)
            play.require_in_play(event.move)
        except IllegalMove as error:
            raise Refusal("illegal_move", error.message, blockers=error.blockers) from None
        play.push(event.move)
        outcome = play.outcome()
        event.to_move = play.to_move
        event.opening_actor = match.opening_actor
        play.pop()
        is_draw_offered = match.offer is not None and match.offer.what == "draw"
        event.keeps_offer = command.keep_offer and is_draw_offered and not outcome.over
        if event.clocks and match.terms.clock:
            if match.terms.is_slow:
                event.clocks = dict.fromkeys(event.clocks, match.terms.clock.initial)
            elif match.running:
                event.clocks = event.clocks | {
                    side: event.clocks[side] + match.terms.clock.increment
                }
            event.running = match.running or (len(match.moves) == 1 and not match.swap2)
        both_moved = match.both_moved or (len(match.moves) == 1 and not match.swap2)
        event.move_left = match.terms.move_limit(both_moved=both_moved)
        return Decision(_finishing(event, outcome) if outcome.over else event)

    def _negotiate(
        self, seat: str, command: commands.Negotiation, new_id: Callable[[], str]
    ) -> Decision:
        match = self.match
        offer = self.match.offer
        side = self.match.side_for(seat)
        accepts = isinstance(command, commands.Accept)
        newest = max(match.board_version, offer.version if offer and accepts else 0)
        if command.version is not None and command.version < newest:
            raise Refusal("stale", _STALE)
        theirs = (
            offer is not None and offer.what == command.what and (seat == BOTH or offer.by != side)
        )
        if isinstance(command, commands.Offer) and seat == BOTH:  # There is nobody else to ask.
            self._require_offerable(match.variant.other(side), command.what)
            return self._agree(side, command, new_id)
        if isinstance(command, commands.Offer) and not (theirs and command.what != "takeback"):
            return self._offer(side, command)
        _require(theirs, msg("There is no such offer from your opponent."))
        if isinstance(command, commands.Decline):
            return Decision(replace(self._event("decline", side, command.id), what=command.what))
        return self._agree(side, command, new_id)

    def _agree(
        self, side: str, command: commands.Negotiation, new_id: Callable[[], str]
    ) -> Decision:
        if command.what == "draw":
            return self._end(side, command.id, draw("agreement"))
        if command.what == "takeback":
            return self._take_back(side, command.id)
        next_id = new_id()
        event = replace(self._event("rematch", side, command.id), rematch=next_id)
        return Decision(event, next_game=self._rematch(next_id))

    def _offer(self, side: str, command: commands.Offer) -> Decision:
        offer = self.match.offer
        self._require_offerable(side, command.what)
        _require(
            offer is None or offer[:2] != (command.what, side), msg("Your offer is still open.")
        )
        return Decision(replace(self._event("offer", side, command.id), what=command.what))

    def _require_offerable(self, side: str, what: commands.Proposal) -> None:
        match = self.match
        if what == "rematch":
            _require(
                match.status == "finished", msg("A rematch can be offered once the game is over.")
            )
            _require(match.joined, msg("Nobody joined this game."))
            _require(match.rematch is None, msg("The rematch has already begun."))
        elif what == "takeback":
            can_undo = len(match.moves) - match.fixed_moves >= self._undone_for(side)
            _require(can_undo, msg("You have no move to take back."))
        too_many = match.version - len(match.moves) >= MAX_EVENTS_BESIDE_MOVES
        _require(not too_many, msg("This game has had too many offers."))

    def _undone_for(self, asker: str) -> int:
        return 2 if self.match.play.to_move == asker else 1

    def _take_back(self, side: str, command_id: str) -> Decision:
        event = self._event("takeback", side, command_id)
        asker = self.match.variant.other(side)
        event.undone = self._undone_for(asker)
        event.to_move = asker
        event.move_left = self.match.terms.move_limit(both_moved=self.match.both_moved)
        return Decision(event)

    def _rematch(self, next_id: str) -> Terms:
        """The seats stay, and change the sides that they began with, unless one gives odds."""
        match = self.match
        terms = self.match.terms
        sides = {
            seat: side if terms.odds else match.variant.other(side)
            for seat, side in terms.sides.items()
        }
        return replace(
            terms,
            id=next_id,
            created=self.now,
            full=True,
            host=sides[HOST],
            names={sides[seat]: name for seat, name in match.names.items()},
            computer=terms.computer and replace(terms.computer, side=sides[GUEST]),
            score={sides[seat]: points for seat, points in match.score.items()},
        )


def _require(allowed: bool, why_not: Message) -> None:
    if not allowed:
        raise Refusal("not_allowed", why_not)


def _finishing(event: Event, outcome: Outcome) -> Event:
    event.status, event.running, event.move_left = "finished", False, None
    event.result, event.winner, event.reason = outcome
    return event
