"""Stored format 3: a takeback holds how many moves it undid, and not the moves that are left."""

revision = "3"
down_revision = "2"


def upgrade() -> None:
    """Older events are still read. The new number keeps older releases from misreading new ones."""
