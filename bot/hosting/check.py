"""`strayfire check`, and the words for a database that cannot be used."""

import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import false, update
from sqlalchemy.exc import DBAPIError

from bot.hosting.config import Config, read_config
from bot.hosting.logs import redacted
from bot.problem import Problem
from bot.store.damage import Damaged, require_sound
from bot.store.database import Unavailable, opened
from bot.store.schema import REVISIONS, NewerSchema, rehearse_migration, revision_of
from bot.store.tables import homes


@contextmanager
def database_problems(config: Config, setting: str = "DATABASE_URL") -> Iterator[None]:
    """Turn a database that cannot be used into a Problem that says what to fix, with no password in it."""
    try:
        yield
    except NewerSchema:
        raise Problem(
            f"The database ({config.database}) was written by a newer Strayfire and has been left untouched: "
            "upgrade Strayfire, or point DATABASE_URL at another database."
        ) from None
    except Damaged as fault:
        raise Problem(
            f"The database ({config.database}) is damaged ({fault}): "
            "stop the bot, and put a backup in its place with strayfire restore FILE --replace."
        ) from None
    except (Unavailable, OSError, DBAPIError) as error:
        cause = redacted(str(getattr(error, "orig", error)), config.secrets).splitlines()[0]
        if certificate := certificate_fault(error):
            raise Problem(
                f"The certificate of the database ({config.database}) is not trusted ({certificate}): "
                "check the host's name, and set sslrootcert= in its address to your provider's CA file."
            ) from None
        raise Problem(
            f"The database ({config.database}) cannot be used ({cause}): "
            f"check {setting}, and that the database is there and can be written to."
        ) from None


def certificate_fault(error: BaseException | None) -> str | None:
    """What was wrong with a server's certificate, if that is what caused the error."""
    while error:
        if isinstance(error, ssl.SSLCertVerificationError) and hasattr(error, "verify_message"):
            return error.verify_message
        error = error.__cause__ or error.__context__
    return None


async def check() -> int:
    """Print what is well and what to fix, and return the exit code. It changes nothing, nor contacts Discord."""
    try:
        config = read_config()
    except Problem as faults:
        print(*(f"FIX  {fault}" for fault in str(faults).splitlines()), sep="\n")
        return 1
    failed = False
    for finding in (_check_token, _check_database):
        try:
            print(f"ok   {await finding(config)}")
        except Problem as problem:
            print(f"FIX  {problem}")
            failed = True
    shards = ", ".join(map(str, config.shard_ids or range(config.shard_count)))
    print(f"ok   This process runs shard {shards} of {config.shard_count}.")
    how_long = f"for {config.keep_days} days" if config.keep_days else "until it is deleted"
    print(f"ok   Data is kept {how_long}.")
    print(f"ok   Each server may store {config.quota_megabytes} MB.")
    if config.disk_warning:
        print(f"WARN {config.disk_warning}")
    return 1 if failed else 0


async def _check_token(config: Config) -> str:
    """Say that the token looks like one, or raise a Problem."""
    config.require_token()
    if config.token.count(".") != 2 and not config.api_url:
        raise Problem(
            "DISCORD_TOKEN is not in three parts joined by dots, so it may be the client secret or the public key: "
            "copy the token from the Bot page."
        )
    return "DISCORD_TOKEN is set; Discord will check it when the bot starts."


async def _check_database(config: Config) -> str:
    """Say what state the database is in, or raise a Problem."""
    file = config.database.file
    with database_problems(config):
        if file and not _exists(file):
            return f"The database ({file}) will be created at the first start."
        if file:
            require_sound(file)  # first, since opening it for writing would fold a stale -wal file into it
        async with opened(config.database) as database:
            revision = await revision_of(database)
            if revision != REVISIONS[-1]:
                await rehearse_migration(database)
                return f"The database ({config.database}) answers, and will be brought up to date at the next start."
            # A write that changes no row, to see that writing is allowed.
            await database.write(update(homes).where(false()).values(joined=None))
    return f"The database ({config.database}) is up to date and can be written to."


def _exists(file: Path) -> bool:
    """Whether the file exists. Raises OSError if it does not and could not be made."""
    nearest = next(path for path in (file, *file.parents) if path.exists())
    if nearest != file and not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        raise OSError(f"{nearest} is not a folder that can be written to")
    return nearest == file
