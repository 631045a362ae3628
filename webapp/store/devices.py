"""Which browsers are one visitor, and the codes that join another to them. Codes come hashed."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, tuple_, update

from webapp.match.terms import BOTH
from webapp.store.database import Database
from webapp.store.notices import Notices
from webapp.store.tables import device_codes, devices, seats, solved, studies

_MOST_LISTED = 100
_LOCK = int.from_bytes(b"devices")
_VISITOR = select(devices.c.visitor).where(devices.c.id == bindparam("device"))
_IS_RECOVERY = device_codes.c.expires.is_(None)


class Device(NamedTuple):
    id: str
    name: str
    added: int


class DeviceStore:
    def __init__(self, database: Database, notices: Notices) -> None:
        self._database, self._notices = database, notices

    def visitor_of(self, device_id: str) -> str:
        with self._database.reading() as connection:
            return connection.scalar(_VISITOR, {"device": device_id}) or device_id

    def listed(self, visitor: str) -> list[Device]:
        """The newest first."""
        theirs = select(devices.c.id, devices.c.name, devices.c.added).filter_by(visitor=visitor)
        with self._database.reading() as connection:
            rows = connection.execute(theirs.order_by(devices.c.added.desc()).limit(_MOST_LISTED))
            return [Device(*row) for row in rows]

    def recovery_made(self, visitor: str) -> int | None:
        newest = select(func.max(device_codes.c.created)).where(_IS_RECOVERY)
        with self._database.reading() as connection:
            made: int | None = connection.scalar(newest.where(device_codes.c.visitor == visitor))
        return made

    def add_code(self, maker: Device, code: str, expires: int | None) -> None:
        """A code that never expires is for recovery, and replaces any earlier one."""
        with self._changing() as connection:
            visitor, now = _enrol(connection, maker), maker.added
            connection.execute(delete(device_codes).where(device_codes.c.expires < now))
            if expires is None:
                connection.execute(
                    delete(device_codes).filter_by(visitor=visitor).where(_IS_RECOVERY)
                )
            row = {"code": code, "visitor": visitor, "created": now, "expires": expires}
            connection.execute(insert(device_codes), row)

    def join(self, device: Device, code: str) -> set[str] | None:
        """Return the visitors that became one, or None if the code is no good."""
        link = device_codes.c
        is_unspent = (link.expires > device.added) & (
            func.coalesce(link.used_by, device.id) == device.id
        )
        with self._changing() as connection:
            target = connection.scalar(
                select(link.visitor).where(link.code == code, or_(_IS_RECOVERY, is_unspent))
            )
            if target is None:
                return None
            if (source := _enrol(connection, device)) == target:
                return set()
            connection.execute(update(device_codes).filter_by(code=code).values(used_by=device.id))
            _merge(connection, source, target)
            for visitor in (source, target):
                self._notices.send(connection, "visitor", visitor)
        return {source, target}

    def remove(self, visitor: str, device_id: str) -> None:
        """It becomes a new visitor. Its row stays, as the old one may be named after it."""
        theirs = update(devices).filter_by(id=device_id, visitor=visitor)
        with self._changing() as connection:
            if connection.execute(theirs.values(visitor=secrets.token_hex(16))).rowcount:
                connection.execute(
                    delete(device_codes).filter_by(visitor=visitor).where(~_IS_RECOVERY)
                )
                self._notices.send(connection, "visitor", visitor)

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """One at a time, or two visitors who join each other at once would change places."""
        with self._database.transaction() as connection:
            if self._database.shared:
                connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
            yield connection


def _enrol(connection: Connection, device: Device) -> str:
    """Return its visitor."""
    if visitor := connection.scalar(_VISITOR, {"device": device.id}):
        return str(visitor)
    connection.execute(insert(devices), device._asdict() | {"visitor": device.id})
    return device.id


def _merge(connection: Connection, source: str, target: str) -> None:
    held = seats.alias()
    source_seats = select(held.c.game_id).where(held.c.visitor == source)
    opposed = source_seats.where(held.c.game_id == seats.c.game_id, held.c.side != seats.c.side)
    connection.execute(
        update(seats).filter_by(visitor=target).where(opposed.exists()).values(side=BOTH)
    )
    for table, keys in ((seats, ["game_id"]), (solved, ["problem_set", "problem"])):
        other = table.alias()
        known = select(*(other.c[key] for key in keys)).where(other.c.visitor == target)
        is_known = tuple_(*(table.c[key] for key in keys)).in_(known)
        connection.execute(delete(table).filter_by(visitor=source).where(is_known))
    for column in (
        seats.c.visitor,
        solved.c.visitor,
        studies.c.owner,
        devices.c.visitor,
        device_codes.c.visitor,
    ):
        connection.execute(update(column.table).where(column == source).values({column: target}))
