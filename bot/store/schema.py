"""Bringing a database up to this version's schema, once, however many processes start together."""

import asyncio
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, inspect, text

from bot.store.database import Database, Transaction, Unavailable
from bot.store.revision_check import REVISION_QUERY

# Every migration, oldest first. Listed here so that an up-to-date database starts without loading Alembic.
REVISIONS = tuple(f"{number:04}" for number in range(1, 14))
VERSION_TABLE = "alembic_version"
_MIGRATION_LOCK = 0x57A7F12E  # any number, so long as every version uses the same
_TRIES_TO_SWITCH = 20
_SECONDS_BETWEEN_TRIES = 0.1


class NewerSchema(Unavailable):
    """The database was written by a later version."""

    def __init__(self, revision: str) -> None:
        super().__init__(f"a newer Strayfire has migrated it to revision {revision}")
        self.trouble = "outdated"


async def revision_of(database: Database) -> str | None:
    """Find the last migration that a database has had, or None for an empty one. It changes nothing."""
    async with database.reading() as connection:
        return await connection.run_sync(read_revision)


async def migrate(database: Database) -> None:
    """Create or upgrade the tables.

    Raises NewerSchema for a later version's database. So does every use of it from here on, once it becomes one.
    """
    if database.address.file:
        database.address.file.parent.mkdir(parents=True, exist_ok=True)
    if database.is_sqlite:
        revision = await revision_of(database)
        await _switch_to_wal(database)
    else:
        async with database.writing(slow=True) as connection:  # it waits out another process's migration
            revision = await connection.run_sync(read_revision)
    if revision != REVISIONS[-1]:
        async with database.writing(slow=True) as connection:
            if not database.is_sqlite:
                await take_migration_lock(connection)
            await connection.run_sync(upgrade)
    database.check_revision_with(_refuse_newer)


async def take_migration_lock(connection: Transaction) -> None:
    """On PostgreSQL, wait for other migrations and running bots' transactions, and hold both off until this ends."""
    await connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))
    if await connection.run_sync(read_revision):
        # A running bot begins each transaction by reading this table, so none straddles a migration.
        await connection.execute(text(f"LOCK TABLE {VERSION_TABLE}"))


async def rehearse_migration(database: Database) -> None:
    """Find out whether tables can be made, in a transaction that is never committed."""
    async with database.reading() as connection:
        if database.is_sqlite:
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        await connection.exec_driver_sql("CREATE TABLE rehearsal (id INTEGER)")


async def _switch_to_wal(database: Database) -> None:
    """Put SQLite in WAL mode, in which reading and writing do not block each other.

    SQLite does not wait its turn for this, so two processes on a new file must take turns here.
    """
    for tries_left in reversed(range(_TRIES_TO_SWITCH)):
        try:
            await database.rows(text("PRAGMA journal_mode = WAL"))
            return
        except Unavailable as error:
            if error.trouble != "locked" or not tries_left:
                raise
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)


def read_revision(connection: Connection) -> str | None:
    """The same as `revision_of`, on an open connection. Raises NewerSchema for a later version's database."""
    if not inspect(connection).has_table(VERSION_TABLE):
        return None
    revision: str | None = connection.scalar(text(REVISION_QUERY))
    if revision is not None:
        _refuse_newer(revision)
    return revision


def _refuse_newer(revision: str) -> None:
    """Raise NewerSchema for a revision that this version does not know."""
    if revision not in REVISIONS:
        raise NewerSchema(revision)


@cache
def tables_at(revision: str) -> dict[str, set[str]]:
    """Find the names of a revision's tables and of their columns, by migrating a database in memory."""
    with create_engine("sqlite://", poolclass=NullPool).connect() as connection:
        upgrade(connection, revision)
        tables = inspect(connection).get_multi_columns()
    return {name: {column["name"] for column in columns} for (_, name), columns in tables.items()}


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Run the migrations up to that one, as part of the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).parent / "migrations")
    config.set_main_option("script_location", folder.replace("%", "%%"))  # Alembic expands a lone %
    command.upgrade(config, revision)
