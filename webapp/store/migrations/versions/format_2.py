"""Stored format 2: open games are found by their leases."""

from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.create_index("games_by_lease", "games", ["listed_until"])
