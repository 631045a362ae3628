"""All the rooms of this process. They are a cache: loaded on demand, and dropped when idle."""

import re
from collections.abc import Callable
from contextlib import suppress

import gevent

from webapp.live.clients import Client
from webapp.live.clubs import ClubListeners
from webapp.live.computer import ComputerPlayer
from webapp.live.games import new_game_row
from webapp.live.lobby import Lobby
from webapp.live.room import Room
from webapp.live.timekeeper import Now, Timekeeper, steady_clock
from webapp.match.events import Event
from webapp.match.terms import BOTH, HOST, Terms
from webapp.store.errors import Conflict, Unavailable
from webapp.store.store import Store
from webapp.workers.pool import Pool

IDLE_ROOM = 120_000
IDLE_FINISHED_ROOM = 10_000
FLAG_HORIZON = 1500  # A flag that falls sooner than this has a timer of its own.
ARRIVAL_SECONDS = 3.0  # A first move within this time spares storing the other's arrival.
_GAME_ID = re.compile("[a-z0-9]{1,32}")


def in_background(action: Callable[[], object], delay: float = 0) -> None:
    """For work that the periodic tasks will try again if the database is away."""

    def attempt() -> None:
        with suppress(Unavailable, Conflict):
            action()

    gevent.spawn_later(delay, attempt)


class RoomRegistry:
    def __init__(self, store: Store, computer_pool: Pool, clock: Now | None = None) -> None:
        self.timekeeper = Timekeeper(
            store.uptime, clock or steady_clock(), alone=not store.database.shared
        )
        self.store = store
        self.now = self.timekeeper.now
        self.lobby = Lobby(store.lists, self.now)
        self.computer = ComputerPlayer(computer_pool, self.now)
        self.clubs = ClubListeners()
        store.clubs.on_change = self.clubs.tell
        self.rooms: dict[str, Room] = {}
        self._flags: set[tuple[str, int]] = set()

    def room(self, game_id: str) -> Room | None:
        if room := self.rooms.get(game_id):
            room.last_used = self.now()
            return room
        terms = self.store.games.terms(game_id) if _GAME_ID.fullmatch(game_id) else None
        return self._admit(terms) if terms else None

    def _admit(self, terms: Terms) -> Room:
        if terms.id not in self.rooms:  # Another request may have loaded it meanwhile.
            self.rooms[terms.id] = Room(terms, self.store, self.timekeeper, self._changed)
            if self.store.presence:  # Else both players would count as gone since now.
                self.update_presence(self.rooms[terms.id], publish=False)
        return self.rooms[terms.id]

    def create(self, terms: Terms, visitor: str) -> Room:
        seats = {visitor: BOTH if terms.local else HOST}
        self.store.games.create(new_game_row(terms, seats))
        room = self._admit(terms)
        room.seats.update(seats)
        self.computer.prompt(room)
        self.lobby.tell_players(seats)
        if terms.public:
            self.lobby.mark_changed()
        return room

    def forget(self, game_id: str) -> None:
        """The game has been deleted."""
        if room := self.rooms.pop(game_id, None):
            for client in list(room.audience.clients):
                client.ask_to_reconnect()

    def wake(self, game_id: str) -> None:
        """Load a game, and let whatever is due in it happen."""
        if room := self.room(game_id):
            room.refresh()
            self.computer.prompt(room)

    def redeem_seat_link(self, room: Room, secret: str, visitor: str) -> bool:
        """Spend a seat's link on a visitor. One who is seated already does not need it."""
        with room.up_to_date():
            if visitor in room.seats:
                return True
            room.behind = True
            redeemed = self.store.games.redeem_seat(room.match.terms, secret, visitor, self.now())
        self.follow(room)
        return redeemed

    def follow(self, room: Room) -> None:
        """Pass on what has been committed behind the room's back."""
        seated = len(room.seats)
        room.refresh()
        self.lobby.tell_players(room.seats)
        if len(room.seats) != seated:
            self.update_presence(room)

    def visitor_changed(self, visitor: str) -> None:
        """Their seats or devices changed, so their sockets reconnect to learn who they are."""
        self.lobby.reconnect(visitor)
        for room in list(self.rooms.values()):
            room.behind |= visitor in room.seats
            for client in list(room.audience.clients):
                if client.visitor == visitor:
                    client.visitor = None  # What it has already sent must not count.
                    client.ask_to_reconnect()

    def enter(self, room: Room, client: Client) -> None:
        room.send_snapshot(client)
        self.computer.prompt(room)
        self.update_presence(room)
        if self.is_hosted(room):
            in_background(lambda: self.keep_listed([room]))
        if (seat := room.match.awaited_seat) and seat == room.audience.seat_of(client):
            in_background(lambda: room.note_arrival(seat), ARRIVAL_SECONDS)

    def leave(self, room: Room, client: Client) -> None:
        room.audience.clients.discard(client)
        room.last_used = self.now()
        self.update_presence(room)

    def update_presence(self, room: Room, *, publish: bool = True) -> None:
        """Tell a game's sockets who is there, on this process and on the others."""
        if not (presence := self.store.presence):
            room.audience.announce()
            return

        def exchange() -> None:
            with room.audience.exchanging:
                room.audience.unsure = True
                if publish:
                    presence.publish(room.match.terms.id, room.audience.here())
                room.audience.elsewhere = presence.elsewhere(room.match.terms.id)
                room.audience.unsure = False
                room.audience.announce()

        in_background(exchange)

    def is_hosted(self, room: Room) -> bool:
        """Whether it is an invitation that stays in the lobby only while its host is there."""
        terms = room.match.terms
        is_waiting = room.match.status == "waiting"
        return (
            terms.public and is_waiting and not terms.is_slow and bool(room.audience.here().seats)
        )

    def keep_listed(self, rooms: list[Room]) -> None:
        self.store.lists.keep_listed([room.match.terms.id for room in rooms], self.now())
        self.lobby.mark_changed()

    def expect_flag(self, game_id: str, deadline: int) -> None:
        def fall() -> None:
            self._flags.discard((game_id, deadline))
            if room := self.room(game_id):
                room.refresh()

        if deadline - self.now() < FLAG_HORIZON and (game_id, deadline) not in self._flags:
            self._flags.add((game_id, deadline))
            in_background(fall, max(deadline - self.now() + 5, 0) / 1000)

    def drop_idle_rooms(self) -> None:
        now = self.now()
        for game_id, room in list(self.rooms.items()):
            patience = IDLE_FINISHED_ROOM if room.match.status == "finished" else IDLE_ROOM
            busy = room.audience.clients or room.lock.locked() or self.computer.is_thinking(game_id)
            if not busy and now - room.last_used > patience:
                del self.rooms[game_id]

    def _changed(self, room: Room, event: Event) -> None:
        """This process has committed an event."""
        match = room.match
        if (deadline := match.deadline) is not None:
            self.expect_flag(match.terms.id, deadline)
        self.computer.prompt(room)
        self.lobby.tell_players(room.seats)
        if match.terms.fixture and event.status == "finished":
            self.clubs.tell(match.terms.fixture.club, "results")
        if event.kind == "join":
            self.update_presence(room)
        if event.rematch and match.terms.computer:
            in_background(lambda: self.wake(event.rematch or ""))
        if match.terms.public and (event.kind == "join" or event.status == "finished"):
            self.lobby.mark_changed()
