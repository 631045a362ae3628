"""Stored format 1."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _game_id() -> sa.Column[str]:
    return sa.Column("game_id", sa.Text, sa.ForeignKey("games.id"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("terms", sa.Text, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("public", sa.Integer, nullable=False),
        sa.Column("listed_until", sa.BigInteger, nullable=False),
        sa.Column("deadline", sa.BigInteger),
        sa.Column("computer_since", sa.BigInteger),
    )
    op.create_index("games_by_status", "games", ["status", "public", "created"])
    for name in ("deadline", "computer_since"):
        is_set = sa.text(f"{name} IS NOT NULL")
        op.create_index(
            f"games_by_{name}", "games", [name], sqlite_where=is_set, postgresql_where=is_set
        )
    op.create_table(
        "events",
        _game_id(),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "seats",
        _game_id(),
        sa.Column("visitor", sa.Text, primary_key=True),
        sa.Column("side", sa.Text, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
    )
    op.create_index("seats_by_visitor", "seats", ["visitor", "created"])
    op.create_table(
        "seat_links",
        _game_id(),
        sa.Column("side", sa.Text, primary_key=True),
        sa.Column("secret", sa.Text, nullable=False),
        sa.Column("expires", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "chat",
        _game_id(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("side", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    op.create_table(
        "heartbeat",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
    )
    op.execute("INSERT INTO heartbeat (id, at) VALUES (1, 0)")
    op.create_table(
        "outages",
        sa.Column("ended", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("began", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "servers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("alive_until", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "presence",
        sa.Column("game_id", sa.Text, primary_key=True),
        sa.Column("server", sa.Text, primary_key=True),
        sa.Column("sides", sa.Text, nullable=False),
        sa.Column("watchers", sa.Integer, nullable=False),
    )
    op.create_index("presence_by_server", "presence", ["server"])
