"""Writing a backup: one SQLite file, from either kind of database, while the bot runs."""

from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from bot.store.address import Address
from bot.store.copying import Counts, copy_tables
from bot.store.damage import require_sound
from bot.store.database import opened
from bot.store.offline import draft_of, move, reading_file, writing_file

# Whoever has an interaction's token can post as the bot.
_SECRET_COLUMNS = ("token",)
_SIGNS_OF_NO_ROOM = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")


class CannotWrite(Exception):
    """The backup's file could not be written. Its text is the cause."""


async def back_up(address: Address, file: Path) -> Counts:
    """Write a database to a new file, as it stood at one moment."""
    if address.file:
        require_sound(address.file)  # or rows might be missing from a backup that looks whole
        with reading_file(address.file) as source:
            return write_backup(source, file)
    async with opened(address) as database, database.writing(slow=True) as connection:
        await connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        return await connection.run_sync(write_backup, file)


def write_backup(source: Connection, file: Path) -> Counts:
    """Write what a transaction sees to a new file, which appears whole or not at all.

    It keeps the source's revision, so that the version which wrote the data can still open it.
    """
    try:
        with draft_of(file) as draft:
            with writing_file(draft) as target:
                counts = copy_tables(source, target, blank=_SECRET_COLUMNS)
            move(draft, file)
    except OSError as error:
        raise CannotWrite(error.strerror or str(error)) from error
    except OperationalError as error:
        if getattr(error.orig, "sqlite_errorname", "") in _SIGNS_OF_NO_ROOM:
            raise CannotWrite(str(error.orig)) from error
        raise
    return counts
