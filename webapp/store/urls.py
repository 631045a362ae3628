"""The operator's name for a database."""

from pathlib import Path

import platformdirs
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from webapp.store.errors import OperatorError


def resolve_url(text: str | None) -> URL:
    if not text:
        return URL.create("sqlite", database=str(platformdirs.user_data_path("qipan") / "qipan.db"))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise OperatorError(
            "The database must be a URL, such as sqlite:///qipan.db or postgresql://host/qipan, "
            "and any port in it a number."
        ) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise OperatorError(f"Qipan stores games in SQLite or PostgreSQL, not in {url.drivername}.")
    if url.host or url.port or url.username or url.query:
        raise OperatorError(
            "A SQLite URL has no host and no options. It has three slashes before a relative path, "
            "as in sqlite:///data/qipan.db, and four before an absolute one."
        )
    if not url.database or url.database == ":memory:":
        raise OperatorError("A SQLite database needs a file, such as sqlite:///qipan.db.")
    try:
        path = Path(url.database).expanduser().absolute()
        path.exists()
    except (RuntimeError, OSError) as error:
        cause = getattr(error, "strerror", "No such user")
        raise OperatorError(f"{url.database[:200]} cannot name a database. {cause}.") from None
    return url.set(drivername="sqlite", database=str(path))


def describe(url: URL) -> str:
    """A file's path, or an address without its secrets."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return url.difference_update_query(["password", "sslpassword"]).render_as_string()
