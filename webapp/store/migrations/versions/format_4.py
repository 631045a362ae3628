"""Stored format 4: studies, and the problems that each visitor has solved."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, LargeBinary, Text

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.create_table(
        "studies",
        Column("id", Text, primary_key=True),
        Column("practice_id", Text, nullable=False),
        Column("owner", Text, nullable=False),
        Column("revision", Integer, nullable=False),
        Column("updated", BigInteger, nullable=False),
        Column("title", Text, nullable=False),
        Column("length", Integer, nullable=False),
        Column("book", LargeBinary, nullable=False),
    )
    op.create_index("studies_by_owner", "studies", ["owner", "updated"])
    op.create_index("studies_by_practice_id", "studies", ["practice_id"], unique=True)
    op.create_table(
        "solved",
        Column("visitor", Text, primary_key=True),
        Column("problem_set", Text, primary_key=True),
        Column("problem", Text, primary_key=True),
    )
    op.create_index("solved_by_set", "solved", ["problem_set"])
