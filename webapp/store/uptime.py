"""When no server was up, so that clocks are not charged for it."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from webapp.store.database import Database
from webapp.store.tables import heartbeat, outages

_REMEMBERED = 15 * 24 * 3600 * 1000  # Longer than any clock runs.


class Outage(NamedTuple):
    began: int
    ended: int


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database

    def beat(
        self, now: int, longest_gap: int, up_until: int, known_until: int
    ) -> tuple[int, list[Outage]]:
        """Touch the heartbeat, and record as an outage a longer gap since it, and since `up_until`.

        Both happen in one commit, so a server that dies before refunding loses nothing. Returns
        the beat before, and the outages that ended after `known_until`, the newest first.
        """
        with self._database.transaction() as connection:
            last = connection.scalar(select(heartbeat.c.at).with_for_update()) or 0
            if now > last:
                connection.execute(update(heartbeat).values(at=now))
            if now - (began := max(last, up_until)) > longest_gap:
                connection.execute(delete(outages).where(outages.c.ended < began - _REMEMBERED))
                connection.execute(insert(outages).values(began=began, ended=now))
            new = select(outages.c.began, outages.c.ended).where(outages.c.ended > known_until)
            rows = connection.execute(new.order_by(outages.c.ended.desc()))
            return last, [Outage(*row) for row in rows]
