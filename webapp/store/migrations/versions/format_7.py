"""Stored format 7: signing in apart from merging; seats; results; proofs and reviews."""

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
    _name_seats()
    _add_results()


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


def _name_seats() -> None:
    """A seat was named by its side. Quotes in a nickname are escaped, so none can match here."""
    for table in ("seats", "seat_links"):
        op.alter_column(table, "side", new_column_name="seat")
        is_host = f"""terms LIKE '%"host":"' || {table}.seat || '"%'"""
        seat = (
            f"SELECT CASE WHEN {is_host} THEN 'host' ELSE 'guest' END FROM games WHERE id = game_id"
        )
        op.execute(f"UPDATE {table} SET seat = ({seat}) WHERE seat != 'both'")
    op.execute("DELETE FROM presence")
    op.alter_column("presence", "sides", new_column_name="seats")


def _add_results() -> None:
    op.add_column("games", Column("winner", Text))
    op.add_column("games", Column("reason", Text))
    last = "SELECT body FROM events WHERE game_id = id ORDER BY version DESC LIMIT 1"
    batch = text(f"SELECT id, terms, ({last}) FROM games WHERE id > :id ORDER BY id LIMIT 5000")
    set_result = text("UPDATE games SET winner = :winner, reason = :reason WHERE id = :id")
    connection, after = op.get_bind(), ""
    while rows := connection.execute(batch, {"id": after}).all():
        results, after = [], rows[-1].id
        for game_id, terms, body in rows:
            if (event := json.loads(body or "{}")).get("reason"):
                is_hosts = event["winner"] == json.loads(terms)["host"]
                winner = event["winner"] and ("host" if is_hosts else "guest")
                results.append({"id": game_id, "winner": winner, "reason": event["reason"]})
        if results:
            connection.execute(set_result, results)
