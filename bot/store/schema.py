"""Bringing a database up to this version's schema, once, however many processes start together."""

import asyncio
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.store.database import Database, Transaction, Unavailable

# Every migration, oldest first. Listed here so that an up-to-date database starts without loading Alembic.
REVISIONS = ("0001", "0002", "0003", "0004", "0005", "0006", "0007", "0008")
_MIGRATION_LOCK = 0x57A7F12E  # any number, so long as every version uses the same
_TRIES_TO_SWITCH = 20
_SECONDS_BETWEEN_TRIES = 0.1


class NewerSchema(Exception):
    """The database was written by a later version."""


async def revision_of(database: Database) -> str | None:
    """Find the last migration that a database has had, or None for an empty one. It changes nothing."""
    async with database.reading() as connection:
        return await connection.run_sync(read_revision)


async def migrate(database: Database) -> None:
    """Create or upgrade the tables. Raises NewerSchema for a later version's database."""
    if database.address.file:
        database.address.file.parent.mkdir(parents=True, exist_ok=True)
    revision = await revision_of(database)
    if database.is_sqlite:
        await _switch_to_wal(database)
    if revision != REVISIONS[-1]:
        async with database.writing(slow=True) as connection:
            if not database.is_sqlite:
                await take_migration_lock(connection)
            await connection.run_sync(upgrade)


async def take_migration_lock(connection: Transaction) -> None:
    """On PostgreSQL, wait for any other migration, and hold others off until this transaction ends."""
    await connection.execute(text(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"))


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
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in REVISIONS:
        raise NewerSchema(revision)
    return revision


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Run the migrations up to that one, as part of the caller's transaction."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    folder = str(Path(__file__).parent / "migrations")
    config.set_main_option("script_location", folder.replace("%", "%%"))  # Alembic expands a lone %
    command.upgrade(config, revision)
