"""The tables as they are now. A change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

# All but `terms` is derived from the log, and kept here so that lists need not read it.
games = Table(
    "games",
    metadata,
    Column("id", Text, primary_key=True),
    Column("terms", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("public", Integer, nullable=False),
    Column("listed_until", BigInteger, nullable=False),  # For an invitation in the lobby.
    Column("deadline", BigInteger),
    Column("computer_since", BigInteger),
    Column("slow_deadline", BigInteger),  # Unlike `deadline`, it starts no heartbeat.
    Column("rematch_offered_by", Text),  # A seat, as is the winner.
    Column("winner", Text),
    Column("reason", Text),  # Why it ended.
    Index("games_by_status", "status", "public", "created"),
    Index("games_by_lease", "listed_until"),
)
for _name in ("deadline", "computer_since", "slow_deadline"):
    _is_set = games.c[_name].is_not(None)
    Index(f"games_by_{_name}", games.c[_name], sqlite_where=_is_set, postgresql_where=_is_set)

events = Table(
    "events",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("body", Text, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("visitor", Text, primary_key=True),
    Column("seat", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
    Index("seats_by_visitor", "visitor", "created"),
)

seat_links = Table(
    "seat_links",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("secret", Text, nullable=False),  # A hash.
    Column("expires", BigInteger, nullable=False),
)

chat = Table(
    "chat",
    metadata,
    Column("game_id", Text, ForeignKey("games.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("side", Text, nullable=False),
    Column("text", Text, nullable=False),
)

studies = Table(
    "studies",
    metadata,
    Column("id", Text, primary_key=True),
    Column("practice_id", Text, nullable=False),  # Another id, which opens only the problems.
    Column("owner", Text, nullable=False),  # A visitor.
    Column("revision", Integer, nullable=False),
    Column("updated", BigInteger, nullable=False),
    Column("title", Text, nullable=False),  # This and `length` are copied from the book, for lists.
    Column("length", Integer, nullable=False),
    Column("book", LargeBinary, nullable=False),  # JSON, compressed by zlib.
    Index("studies_by_owner", "owner", "updated"),
    Index("studies_by_practice_id", "practice_id", unique=True),
)

solved = Table(
    "solved",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("problem_set", Text, primary_key=True),  # A practice id, a rung or a stage.
    Column("problem", Text, primary_key=True),
    Index("solved_by_set", "problem_set"),
)

# When a visitor last asked for a problem's answer.
shown = Table(
    "shown",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("problem_set", Text, primary_key=True),
    Column("problem", Text, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Index("shown_by_set", "problem_set"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
)

# A problem that nobody has tried has no row.
problem_ratings = Table(
    "problem_ratings",
    metadata,
    Column("problem", Text, primary_key=True),
    Column("rating", Double, nullable=False),
    Column("deviation", Double, nullable=False),
)

# Each rated problem that a visitor was set. `problems.tries.Try` describes the columns.
tries = Table(
    "tries",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("problem", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("is_solved", Integer),
    Column("due", BigInteger),
    Column("repeats", Integer, nullable=False),
    Column("played", Text, nullable=False),
    Column("mistake", Text),
)

clubs = Table(
    "clubs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("invite", Text, nullable=False),
    Column("has_chat", Integer, nullable=False),
    Column("lesson", Text),  # JSON, while one is live.
)

members = Table(
    "members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("club_id", Text, ForeignKey("clubs.id"), nullable=False),
    Column("visitor", Text),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("joined", BigInteger, nullable=False),
    Column("vote", Text),  # On the live lesson's question.
    Index("members_by_club", "club_id"),
    Index("members_by_visitor", "visitor"),
)


def _held_by_a_club(name: str) -> Table:
    return Table(
        name,
        metadata,
        Column("id", Text, primary_key=True),
        Column("club_id", Text, ForeignKey("clubs.id"), nullable=False),
        Column("created", BigInteger, nullable=False),
        Column("label", Text, nullable=False),  # A homework's problem set, or a tournament's name.
        Column("body", Text, nullable=False),  # JSON.
        Index(f"{name}_by_club", "club_id"),
    )


homework = _held_by_a_club("homework")
tournaments = _held_by_a_club("tournaments")

work = Table(
    "work",
    metadata,
    Column("homework_id", Text, ForeignKey("homework.id"), primary_key=True),
    Column("member_id", Text, ForeignKey("members.id"), primary_key=True),
    Column("task", Text, primary_key=True),
    Column("is_solved", Integer, nullable=False),  # Copied from the body, for counts.
    Column("body", Text, nullable=False),  # JSON.
    Index("work_by_member", "member_id"),
)

# What is proved of a study's problems.
answers = Table(
    "answers",
    metadata,
    Column("study_id", Text, ForeignKey("studies.id"), primary_key=True),
    Column("problem", Text, primary_key=True),  # A hash of its start and its author's line.
    Column("body", Text, nullable=False),  # JSON.
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Text, primary_key=True),  # A hash of the game, the budget and the engine.
    Column("created", BigInteger, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("reviews_by_age", "created"),
)

# A browser is the visitor of its latest row. With no row it is a visitor by itself, named by its
# cookie's hash.
sign_ins = Table(
    "sign_ins",
    metadata,
    Column("device", Text, primary_key=True),  # A hash of the cookie.
    Column("visitor", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("added", BigInteger, nullable=False),
    Column("takes_turns", Integer),  # Set for pupils who share the browser.
    Column("former_name", Text),  # Such a pupil's, in the club that they last left.
    Index("sign_ins_by_visitor", "visitor"),
)

# A request that began before a merge still names the visitor that is gone.
merged_visitors = Table(
    "merged_visitors",
    metadata,
    Column("visitor", Text, primary_key=True),
    Column("successor", Text, nullable=False),
    Index("merged_visitors_by_successor", "successor"),
)

device_codes = Table(
    "device_codes",
    metadata,
    Column("code", Text, primary_key=True),  # A hash.
    Column("visitor", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("expires", BigInteger),  # A link's. A recovery code has none, and is never used up.
    Column("used_by", Text),  # This and `made_by` are devices.
    Column("made_by", Text),
    Index("device_codes_by_visitor", "visitor"),
    Index("device_codes_by_expiry", "expires"),
)

# One row: when a server last wrote that it was up.
heartbeat = Table(
    "heartbeat",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
)

outages = Table(
    "outages",
    metadata,
    Column("ended", BigInteger, primary_key=True, autoincrement=False),
    Column("began", BigInteger, nullable=False),
)

# Used only where several processes share the database.
servers = Table(
    "servers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("alive_until", BigInteger, nullable=False),
)

presence = Table(
    "presence",
    metadata,
    Column("game_id", Text, primary_key=True),
    Column("server", Text, primary_key=True),
    Column("seats", Text, nullable=False),  # Separated by spaces.
    Column("watchers", Integer, nullable=False),
    Index("presence_by_server", "server"),
)
