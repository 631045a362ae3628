"""Stored format 10: a shared browser knows its pupils after they have left their club."""

from alembic import op
from sqlalchemy import Column, Text

revision = "10"
down_revision = "9"


def upgrade() -> None:
    op.add_column("sign_ins", Column("former_name", Text))
