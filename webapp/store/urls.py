"""The operator's name for a database."""

from pathlib import Path

import platformdirs
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from webapp.store.errors import StartupError


def resolve_url(text: str | None) -> URL:
    if not text:
        return URL.create("sqlite", database=str(platformdirs.user_data_path("qipan") / "qipan.db"))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise StartupError(
            "The database must be a URL, such as sqlite:///qipan.db or postgresql://host/qipan."
        ) from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise StartupError(f"Qipan stores games in SQLite or PostgreSQL, not in {url.drivername}.")
    if not url.database or url.database == ":memory:":
        raise StartupError("A SQLite database needs a file, such as sqlite:///qipan.db.")
    return url.set(drivername="sqlite", database=str(Path(url.database).expanduser().absolute()))


def describe(url: URL) -> str:
    """A file's path, or an address without its secrets."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return url.difference_update_query(["password", "sslpassword"]).render_as_string()
