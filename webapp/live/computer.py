"""The computer's seat. It acts through the same commands as anyone else."""

import logging
from contextlib import suppress

import gevent

from webapp.live.computer_job import think
from webapp.live.room import Room
from webapp.live.timekeeper import Now
from webapp.match import commands
from webapp.match.commands import Command, Refusal
from webapp.store.errors import Unavailable
from webapp.workers.pool import Caller, JobCancelled, JobFailed, Pool, PoolFull
from webapp.workers.scheduler import Owner

log = logging.getLogger(__name__)

THINKING_SECONDS = 1.8
_SHORTEST_THOUGHT = 0.03
_RETRY_SECONDS, _MOST_FAILURES = 0.3, 4


class ComputerPlayer:
    def __init__(self, pool: Pool, now: Now) -> None:
        self._pool, self._now = pool, now
        self._thinking: set[str] = set()

    def prompt(self, room: Room) -> None:
        """Answer an offer, or move, if either is due. Prompting twice does no harm."""
        match, computer = room.match, room.match.terms.computer
        if not computer:
            return
        if match.offer and match.offer.by != computer.side:
            answer = commands.Decline if match.offer.what == "draw" else commands.Accept
            reply = answer(f"answer-{match.version}", match.offer.what, match.version)
            gevent.spawn(self._send, room, computer.side, reply)
        elif self._is_to_move(room) and match.terms.id not in self._thinking:
            self._thinking.add(match.terms.id)
            gevent.spawn(self._play, room, computer.side, computer.level)

    def is_thinking(self, game_id: str) -> bool:
        return game_id in self._thinking

    def _is_to_move(self, room: Room) -> bool:
        match, computer = room.match, room.match.terms.computer
        return match.status == "playing" and match.play.to_move == (computer and computer.side)

    def _send(self, room: Room, side: str, command: Command) -> None:
        with suppress(Refusal, Unavailable):
            room.command(lambda: side, command)

    def _play(self, room: Room, side: str, level: int) -> None:
        """If its search keeps failing it tries the simplest level, and then resigns."""
        match, failures, version = room.match, 0, None
        try:
            while self._is_to_move(room):
                failures = failures if version == match.board_version else 0
                version = match.board_version
                if failures >= _MOST_FAILURES:
                    log.error("the computer resigned, as its search failed %d times", failures)
                    self._send(room, side, commands.Resign(f"resign-{version}"))
                    return
                try:
                    move = self._think(room, side, level if failures < _MOST_FAILURES - 1 else 1)
                    self._send(room, side, commands.Move(f"move-{version}", version, move))
                except JobFailed:
                    failures += 1
                except JobCancelled:
                    continue
                except PoolFull:
                    pass
                if match.board_version == version:
                    gevent.sleep(_RETRY_SECONDS)
        finally:
            self._thinking.discard(match.terms.id)

    def _think(self, room: Room, side: str, level: int) -> str:
        match, version, seconds = room.match, room.match.board_version, self._budget(room, side)
        present = (client for client in room.audience.clients if room.audience.side_of(client))
        # Games whose players have left all share one owner.
        owner = next((Owner(each.address, each.visitor or "") for each in present), Owner())

        def is_waiting() -> bool:
            return match.board_version == version and self._is_to_move(room)

        job = match.terms.game, match.terms.setup, match.moves[:], level, seconds
        return self._pool.run(Caller(owner, seconds + 30, is_waiting=is_waiting), think, *job)

    def _budget(self, room: Room, side: str) -> float:
        """Less time when its clock is short. The pool shortens it further when others wait."""
        seconds = THINKING_SECONDS
        clocks, control = room.match.clocks_as_of(self._now()), room.match.terms.clock
        if clocks and control:
            seconds = min(
                seconds, min(clocks[side] / 40 + control.increment / 2, clocks[side] / 4) / 1000
            )
        return max(seconds, _SHORTEST_THOUGHT)
