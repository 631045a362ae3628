"""Stored format 6: which device made each code."""

from alembic import op
from sqlalchemy import Column, Text

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.add_column("device_codes", Column("made_by", Text))
