"""`strayfire copy`, for the host who outgrows SQLite."""

from pathlib import Path

from sqlalchemy.exc import DBAPIError

from bot.hosting.check import database_problems
from bot.hosting.config import Config
from bot.problem import Problem
from bot.store.address import Address, BadAddress, file_address, read_address
from bot.store.copying import Counts, NoSchema, NotEmpty, copy_database
from bot.store.damage import Damaged
from bot.store.database import Database, opened
from bot.store.schema import NewerSchema, revision_of

_USAGE = "write strayfire copy strayfire.db postgresql://user:password@host/name"


async def copy(source: str, target: str) -> int:
    """Copy a SQLite file into PostgreSQL, print what was copied, and return the exit code."""
    file = _address("FROM", source).file
    address = _address("TO", target)
    if file is None or address.server is None:
        raise Problem(f"It copies from SQLite to PostgreSQL only: {_USAGE}.")
    if not file.is_file():
        raise Problem(f"There is no file {file}: strayfire check prints where the database is.")
    async with opened(address) as database:
        with database_problems(Config(token="", database=address), setting="both addresses"):
            await revision_of(database)
            counts = await _copy_tables(file, database)
    print_counts(counts)
    print(f"Copied to {address}. Set DATABASE_URL to it, and start the bot.")
    return 0


def print_counts(counts: Counts) -> None:
    """Print how many rows each table has."""
    print(*(f"{count:>9,} rows of {table}" for table, count in counts.items()), sep="\n")


async def _copy_tables(file: Path, target: Database) -> Counts:
    """Copy every table, and return how many rows each has. What prevents it is raised as a Problem."""
    try:
        return await copy_database(file, target)
    except NotEmpty as table:
        raise Problem(
            f"{target.address} already holds data, in its table {table}, so nothing was copied: "
            "make a new database, and copy before starting the bot on it."
        ) from None
    except NewerSchema:
        raise Problem(
            f"{file} was written by a newer Strayfire: upgrade Strayfire, and copy again."
        ) from None
    except Damaged as fault:
        raise Problem(
            f"{file} cannot be copied ({fault}): check that it is the bot's database, and whole."
        ) from None
    except (NoSchema, DBAPIError) as error:
        cause = getattr(error, "orig", "it has none of the bot's tables")
        raise Problem(f"{file} cannot be copied ({cause}): check that it is the bot's database.") from None


def _address(name: str, text: str) -> Address:
    """Read the argument of this `name` as a database's address or a file's path."""
    try:
        return read_address(text) if "://" in text else file_address(text)
    except BadAddress as error:
        raise Problem(f"{name} {error}: {_USAGE}.") from None
