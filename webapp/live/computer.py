"""The computer's seat. It acts through the same commands as anyone else."""

import logging
from contextlib import suppress

import gevent

from webapp.engines.resources import Unprepared, WarmingUp
from webapp.jobs.computer import accepts_draw, choose_side, think
from webapp.live.clients import message
from webapp.live.room import Room
from webapp.live.timekeeper import Now
from webapp.match import commands
from webapp.match.commands import Command
from webapp.match.terms import GUEST
from webapp.store.errors import Unavailable
from webapp.text import Refusal
from webapp.workers.pool import Caller, JobCancelled, JobFailed, Pool, PoolFull
from webapp.workers.scheduler import Owner

log = logging.getLogger(__name__)

THINKING_SECONDS = 1.8
_SHORTEST_THOUGHT = 0.03
_RETRY_SECONDS, _MOST_FAILURES = 0.3, 4
_WARMING_SECONDS = 1
_LONGEST_DELAY = 45  # Seconds for loading an engine, and for giving up on a silent one.


def _owner(room: Room) -> Owner:
    """Games whose players have left all share one owner."""
    present = (client for client in room.audience.clients if room.audience.seat_of(client))
    return next((Owner(each.address, each.visitor or "") for each in present), Owner())


class ComputerPlayer:
    def __init__(self, pool: Pool, now: Now) -> None:
        self._pool, self._now = pool, now
        self._thinking: set[str] = set()
        self._answering: dict[str, gevent.Greenlet[..., None]] = {}

    def prompt(self, room: Room) -> None:
        """Answer an offer, or move, if either is due. Prompting twice does no harm."""
        match = room.match
        computer = room.match.terms.computer
        if not computer:
            return
        if match.offer and match.offer.by != match.sides[GUEST]:
            if match.terms.id not in self._answering:
                self._answering[match.terms.id] = gevent.spawn(self._answer, room)
        elif self._is_to_move(room) and match.terms.id not in self._thinking:
            self._thinking.add(match.terms.id)
            gevent.spawn(self._play, room, computer.level)

    def is_thinking(self, game_id: str) -> bool:
        return game_id in self._thinking

    def _is_to_move(self, room: Room) -> bool:
        return room.match.status == "playing" and room.match.actor == room.match.sides[GUEST]

    def _send(self, room: Room, command: Command) -> None:
        with suppress(Refusal, Unavailable):
            room.command(lambda: GUEST, command)

    def _answer(self, room: Room) -> None:
        """It grants takebacks and rematches, and thinks about a draw."""
        match = room.match
        answered = None
        try:
            while (offer := match.offer) and offer.by != match.sides[GUEST] and offer != answered:
                agrees = offer.what != "draw" or self._accepts_draw(room)
                answer = commands.Accept if agrees else commands.Decline
                answered = offer
                self._send(room, answer(f"answer-{offer.version}", offer.what, offer.version))
        finally:
            del self._answering[match.terms.id]

    def _accepts_draw(self, room: Room) -> bool:
        match = room.match
        offer = room.match.offer
        caller = Caller(_owner(room), _LONGEST_DELAY, is_waiting=lambda: match.offer == offer)
        job = match.terms, match.moves[:], self._is_to_move(room)
        with suppress(Unprepared, JobFailed, JobCancelled, PoolFull):
            return self._pool.run(caller, accepts_draw, *job)
        return False

    def _play(self, room: Room, level: int) -> None:
        """If its search keeps failing it tries the simplest level, and then resigns."""
        match = room.match
        failures = 0
        version = None
        try:
            while self._is_to_move(room):
                failures = failures if version == match.board_version else 0
                version = match.board_version
                if failures >= _MOST_FAILURES:
                    log.error("the computer resigned, as its search failed %d times", failures)
                    self._send(room, commands.Resign(f"resign-{version}"))
                    return
                try:
                    command = self._think_when_warm(
                        room, match.sides[GUEST], level if failures < _MOST_FAILURES - 1 else 1
                    )
                    if answering := self._answering.get(match.terms.id):
                        answering.join()  # A move would decline the offer unheard.
                    self._send(room, command)
                except (JobFailed, Unprepared):
                    failures += 1
                except JobCancelled:
                    continue
                except PoolFull:
                    pass
                if match.board_version == version:
                    gevent.sleep(_RETRY_SECONDS)
        finally:
            self._thinking.discard(match.terms.id)

    def _think_when_warm(self, room: Room, side: str, level: int) -> Command:
        """Its clock is put back for as long as the engine is being compiled."""
        version = room.match.board_version
        has_waited = False
        while room.match.board_version == version and self._is_to_move(room):
            try:
                return self._think(room, side, level)
            except WarmingUp:
                has_waited = True
                room.audience.broadcast(message("warming_up"))
            finally:
                with suppress(Unavailable):
                    if has_waited:
                        room.refund_turn(side)
            gevent.sleep(_WARMING_SECONDS)
        raise JobCancelled

    def _think(self, room: Room, side: str, level: int) -> Command:
        match = room.match
        version = room.match.board_version
        seconds = self._budget(room, side)

        def is_waiting() -> bool:
            return match.board_version == version and self._is_to_move(room)

        caller = Caller(_owner(room), seconds + _LONGEST_DELAY, is_waiting=is_waiting)
        if match.choices:
            chosen = self._pool.run(caller, choose_side, match.terms, match.moves[:], seconds)
            return commands.Choose(f"move-{version}", version, "x" if chosen == "x" else "o")
        job = match.terms, match.moves[:], level, seconds, bool(match.opening_actor)
        return commands.Move(f"move-{version}", version, self._pool.run(caller, think, *job))

    def _budget(self, room: Room, side: str) -> float:
        """Less time when its clock is short. The pool shortens it further when others wait."""
        seconds = THINKING_SECONDS
        clocks = room.match.clocks_as_of(self._now())
        control = room.match.terms.clock
        if clocks and control:
            seconds = min(
                seconds, min(clocks[side] / 40 + control.increment / 2, clocks[side] / 4) / 1000
            )
        return max(seconds, _SHORTEST_THOUGHT)
