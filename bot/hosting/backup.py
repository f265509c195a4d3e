"""`strayfire backup` and `strayfire restore`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from bot.hosting.check import database_problems
from bot.hosting.config import read_config
from bot.hosting.copy import print_counts
from bot.problem import Problem
from bot.store.address import Address, BadAddress, file_address
from bot.store.backing_up import CannotWrite, back_up
from bot.store.copying import NoSchema, NotEmpty, require_revision
from bot.store.damage import Damaged, require_sound
from bot.store.heartbeats import LAPSE_SECONDS
from bot.store.offline import parts_of, reading_file
from bot.store.restoring import InUse, restore_backup
from bot.store.schema import NewerSchema


async def backup(path: str) -> int:
    """Write the database to a new file, print what it holds, and return the exit code."""
    config = read_config()
    file = _file_at(path)
    with database_problems(config), _backup_problems(config.database, file):
        if in_the_way := parts_of(file):
            raise Problem(
                f"{in_the_way[0]} already exists, and a backup overwrites nothing: name a new file."
            )
        if config.database.file and not config.database.file.exists():
            raise NoSchema
        counts = await back_up(config.database, file)
    print_counts(counts)
    print(f"Backed up {config.database} to {file}.")
    return 0


async def restore(path: str, *, replace: bool) -> int:
    """Put a backup in the database's place, print where the old data is, and return the exit code."""
    config = read_config()
    file = _file_at(path)
    _check_backup(file, config.database)
    with database_problems(config), _restore_problems(config.database):
        restored = await restore_backup(file, config.database, replace=replace)
    print_counts(restored.counts)
    if restored.kept:
        print(f"What the database held is kept in {restored.kept}")
    print(f"Restored {file} to {config.database}. Start the bot.")
    return 0


def _file_at(path: str) -> Path:
    """Read the argument as a file's path."""
    if "://" in path:  # it is not quoted, since it may hold a password
        raise Problem("FILE is an address: give a file's path, and name the database in DATABASE_URL.")
    try:
        file = file_address(path).file
    except BadAddress as error:
        raise Problem(f"FILE {error}: write the path in full.") from None
    assert file is not None
    return file


def _check_backup(file: Path, database: Address) -> None:
    """Raise a Problem unless the file is a sound backup that this version can read."""
    try:
        if not file.is_file():
            raise Problem(f"There is no file {file}: name one that strayfire backup wrote.")
        if database.file and database.file.exists() and file.samefile(database.file):
            raise Problem(f"{file} is the database itself: name a file that strayfire backup wrote.")
        require_sound(file)
        with reading_file(file) as connection:
            require_revision(connection)
    except Damaged as fault:
        raise Problem(f"{file} is damaged or is no backup ({fault}), so nothing was changed.") from None
    except NoSchema:
        raise Problem(f"{file} has none of the bot's tables, so nothing was changed.") from None
    except NewerSchema:
        raise Problem(f"{file} was written by a newer Strayfire: upgrade, and restore again.") from None
    except (OSError, DBAPIError) as error:
        cause = getattr(error, "orig", error)
        raise Problem(f"{file} cannot be read ({cause}), so nothing was changed.") from None


@contextmanager
def _backup_problems(database: Address, file: Path) -> Iterator[None]:
    """Turn what prevents a backup into a Problem."""
    try:
        yield
    except NoSchema:
        raise Problem(f"The bot has stored nothing in {database}: check DATABASE_URL.") from None
    except CannotWrite as cause:
        raise Problem(
            f"{file} cannot be written ({cause}): check that its folder exists, is yours and has room."
        ) from None


@contextmanager
def _restore_problems(database: Address) -> Iterator[None]:
    """Turn what prevents a restore into a Problem."""
    try:
        yield
    except InUse:
        delay = "" if database.file else f", or wait {LAPSE_SECONDS} seconds if it has just been killed"
        raise Problem(
            f"A bot is running on {database}, or another program has it open, so nothing was changed: "
            f"stop it{delay}, and restore again."
        ) from None
    except NotEmpty:
        raise Problem(
            f"{database} already holds data, so nothing was changed: "
            "stop the bot if it is running, and add --replace, which keeps that data in a file."
        ) from None
    except CannotWrite as cause:
        raise Problem(
            f"The present data cannot be kept in the working folder ({cause}), so nothing was changed: "
            "restore from a folder that is yours and has room."
        ) from None
