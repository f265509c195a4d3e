"""Putting a backup in the place of a database, whole or not at all, and keeping what was there."""

import shutil
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct
from sqlalchemy import Connection, delete, inspect, text
from sqlalchemy.exc import DBAPIError

from bot.store.address import Address
from bot.store.backing_up import write_backup
from bot.store.copying import Counts, NotEmpty, copy_tables, drop_own_tables, require_empty
from bot.store.database import opened
from bot.store.heartbeats import running_shards
from bot.store.offline import draft_of, is_in_use, move, parts_of, reading_file, writing_file
from bot.store.schema import read_revision, take_migration_lock, upgrade
from bot.store.tables import command_syncs, heartbeats

_OTHER_SESSIONS = text(
    "SELECT count(*) FROM pg_stat_activity "
    "WHERE datname = current_database() AND usename = current_user AND pid <> pg_backend_pid() "
    "AND backend_type = 'client backend'"
)


class InUse(Exception):
    """A bot is running on the database."""


class Restored(Struct, frozen=True):
    """What was restored, and the file that holds what it replaced, if there was anything."""

    counts: Counts
    kept: Path | None


async def restore_backup(backup: Path, address: Address, *, replace: bool) -> Restored:
    """Restore a sound backup, and migrate it. Raises InUse, or NotEmpty if there is data that it may not `replace`."""
    if address.file:
        return _restore_file(backup, address.file.resolve(), replace=replace)
    async with opened(address) as database, database.writing(slow=True) as connection:
        await take_migration_lock(connection)  # a bot that starts now waits for the end
        return await connection.run_sync(_restore_on_server, backup, replace=replace)


def _restore_file(backup: Path, file: Path, *, replace: bool) -> Restored:
    """Build the new SQLite file beside the old one, and then swap them."""
    if not replace:
        _require_empty_file(file)
    file.parent.mkdir(parents=True, exist_ok=True)
    with draft_of(file) as draft:
        with writing_file(draft) as target:
            counts = _fill(target, backup)
        if is_in_use(file):  # asked last, so that a bot has no time to start before the swap
            raise InUse
        if file.exists():
            shutil.copymode(file, draft)
        kept = _free_name(file) if parts_of(file) else None
        if kept:
            move(file, kept)
        move(draft, file)
    return Restored(counts, kept)


def _require_empty_file(file: Path) -> None:
    """Raise NotEmpty if a SQLite file holds data, as one that cannot be read may. It changes nothing."""
    if not file.exists():
        return
    try:
        with reading_file(file) as connection:
            require_empty(connection)
    except (DBAPIError, UnicodeDecodeError):
        raise NotEmpty from None


def _restore_on_server(target: Connection, backup: Path, *, replace: bool) -> Restored:
    """Swap the tables on PostgreSQL in the caller's transaction. The old ones go to a file in the working folder."""
    revision = read_revision(target)
    if revision and _has_a_bot(target):
        raise InUse
    kept = None
    if not replace:
        require_empty(target)
    elif revision:
        kept = _free_name(Path("strayfire.db").absolute())
        write_backup(target, kept)
        target.exec_driver_sql("CLOSE ALL")  # the driver leaves its cursors open, and they hold the tables
    drop_own_tables(target)
    return Restored(_fill(target, backup), kept)


def _has_a_bot(server: Connection) -> bool:
    """Whether a bot runs on a PostgreSQL database, from any host."""
    if inspect(server).has_table(heartbeats.name):
        return bool(running_shards(server))
    return bool(server.scalar(_OTHER_SESSIONS))  # a version without heartbeats shows only by its connections


def _fill(target: Connection, backup: Path) -> Counts:
    """Copy a backup into a database that has none of the bot's tables, and migrate it."""
    with reading_file(backup) as source:
        counts = copy_tables(source, target)
    upgrade(target)
    target.execute(delete(command_syncs))  # Discord may have been sent other commands since the backup
    return counts


def _free_name(file: Path) -> Path:
    """Name a file for the data that is replaced, such as `strayfire-replaced-20260131-235959.db`."""
    stem = f"{file.stem}-replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    while parts_of(file.with_stem(stem)):  # two restores in one second
        stem += "-again"
    return file.with_stem(stem)
