"""Stored format 5: slow games, and a visitor's devices."""

from alembic import op
from sqlalchemy import BigInteger, Column, Text, text

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.add_column("games", Column("slow_deadline", BigInteger))
    is_set = text("slow_deadline IS NOT NULL")
    op.create_index(
        "games_by_slow_deadline",
        "games",
        ["slow_deadline"],
        sqlite_where=is_set,
        postgresql_where=is_set,
    )
    op.create_table(
        "devices",
        Column("id", Text, primary_key=True),
        Column("visitor", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("added", BigInteger, nullable=False),
    )
    op.create_index("devices_by_visitor", "devices", ["visitor"])
    op.create_table(
        "device_codes",
        Column("code", Text, primary_key=True),
        Column("visitor", Text, nullable=False),
        Column("created", BigInteger, nullable=False),
        Column("expires", BigInteger),
        Column("used_by", Text),
    )
    op.create_index("device_codes_by_visitor", "device_codes", ["visitor"])
    op.create_index("device_codes_by_expiry", "device_codes", ["expires"])
