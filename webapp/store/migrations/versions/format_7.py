"""Stored format 7: signing in apart from merging; proofs, reviews and shown answers."""

import json

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, LargeBinary, Text, text

revision = "7"
down_revision = "6"

_INVITATION_LIFE = 7 * 24 * 3600 * 1000


def upgrade() -> None:
    _add_sign_ins()
    _add_practice()
    _add_reviews()
    _extend_games()


def _add_sign_ins() -> None:
    op.create_table(
        "sign_ins",
        Column("device", Text, primary_key=True),
        Column("visitor", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("added", BigInteger, nullable=False),
    )
    op.create_index("sign_ins_by_visitor", "sign_ins", ["visitor"])
    op.execute("INSERT INTO sign_ins SELECT id, visitor, name, added FROM devices")
    op.drop_table("devices")
    op.create_table(
        "merged_visitors",
        Column("visitor", Text, primary_key=True),
        Column("successor", Text, nullable=False),
    )
    op.create_index("merged_visitors_by_successor", "merged_visitors", ["successor"])


def _add_practice() -> None:
    op.create_table(
        "shown",
        Column("visitor", Text, primary_key=True),
        Column("problem_set", Text, primary_key=True),
        Column("problem", Text, primary_key=True),
        Column("at", BigInteger, nullable=False),
    )
    op.create_index("shown_by_set", "shown", ["problem_set"])
    op.create_table(
        "answers",
        Column("study_id", Text, ForeignKey("studies.id"), primary_key=True),
        Column("problem", Text, primary_key=True),
        Column("body", Text, nullable=False),
    )


def _add_reviews() -> None:
    op.create_table(
        "reviews",
        Column("id", Text, primary_key=True),
        Column("created", BigInteger, nullable=False),
        Column("body", LargeBinary, nullable=False),
    )
    op.create_index("reviews_by_age", "reviews", ["created"])


def _extend_games() -> None:
    op.add_column("games", Column("rematch_offered_by", Text))
    connection = op.get_bind()
    waiting = text("SELECT id, terms FROM games WHERE status = 'waiting' AND public = 1")
    relist = text("UPDATE games SET listed_until = created + :life WHERE id = :id")
    for game_id, terms in connection.execute(waiting).all():
        if json.loads(terms).get("clock", {}).get("days"):
            connection.execute(relist, {"id": game_id, "life": _INVITATION_LIFE})
