"""Which browsers are one visitor, and the codes that join another to them. Codes come hashed."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, func, insert, or_, select, tuple_, update

from webapp.match.terms import BOTH
from webapp.store.database import Database
from webapp.store.notices import Notices
from webapp.store.tables import device_codes, devices, seat_links, seats, solved, studies

_MOST_LISTED = 100
_LOCK = int.from_bytes(b"devices")
_VISITOR = select(devices.c.visitor).where(devices.c.id == bindparam("device"))
_IS_RECOVERY = device_codes.c.expires.is_(None)


class Device(NamedTuple):
    id: str
    name: str
    added: int


class RecoveryCode(NamedTuple):
    created: int
    made_by: str | None
    used_by: str | None  # The last device to join by it.

    def only_holder(self, among: set[str]) -> str | None:
        """The device whose removal would void it."""
        holders = among & {self.made_by, self.used_by}
        return holders.pop() if len(holders) == 1 else None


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

    def recovery_codes(self, visitor: str) -> list[RecoveryCode]:
        """The newest first. There are several if each of two merged visitors had one."""
        theirs = select(*device_codes.c["created", "made_by", "used_by"]).filter_by(visitor=visitor)
        newest = theirs.where(_IS_RECOVERY).order_by(device_codes.c.created.desc())
        with self._database.reading() as connection:
            return [RecoveryCode(*row) for row in connection.execute(newest.limit(_MOST_LISTED))]

    def add_link(self, maker: Device, code: str, now: int, expires: int) -> None:
        with self._changing() as connection:
            connection.execute(delete(device_codes).where(device_codes.c.expires < now))
            row = {"code": code, "created": now, "expires": expires, "made_by": maker.id}
            connection.execute(insert(device_codes), row | {"visitor": _enrol(connection, maker)})

    def replace_recovery_code(self, maker: Device, code: str, now: int) -> None:
        with self._changing() as connection:
            visitor = _enrol(connection, maker)
            connection.execute(delete(device_codes).filter_by(visitor=visitor).where(_IS_RECOVERY))
            row = {"code": code, "visitor": visitor, "created": now, "made_by": maker.id}
            connection.execute(insert(device_codes), row)

    def join(self, device: Device, code: str, now: int) -> set[str] | None:
        """Return the visitors that became one, or None if the code is no good."""
        link = device_codes.c
        is_unspent = (link.expires > now) & (func.coalesce(link.used_by, device.id) == device.id)
        with self._changing() as connection:
            target = connection.scalar(
                select(link.visitor).where(link.code == code, or_(_IS_RECOVERY, is_unspent))
            )
            if target is None:
                return None
            if (source := _enrol(connection, device)) == target:
                return set()
            connection.execute(update(device_codes).filter_by(code=code).values(used_by=device.id))
            connection.execute(update(devices).filter_by(id=device.id).values(added=now))
            _merge(connection, source, target)
            for visitor in (source, target):
                self._notices.send(connection, "visitor", visitor)
        return {source, target}

    def remove(self, asker_id: str, device_id: str) -> bool:
        """Cut off one of the asker's devices, with every way back. False if it is the last."""
        with self._changing() as connection:
            visitor = connection.scalar(_VISITOR, {"device": asker_id})
            theirs = update(devices).filter_by(id=device_id, visitor=visitor)
            other = devices.alias()
            others = select(other).where(other.c.visitor == visitor, other.c.id != device_id)
            # The row stays: without one, the device's id could again name the visitor that it left.
            leaving = theirs.where(others.exists()).values(visitor=secrets.token_hex(16))
            if not connection.execute(leaving).rowcount:
                return False
            # A recovery code lasts while the device that made it, or last used it, remains.
            holders = [device_codes.c.made_by, device_codes.c.used_by]
            remaining = select(devices).where(
                devices.c.visitor == visitor, devices.c.id.in_(holders)
            )
            is_void = or_(~_IS_RECOVERY, ~remaining.exists())
            connection.execute(delete(device_codes).filter_by(visitor=visitor).where(is_void))
            held = select(seats).where(
                seats.c.visitor == visitor,
                seats.c.game_id == seat_links.c.game_id,
                seats.c.side.in_((seat_links.c.side, BOTH)),
            )
            connection.execute(delete(seat_links).where(held.exists()))
            self._notices.send(connection, "visitor", str(visitor))
        return True

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """One at a time, or two visitors who join each other at once would swap their games."""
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
