"""Copying all of the bot's tables from one database to another, each on SQLite or PostgreSQL.

It names no table of the games: the migrations say which tables a revision has.
"""

from collections.abc import Collection
from pathlib import Path

from sqlalchemy import Connection, MetaData, Table, func, insert, null, select

from bot.store.damage import require_sound
from bot.store.database import Database
from bot.store.offline import reading_file
from bot.store.schema import VERSION_TABLE, read_revision, tables_at, take_migration_lock, upgrade
from bot.store.tables import heartbeats

# How many rows each table has, by its name.
Counts = dict[str, int]

_ROWS_AT_ONCE = 100


class NotEmpty(Exception):
    """The target holds data. Its text is the name of a table that does."""


class NoSchema(Exception):
    """The source is not one of the bot's databases."""


async def copy_database(file: Path, target: Database) -> Counts:
    """Copy all of a file, as it stood at one moment, into an empty PostgreSQL database, or copy nothing."""
    require_sound(file)
    with reading_file(file) as source:
        require_revision(source)
        async with target.writing(slow=True) as connection:
            await take_migration_lock(connection)
            return await connection.run_sync(_copy_into_empty, source)


def copy_tables(source: Connection, target: Connection, *, blank: Collection[str] = ()) -> Counts:
    """Make the tables of the source's own revision in the target, and fill them. So the source is only read.

    A column whose name is among `blank` is left NULL, in whichever table.
    """
    revision = require_revision(source)
    upgrade(target, revision)
    tables = [table for table in _data_tables(target) if table.name in tables_at(revision)]
    return {table.name: _copy_table(table, source, target, blank) for table in tables}


def require_revision(source: Connection) -> str:
    """Read a database's revision. Raises NoSchema if it has none, and NewerSchema for a later version's."""
    revision = read_revision(source)
    if revision is None:
        raise NoSchema
    return revision


def require_empty(connection: Connection) -> None:
    """Raise NotEmpty if any table holds data, the bot's or not."""
    for table in _data_tables(connection):
        has_rows = connection.scalar(select(select(table).exists()))
        if has_rows:
            raise NotEmpty(table.name)


def drop_own_tables(connection: Connection) -> None:
    """Drop the bot's tables, of whichever revision, and leave any others."""
    if revision := read_revision(connection):
        found = _reflected(connection)
        own = [table for table in found.sorted_tables if table.name in tables_at(revision)]
        found.drop_all(connection, own)


def _copy_into_empty(target: Connection, source: Connection) -> Counts:
    """Copy the tables and migrate them, provided that the target holds nothing."""
    require_empty(target)
    drop_own_tables(target)
    counts = copy_tables(source, target)
    upgrade(target)
    return counts


def _reflected(connection: Connection) -> MetaData:
    """Ask a database what tables it has."""
    found = MetaData()
    found.reflect(connection)
    return found


def _data_tables(connection: Connection) -> list[Table]:
    """List the tables that hold data, the bot's or not. Each comes after those that it refers to."""
    about_the_database = (VERSION_TABLE, heartbeats.name)
    return [table for table in _reflected(connection).sorted_tables if table.name not in about_the_database]


def _copy_table(table: Table, source: Connection, target: Connection, blank: Collection[str]) -> int:
    """Copy one table's rows, and return how many there were."""
    columns = [null().label(column.name) if column.name in blank else column for column in table.columns]
    query = select(*columns).select_from(table).execution_options(yield_per=_ROWS_AT_ONCE)
    count = 0
    with source.execute(query) as found:
        for rows in found.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in rows])
            count += len(rows)
    if target.dialect.name == "postgresql" and (numbered := table.autoincrement_column) is not None:
        # The rows came with their ids, so the sequence must be told to go on from the highest.
        sequence = func.pg_get_serial_sequence(table.name, numbered.name)
        target.execute(select(func.setval(sequence, func.max(numbered))))
    return count
