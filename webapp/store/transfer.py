"""Copies one database into another, from a single snapshot. Both functions raise OperatorError."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import Connection, Table, delete, func, insert, select

from webapp.store import schema, tables
from webapp.store.database import Database
from webapp.store.errors import OperatorError

_BATCH, _BATCH_OF_STUDIES = 5000, 20
_NOT_COPIED = (tables.servers, tables.presence, tables.reviews)
# Everything else that people store hangs on one of these.
_HELD = {
    "games": tables.games,
    "studies": tables.studies,
    "progress in practice": tables.solved,
    "tries at rated puzzles": tables.tries,
    "clubs": tables.clubs,
    "devices": tables.sign_ins,
    "answers shown in practice": tables.shown,
}


class Counts(NamedTuple):
    games: int
    studies: int

    def __str__(self) -> str:
        return f"{self.games} games" + f" and {self.studies} studies" * bool(self.studies)


def back_up(source: Database, target: Path) -> Counts:
    """`target` appears only once it is whole."""
    try:
        if not target.parent.is_dir():
            raise OperatorError(
                f"A backup is a file in a folder that exists, which {target} is not."
            )
        if target.exists():
            raise OperatorError(f"{target} exists already. Name a new file.")
        with TemporaryDirectory(dir=target.parent, prefix=".qipan-") as folder:
            with closing(Database(f"sqlite:///{folder}/backup.db")) as draft:
                counts = _copy(source, draft)
                with draft.explaining(), draft.reading() as connection:
                    # One file, which can be read where nothing can be written.
                    connection.exec_driver_sql("PRAGMA journal_mode = DELETE")
            Path(draft.name).rename(target)
    except OSError as error:
        raise OperatorError(f"{target} cannot be written: {error.strerror}.") from None
    return counts


def copy_all(source: Database, target: Database) -> Counts:
    """The target gets everything or nothing."""
    if source.url == target.url:
        raise OperatorError(f"{source.name} is both the source and the target.")
    if source.is_served():
        raise OperatorError(
            f"A server is using {source.name}, and what it stores next would stay behind. "
            "Stop it first; PostgreSQL takes up to 8 seconds to notice."
        )
    return _copy(source, target)


def _copy(source: Database, target: Database) -> Counts:
    if not source.shared and not Path(source.name).is_file():
        raise OperatorError(f"There is no database at {source.name}.")
    with source.explaining(), source.reading() as reader:
        if source.shared:
            reader.execution_options(isolation_level="REPEATABLE READ")
        else:
            reader.exec_driver_sql("BEGIN")
        if not schema.is_current(reader):
            raise OperatorError(
                f"{source.name} is in an older format. Serve it once to upgrade it."
            )
        target.prepare()
        with target.explaining(), target.transaction() as writer:
            for what, table in _HELD.items():
                if writer.execute(select(table).limit(1)).first():
                    said = f"{target.name} holds {what} already. Name an empty database."
                    raise OperatorError(said)
            if target.shared and target.is_served():
                raise OperatorError(f"A server is using {target.name}. Stop it first.")
            for table in tables.metadata.sorted_tables:
                if table not in _NOT_COPIED:
                    writer.execute(delete(table))
                    for batch in _batches(source, reader, table):
                        writer.execute(insert(table), batch)
            return _count(writer)


def _count(connection: Connection) -> Counts:
    counts = (select(func.count()).select_from(table) for table in (tables.games, tables.studies))
    return Counts(*(connection.scalar(count) or 0 for count in counts))


def _batches(
    source: Database, reader: Connection, table: Table
) -> Iterator[list[dict[str, object]]]:
    with source.explaining():  # Here, or the target would be blamed.
        size = _BATCH_OF_STUDIES if table is tables.studies else _BATCH
        rows = reader.execute(select(table).execution_options(yield_per=size))
        for batch in rows.mappings().partitions():
            yield [dict(row) for row in batch]
