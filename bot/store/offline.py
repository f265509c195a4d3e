"""SQLite files as the host's commands handle them: read without a trace, written whole, and moved with their logs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, NullPool, create_engine

# The ends of the names of a database's files. SQLite applies a log to whichever file it finds beside it.
_ENDINGS = ("", "-wal", "-shm", "-journal")
_SECONDS_FOR_OTHERS_TO_LEAVE = 1  # such as a health check


@contextmanager
def reading_file(file: Path) -> Iterator[Connection]:
    """Open a file as it stands at one moment, in the way that leaves it, and its folder, as they are."""
    # Opened for writing, SQLite would fold a -wal file into the database; read-only, it would leave one behind.
    mode = "ro" if Path(f"{file.resolve()}-wal").exists() else "rw"
    with _transaction(file, mode) as connection:
        yield connection


@contextmanager
def writing_file(file: Path) -> Iterator[Connection]:
    """Make a file that only its owner may read. It is on disk, and closed, when the block ends."""
    file.touch(mode=0o600, exist_ok=False)
    with _transaction(file, "rw") as connection:
        yield connection
        connection.commit()


@contextmanager
def draft_of(file: Path) -> Iterator[Path]:
    """Lend a path on the same disk as a file, to be renamed to it. Whatever is left there is deleted."""
    with TemporaryDirectory(prefix="strayfire-unfinished-", dir=file.parent) as folder:
        yield Path(folder) / "draft"


def parts_of(file: Path) -> list[Path]:
    """List those of a database's files that exist: itself, and SQLite's logs."""
    return [part for ending in _ENDINGS if (part := Path(f"{file}{ending}")).exists()]


def move(file: Path, to: Path) -> None:
    """Rename a database's files. Raises FileExistsError rather than overwrite one, or land beside a stray log."""
    if in_the_way := parts_of(to):
        raise FileExistsError(f"{in_the_way[0]} exists")
    for part in parts_of(file):
        part.rename(f"{to}{part.name.removeprefix(file.name)}")


def is_in_use(file: Path) -> bool:
    """Whether another program has a database open. If none has, its -wal file is folded into it.

    Each connection in WAL mode holds a shared lock, which the system releases however its process ends.
    """
    if not file.exists():
        return False
    with closing(sqlite3.connect(file, timeout=_SECONDS_FOR_OTHERS_TO_LEAVE)) as connection:
        try:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:  # any other error is of a damaged file
            return error.sqlite_errorname.startswith("SQLITE_BUSY")
    return False


@contextmanager
def _transaction(file: Path, mode: str) -> Iterator[Connection]:
    """Open a file in one of SQLite's modes, and begin a transaction."""
    address = f"{file.absolute().as_uri()}?mode={mode}"
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(address, uri=True, isolation_level=None),
        poolclass=NullPool,
        hide_parameters=True,
    )
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection
