"""Whose a new row is. A visitor may be merged into another while their request is under way."""

from sqlalchemy import ColumnElement, Connection, Text, bindparam, func, select

from webapp.store.tables import merged_visitors

_LOCK = int.from_bytes(b"devices")
# For PostgreSQL, where writers do not take turns: a merge waits for them, and they for it.
HOLD_OFF_MERGES = select(func.pg_advisory_xact_lock_shared(_LOCK))
HOLD_OFF_WRITERS = select(func.pg_advisory_xact_lock(_LOCK))

_ASKER = bindparam("asker", type_=Text)
_SUCCESSOR = select(merged_visitors.c.successor).where(merged_visitors.c.visitor == _ASKER)
OWNER: ColumnElement[str] = func.coalesce(_SUCCESSOR.scalar_subquery(), _ASKER)


def lock_owner(connection: Connection, visitor: str) -> str:
    """Return who the visitor is now. Their other writes wait, so that a count stays true."""
    is_shared = connection.dialect.name == "postgresql"
    if is_shared:
        connection.execute(HOLD_OFF_MERGES)
    owner = str(connection.scalar(select(OWNER), {"asker": visitor}))
    if is_shared:
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(owner, 0))))
    return owner
