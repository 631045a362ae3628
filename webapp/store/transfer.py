"""Copies one database into another, from a single snapshot."""

from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select

from webapp.store import schema, tables
from webapp.store.database import Database
from webapp.store.errors import StartupError

_BATCH = 5000
_OF_THE_MOMENT = (tables.servers, tables.presence)


def copy_database(source_url: str | None, target_url: str) -> int:
    """Return the number of games copied. The target gets all of them or none."""
    with closing(Database(source_url)) as source, closing(Database(target_url)) as target:
        if not source.shared and not Path(source.name).is_file():
            raise StartupError(f"There is no database at {source.name}.")
        with source.explaining(), source.reading() as reader:
            if source.shared:
                reader.execution_options(isolation_level="REPEATABLE READ")
            else:
                reader.exec_driver_sql("BEGIN")
            if not schema.is_current(reader):
                raise StartupError(
                    f"{source.name} is in an older format. Serve it once to upgrade it."
                )
            target.prepare()
            with target.explaining(), target.transaction() as writer:
                if _count_games(writer):
                    raise StartupError(
                        f"{target.name} holds games already. Name an empty database."
                    )
                _copy_rows(reader, writer)
                return _count_games(writer)


def _count_games(connection: Connection) -> int:
    return connection.scalar(select(func.count()).select_from(tables.games)) or 0


def _copy_rows(reader: Connection, writer: Connection) -> None:
    for table in tables.metadata.sorted_tables:
        if table not in _OF_THE_MOMENT:
            writer.execute(delete(table))
            rows = reader.execute(select(table).execution_options(yield_per=_BATCH))
            for batch in rows.mappings().partitions():
                writer.execute(insert(table), [dict(row) for row in batch])
