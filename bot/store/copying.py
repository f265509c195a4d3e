"""Copying a whole SQLite database into an empty PostgreSQL one."""

import sqlite3
from pathlib import Path

from sqlalchemy import Connection, Engine, MetaData, NullPool, Table, create_engine, func, insert, select

from bot.store.database import Database
from bot.store.schema import read_revision, take_migration_lock, upgrade
from bot.store.tables import metadata

_ROWS_AT_ONCE = 100
_VERSION_TABLE = "alembic_version"


class NotEmpty(Exception):
    """The target holds data. Its text is the name of a table that does."""


class NoSchema(Exception):
    """The source is not one of the bot's databases."""


async def copy_database(file: Path, target: Database) -> dict[str, int]:
    """Copy all of the file, as it stood at one moment, or nothing. Returns how many rows each table had.

    The rows go into tables of the source's own revision, which are then migrated; so the source is only read.
    """
    with _source(file).connect() as source:
        source.exec_driver_sql("BEGIN")
        if (revision := read_revision(source)) is None:
            raise NoSchema
        async with target.writing(slow=True) as connection:
            await take_migration_lock(connection)
            return await connection.run_sync(_copy, source, revision)


def _source(file: Path) -> Engine:
    """Open a SQLite file in the way that leaves it, and its folder, as they are."""
    # Opened for writing, SQLite would fold a -wal file into the database; read-only, it would leave one behind.
    mode = "ro" if Path(f"{file}-wal").exists() else "rw"
    address = f"{file.as_uri()}?mode={mode}"
    return create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(address, uri=True, isolation_level=None),
        poolclass=NullPool,
    )


def _copy(target: Connection, source: Connection, revision: str) -> dict[str, int]:
    """Make the tables of that revision, fill them, and migrate them."""
    _clear(target)
    upgrade(target, revision)
    own_tables = [table for table in _tables(target) if table.name in metadata.tables]
    counts = {table.name: _copy_table(table, source, target) for table in own_tables}
    upgrade(target)
    return counts


def _tables(connection: Connection) -> list[Table]:
    """List every table that the database has, the bot's or not. Each comes after those that it refers to."""
    found = MetaData()
    found.reflect(connection)
    return [table for table in found.sorted_tables if table.name != _VERSION_TABLE]


def _clear(target: Connection) -> None:
    """Drop the bot's own tables, provided that no table holds anything."""
    tables = _tables(target)
    for table in tables:
        has_rows = target.scalar(select(select(table).exists()))
        if has_rows:
            raise NotEmpty(table.name)
    if read_revision(target):
        metadata.drop_all(target)
        target.exec_driver_sql(f"DROP TABLE {_VERSION_TABLE}")


def _copy_table(table: Table, source: Connection, target: Connection) -> int:
    """Copy one table's rows, and return how many there were."""
    count = 0
    for rows in source.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
        target.execute(insert(table), [dict(row) for row in rows])
        count += len(rows)
    if (column := table.autoincrement_column) is not None:
        # The rows came with their ids, so the sequence must be told to go on from the highest.
        sequence = func.pg_get_serial_sequence(table.name, column.name)
        target.execute(select(func.setval(sequence, func.max(column))))
    return count
