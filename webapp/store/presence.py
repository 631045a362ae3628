"""Who is connected to the other processes. Rows expire unless their process renews them."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from webapp.store.database import Database
from webapp.store.notices import Notices
from webapp.store.tables import presence, servers
from webapp.store.writer import Statement, WriteOrder, Writer

PRESENCE_TTL = 8_000
_OURS = presence.c.game_id == bindparam("game"), presence.c.server == bindparam("by")
_WITHDRAW = Statement(WriteOrder.OLD_PRESENCE, delete(presence).where(*_OURS))
_PUBLISH = Statement(WriteOrder.NEW_PRESENCE, insert(presence))


class Presence(NamedTuple):
    seats: frozenset[str] = frozenset()
    watchers: int = 0

    def merged_with(self, other: "Presence") -> "Presence":
        return Presence(self.seats | other.seats, self.watchers + other.watchers)


class PresenceStore:
    def __init__(self, database: Database, writer: Writer, notices: Notices) -> None:
        self._database, self._writer, self._notices = database, writer, notices

    def publish(self, game_id: str, present: Presence) -> None:
        server = self._notices.server
        row = {"game_id": game_id, "server": server, "seats": " ".join(present.seats)}
        self._writer.commit(
            [
                (_WITHDRAW, {"game": game_id, "by": server}),
                *([(_PUBLISH, row | {"watchers": present.watchers})] if any(present) else ()),
                *self._notices.about("presence", game_id),
            ]
        )

    def elsewhere(self, game_id: str) -> Presence:
        others = presence.c.game_id == game_id, presence.c.server != self._notices.server
        present = Presence()
        with self._database.reading() as connection:
            for row in connection.execute(select(presence).where(*others)):
                present = present.merged_with(Presence(frozenset(row.seats.split()), row.watchers))
        return present

    def renew(self, now: int) -> bool:
        """Renew this process's rows, and delete expired ones. Tell whether presence changed."""
        server = self._notices.server
        until = now + PRESENCE_TTL
        with self._database.transaction() as connection:
            renewal = update(servers).where(servers.c.id == server).values(alive_until=until)
            is_new = not connection.execute(renewal).rowcount
            if is_new:
                connection.execute(insert(servers).values(id=server, alive_until=until))
            lapse = delete(servers).where(servers.c.alive_until < now).returning(servers.c.id)
            if lapsed := list(connection.scalars(lapse)):
                connection.execute(delete(presence).where(presence.c.server.in_(lapsed)))
                self._notices.send(connection, "presence")
        return is_new or bool(lapsed)
