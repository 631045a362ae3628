"""Which visitor each browser is, and the codes that sign another in. Codes come hashed."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection, and_, bindparam, delete, func, insert, or_, select, update

from webapp.match.terms import BOTH
from webapp.store.database import Database
from webapp.store.merging import Holdings, holdings_of, merge
from webapp.store.notices import Notices
from webapp.store.owners import HOLD_OFF_WRITERS
from webapp.store.tables import device_codes, members, seat_links, seats, sign_ins

_MOST_LISTED = 100
_VISITORS = (
    select(sign_ins.c.visitor)
    .where(sign_ins.c.device == bindparam("device"))
    .order_by(sign_ins.c.added.desc())
)
_VISITOR = _VISITORS.limit(1)
_TAKING_TURNS = _VISITORS.where(sign_ins.c.takes_turns == 1)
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


class SetAside(NamedTuple):
    """The visitor that a browser was before it signed in, and is again when it signs out."""

    visitor: str
    holdings: Holdings


class DeviceStore:
    def __init__(self, database: Database, notices: Notices) -> None:
        self._database, self._notices = database, notices

    def visitor_of(self, device_id: str) -> str:
        with self._database.reading() as connection:
            return connection.scalar(_VISITOR, {"device": device_id}) or device_id

    def listed(self, visitor: str) -> list[Device]:
        """The newest first."""
        theirs = select(*sign_ins.c["device", "name", "added"]).filter_by(visitor=visitor)
        with self._database.reading() as connection:
            rows = connection.execute(theirs.order_by(sign_ins.c.added.desc()).limit(_MOST_LISTED))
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

    def join(self, device: Device, code: str, now: int) -> str | None:
        """Sign a browser in. Return the visitor that it was, or None if the code is no good."""
        link = device_codes.c
        is_unspent = (link.expires > now) & (func.coalesce(link.used_by, device.id) == device.id)
        with self._changing() as connection:
            target = connection.scalar(
                select(link.visitor).where(link.code == code, or_(_IS_RECOVERY, is_unspent))
            )
            if target is None:
                return None
            if (source := _enrol(connection, device)) == target:
                return source
            connection.execute(update(device_codes).filter_by(code=code).values(used_by=device.id))
            _sign_in_latest(connection, device, target, now)
            self._notices.send(connection, "visitor", source)
        return source

    def set_aside(self, device_id: str) -> SetAside | None:
        with self._database.reading() as connection:
            earlier = connection.scalar(_VISITOR.offset(1), {"device": device_id})
            if not earlier or earlier in connection.scalars(_TAKING_TURNS, {"device": device_id}):
                return None
            return SetAside(earlier, holdings_of(connection, earlier))

    def taking_turns(self, device_id: str) -> list[str]:
        """The visitors who share a browser. They are different people, and are never merged."""
        with self._database.reading() as connection:
            return [*connection.scalars(_TAKING_TURNS, {"device": device_id})]

    def pupil_named(self, device_id: str, name: str) -> str | None:
        """The visitor who shares this browser, and has or had that name in any club."""
        query = select(sign_ins.c.visitor, members.c.name, sign_ins.c.former_name)
        query = query.filter_by(device=device_id, takes_turns=1)
        is_pupil = (members.c.visitor == sign_ins.c.visitor) & (members.c.role == "pupil")
        with self._database.reading() as connection:
            rows = connection.execute(query.outerjoin(members, is_pupil)).all()
        names = [(row.name, row.visitor) for row in rows]
        names += [(row.former_name, row.visitor) for row in rows]
        return next((who for own, who in names if own and own.casefold() == name.casefold()), None)

    def sharing(self, visitors: list[str]) -> set[str]:
        """Those of them who take turns on some browser with a pupil."""
        other = sign_ins.alias()
        pupil = select(other).filter_by(device=sign_ins.c.device, takes_turns=1)
        pupil = pupil.where(other.c.visitor != sign_ins.c.visitor)
        pupil = pupil.join(members, members.c.visitor == other.c.visitor).filter_by(role="pupil")
        query = select(sign_ins.c.visitor).filter_by(takes_turns=1).where(pupil.exists())
        with self._database.reading() as connection:
            return {*connection.scalars(query.where(sign_ins.c.visitor.in_(visitors)))}

    def with_one_browser_between_them(self, visitors: list[str]) -> list[str]:
        """Two or more of them who have no other browser, or none."""
        browser = func.min(sign_ins.c.device)
        query = select(sign_ins.c.visitor, browser).where(sign_ins.c.visitor.in_(visitors))
        query = query.group_by(sign_ins.c.visitor).having(func.count() == 1)
        users: dict[str, list[str]] = {}
        with self._database.reading() as connection:
            for visitor, device in connection.execute(query):
                users.setdefault(device, []).append(visitor)
        return next((each for each in users.values() if len(each) > 1), [])

    def take_turn(self, device: Device, visitor: str | None, now: int) -> None:
        """Make the browser one of its other visitors; or with None, a new one."""
        with self._changing() as connection:
            before = _enrol(connection, device)
            after = visitor or secrets.token_hex(16)
            _sign_in_latest(connection, device, after, now)
            both = update(sign_ins).filter_by(device=device.id)
            connection.execute(
                both.where(sign_ins.c.visitor.in_([before, after])).values(takes_turns=1)
            )
            self._notices.send(connection, "visitor", before)

    def merge(self, device_id: str, source: str, target: str) -> bool:
        """Only if the browser is still the target, and has the source set aside."""
        with self._changing() as connection:
            if [*connection.scalars(_VISITORS.limit(2), {"device": device_id})] != [target, source]:
                return False
            merge(connection, source, target)
            for visitor in (source, target):
                self._notices.send(connection, "visitor", visitor)
        return True

    def remove(self, asker_id: str, device_id: str) -> bool:
        """Cut off one of the asker's devices, with every way back.

        False if it is the last, unless it can go back to its own, and a recovery code remains.
        """
        with self._changing() as connection:
            visitor = connection.scalar(_VISITOR, {"device": asker_id})
            other = sign_ins.alias()
            others = select(other).where(other.c.visitor == visitor, other.c.device != device_id)
            leaving = delete(sign_ins).filter_by(device=device_id, visitor=visitor)
            code = select(device_codes).filter_by(visitor=visitor).where(_IS_RECOVERY)
            aside = select(other).where(other.c.device == device_id, other.c.visitor != visitor)
            is_last = not connection.scalar(select(others.exists()))
            may_leave = and_(code.exists(), aside.exists()) if is_last else others.exists()
            described = leaving.where(may_leave).returning(sign_ins.c.name, sign_ins.c.added)
            if not (row := connection.execute(described).first()):
                return False
            if not connection.scalar(_VISITOR, {"device": device_id}):
                # With no row, the device's id could again name the visitor that it left.
                _sign_in(connection, Device(device_id, *row), secrets.token_hex(16))
            # A recovery code lasts while the device that made it, or last used it, remains.
            holders = [device_codes.c.made_by, device_codes.c.used_by]
            remaining = select(sign_ins).where(
                sign_ins.c.visitor == visitor, sign_ins.c.device.in_(holders)
            )
            is_void = ~_IS_RECOVERY if is_last else or_(~_IS_RECOVERY, ~remaining.exists())
            connection.execute(delete(device_codes).filter_by(visitor=visitor).where(is_void))
            held = select(seats).where(
                seats.c.visitor == visitor,
                seats.c.game_id == seat_links.c.game_id,
                seats.c.seat.in_((seat_links.c.seat, BOTH)),
            )
            connection.execute(delete(seat_links).where(held.exists()))
            self._notices.send(connection, "visitor", str(visitor))
        return True

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """One at a time, or two visitors who merge into each other would swap their games."""
        with self._database.transaction() as connection:
            if self._database.shared:
                connection.execute(HOLD_OFF_WRITERS)
            yield connection


def _enrol(connection: Connection, device: Device) -> str:
    """Return its visitor."""
    if visitor := connection.scalar(_VISITOR, {"device": device.id}):
        return str(visitor)
    _sign_in(connection, device, device.id)
    return device.id


def _sign_in_latest(connection: Connection, device: Device, visitor: str, now: int) -> None:
    latest = select(func.max(sign_ins.c.added)).filter_by(device=device.id)
    added = max(now, (connection.scalar(latest) or 0) + 1)
    connection.execute(delete(sign_ins).filter_by(device=device.id, visitor=visitor))
    _sign_in(connection, device._replace(added=added), visitor)


def _sign_in(connection: Connection, device: Device, visitor: str) -> None:
    row = {"device": device.id, "visitor": visitor, "name": device.name, "added": device.added}
    connection.execute(insert(sign_ins), row)
