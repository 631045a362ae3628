"""Brings a database to this release's stored format."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from webapp.store.errors import OperatorError

_MIGRATION_LOCK = int.from_bytes(b"qipan")


def _config() -> Config:
    config = Config()
    folder = str(Path(__file__).parent / "migrations")
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config


def is_current(connection: Connection) -> bool:
    """Raises OperatorError for a format that this release does not know."""
    stored = MigrationContext.configure(connection).get_current_revision()
    known = [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
    if stored is not None and stored not in known:
        raise OperatorError(
            f"The database is in format {stored}, from a newer release of Qipan. "
            "It was left untouched; upgrade Qipan to open it."
        )
    return stored == known[0]


def upgrade(connection: Connection) -> bool:
    """Migrate in the caller's transaction, and tell whether the database was new.

    Servers that start together take turns.
    """
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    is_new = MigrationContext.configure(connection).get_current_revision() is None
    if not is_current(connection):
        config = _config()
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
    return is_new
