"""One game in memory. It takes one command at a time, and tells nobody before the commit."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from gevent.lock import Semaphore

from webapp.live.audience import Audience
from webapp.live.clients import Client
from webapp.live.games import new_game_row, status_after
from webapp.live.pacing import paced
from webapp.live.timekeeper import Timekeeper
from webapp.match import events
from webapp.match.commands import MAX_CHAT, Chat, Claim, Command
from webapp.match.events import Event
from webapp.match.referee import Decision, Referee
from webapp.match.shown import GameState
from webapp.match.state import Match
from webapp.match.terms import BOTH, GUEST, HOST, Terms
from webapp.store.errors import Conflict, Unavailable
from webapp.store.games import ChatLine
from webapp.store.ids import new_id
from webapp.store.store import Store
from webapp.text import Refusal, msg
from webapp.text.user_input import one_line

MAX_CHAT_LINES = 1000
RESENT_CHAT_LINES = 100
NOT_SEATED = msg("You are watching this game, not playing in it.")
_ATTEMPTS = 5
_BATCH = 20  # Events replayed between pauses.
Result = TypeVar("Result")


class Room:
    """Methods that reach the store raise Unavailable."""

    def __init__(
        self,
        terms: Terms,
        store: Store,
        timekeeper: Timekeeper,
        changed: Callable[["Room", Event], None],
    ) -> None:
        self.match = Match(terms)
        self.seats: dict[str, str] = {}  # By visitor.
        self.log: list[Event] = []
        self.chat: list[ChatLine] = []
        self._chat_ids: dict[int, str | None] = {}  # By line number.
        self.audience = Audience(self.seats, self.match, timekeeper.now)
        self.lock = Semaphore()
        self.last_used = timekeeper.now()
        self.behind = True  # Whether the store may hold something that this room has not seen.
        self._store = store
        self._timekeeper = timekeeper
        self._changed = changed

    @contextmanager
    def up_to_date(self) -> Iterator[None]:
        """Hold the room still, with every stored event applied and the clocks settled."""
        with self.lock:
            self.behind |= self._store.database.shared
            self._retrying(lambda: None)
            yield

    def refresh(self) -> None:
        with self.up_to_date():
            pass

    def state(self, visitor: str | None) -> GameState:
        return self.match.state(self.seats.get(visitor or ""), self._timekeeper.now())

    def send_snapshot(self, client: Client) -> None:
        with self.up_to_date():
            self.audience.clients.add(client)
            client.tell("snapshot", state=self.state(client.visitor))
            if self.audience.seat_of(client):
                for line in self.chat[-RESENT_CHAT_LINES:]:
                    self._tell_line(client, line)

    def command(self, seat: Callable[[], str | None], command: Command) -> str | None:
        """Run a command for whoever `seat` names. If it had been run before, return its event."""
        version = self._act(lambda: self._run_command(seat(), command))
        return self._as_sent(version) if version else None

    def join(self, visitor: str, name: str) -> None:
        def run() -> None:
            if visitor in self.seats:
                return
            if self.match.status != "waiting":
                raise Refusal("full", msg("This game has no free seat."))
            self._commit(self._referee().join(name), seat=(visitor, GUEST))

        self._act(run)

    def note_arrival(self, seat: str) -> None:
        def run() -> None:
            if seat == self.match.awaited_seat:
                self._commit(self._referee().arrive(seat))

        self._act(run)

    def expire(self) -> None:
        def run() -> None:
            if self.match.status == "waiting":
                self._commit(self._referee().expire())

        self._act(run)

    def adjudicate(self, result: str) -> None:
        def run() -> None:
            if self.match.status == "playing":
                self._commit(self._referee().adjudicate(result))

        self._act(run)

    def forfeit(self, visitor: str) -> None:
        def run() -> None:
            if (
                self.match.status == "playing"
                and (seat := self.seats.get(visitor, "")) in self.match.sides
            ):
                self._commit(self._referee().forfeit(seat))

        self._act(run)

    def refund_turn(self, side: str) -> None:
        """Give a side back the time that its present turn has taken."""

        def run() -> None:
            match = self.match
            if match.running and match.play.to_move == side:
                self._commit(self._referee().resume(self._timekeeper.now() - match.clocks_at))

        self._act(run)

    def say(self, client: Client, chat: Chat) -> None:
        """A line that is sent again is only confirmed."""

        def is_resent(line: ChatLine, side: str) -> bool:
            # Ids are not stored, so a line from before a restart is known by its words alone.
            known_id = self._chat_ids.get(line.number, chat.id)
            return (line.side, line.text, known_id) == (side, text, chat.id)

        def run() -> None:
            if not (seat := self.audience.seat_of(client)):
                raise Refusal("not_seated", NOT_SEATED)
            side = self._first_side(self.match.side_for(seat))
            for line in [] if chat.after is None else self.chat[chat.after :]:
                if is_resent(line, side):
                    self._chat_ids[line.number] = chat.id
                    self._tell_line(client, line, chat.id)
                    return
            if len(self.chat) >= MAX_CHAT_LINES:
                raise Refusal("not_allowed", msg("This game's chat is full."))
            line = ChatLine(len(self.chat) + 1, side, text)
            self._store.games.say(self.match.terms.id, line)
            self._chat_ids[line.number] = chat.id
            self._add_chat_line(line)

        if not (text := one_line(chat.text, MAX_CHAT)):
            raise Refusal("bad_message", msg("The message is empty."))
        self._act(run)

    def _act(self, action: Callable[[], Result]) -> Result:
        with self.lock:
            return self._retrying(action)

    def _run_command(self, seat: str | None, command: Command) -> int | None:
        if seat is None:
            raise Refusal("not_seated", NOT_SEATED)
        if version := self.match.version_of(seat, command.id):
            return version
        gone = (
            self._absence_of(GUEST if seat == HOST else HOST) if isinstance(command, Claim) else 0
        )
        self._commit(self._referee().decide(seat, command, gone, new_id))
        return None

    def _as_sent(self, version: int) -> str:
        """An earlier move's message is derived from the game as it stood then."""
        event = self.log[version - 1]
        match = self.match
        if version < match.board_version and event.kind in ("move", "takeback"):
            match = Match(match.terms)
            while match.version < version:
                with paced():
                    for each in self.log[match.version : min(match.version + _BATCH, version)]:
                        match.apply(each)
        return match.message_for(event)

    def _absence_of(self, seat: str) -> int:
        """Counted afresh: the notice of a return to another process may be on its way."""
        if self._store.presence:
            self.audience.elsewhere = self._store.presence.elsewhere(self.match.terms.id)
        self.audience.count()
        return self.audience.gone_for(seat)

    def _referee(self) -> Referee:
        return Referee(self.match, self._timekeeper.now())

    def _retrying(self, action: Callable[[], Result]) -> Result:
        """Act on what the room knows. If that proves out of date, catch up and act again."""
        self.last_used = self._timekeeper.now()
        for _ in range(_ATTEMPTS):
            fresh = self.behind
            try:
                if self.behind:
                    self._catch_up()
                self._settle_clocks()
                return action()
            except Refusal:
                if fresh or not self._store.database.shared:
                    raise
            except Conflict:
                pass
            except Unavailable:
                self.behind = True  # A commit that reports failure may still have happened.
                raise
            self.behind = True
        raise Unavailable("too many writers at once")

    def _catch_up(self) -> None:
        self.behind = False  # First, so that a notice which arrives meanwhile is not lost.
        news = self._store.games.news(self.match.terms.id, self.match.version, len(self.chat))
        self.seats.clear()  # A visitor's seats move when their devices are joined.
        self.seats.update(news.seats)
        for text in news.events:
            self._apply(events.decode(text))
        for line in news.chat:
            self._add_chat_line(line)

    def _settle_clocks(self) -> None:
        match = self.match
        if not (match.terms.clock or match.deadline) or match.status != "playing":
            return
        downtime = self._timekeeper.downtime_since(match.clocks_at)
        if match.deadline and downtime:
            self._commit(self._referee().resume(downtime))
        is_here = (seat := match.awaited_seat) and seat in self.audience.everyone().seats
        if seat and is_here and self._referee().flag():  # They came too lately to be noted.
            self._commit(self._referee().arrive(seat))
        if decision := self._referee().flag():
            self._commit(decision)

    def _commit(self, decision: Decision, seat: tuple[str, str] | None = None) -> None:
        match = self.match
        terms = self.match.terms
        event = decision.event
        next_game = new_game_row(decision.next_game, self.seats) if decision.next_game else None
        is_timed = terms.clock or match.deadline
        plain = event.status == match.status == "playing" and not (is_timed or terms.computer)
        self._store.games.append(
            terms,
            event.version,
            events.encode(event),
            status=None if plain else status_after(match, event),
            seat=seat,
            next_game=next_game,
            relisted=terms.public and event.status != match.status,
        )
        if seat:
            self.seats.update([seat])
            self.behind = True  # The visitor may have just been merged into another.
        self._apply(event)
        self._changed(self, event)

    def _apply(self, event: Event) -> None:
        self.match.apply(event)
        self.log.append(event)
        if self.audience.clients:
            self.audience.broadcast(self.match.message_for(event))
        if event.kind == "join":
            self.audience.restart_absences()  # Nobody can abandon a game before it has begun.
        elif event.kind == "choose" and event.swapped and self.audience.clients:
            self.audience.count()  # Presence is told by side.

    def _add_chat_line(self, line: ChatLine) -> None:
        self.chat.append(line)
        for client in self.audience.clients:
            if seat := self.audience.seat_of(client):
                is_own = seat in (self.match.seat_of(self._first_side(line.side)), BOTH)
                self._tell_line(client, line, self._chat_ids.get(line.number) if is_own else None)

    def _first_side(self, side: str) -> str:
        """From a seat's side to its first, or back. Lines are stored by the first."""
        return self.match.variant.other(side) if self.match.is_swapped else side

    def _tell_line(self, client: Client, line: ChatLine, chat_id: str | None = None) -> None:
        told = line._replace(side=self._first_side(line.side))._asdict()
        client.tell("chat", **told, **({"id": chat_id} if chat_id else {}))
