"""Finding out whether a SQLite file is sound."""

from pathlib import Path

from sqlalchemy import Connection, inspect
from sqlalchemy.exc import DBAPIError

from bot.store.offline import reading_file
from bot.store.schema import read_revision, tables_at

_SIGNS_OF_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_JOURNAL_MODE_AT = 18  # in the header of a SQLite file
_NOT_WAL = b"\x01"


class Damaged(Exception):
    """The file is not a sound database. Its text is the first fault that was found."""


def require_sound(file: Path) -> None:
    """Read a whole file, and raise Damaged if anything is wrong with it. It changes nothing."""
    require_own_log(file)
    try:
        with reading_file(file) as connection:
            fault = _fault_in_pages(connection) or _fault_in_tables(connection) or _fault_in_rows(connection)
    except DBAPIError as error:
        if not getattr(error.orig, "sqlite_errorname", "").startswith(_SIGNS_OF_DAMAGE):
            raise
        fault = str(error.orig)
    except UnicodeDecodeError:  # SQLite's complaint quotes the bytes that it could not read
        fault = "its list of tables is garbled"
    if fault:
        raise Damaged(fault)


def require_own_log(file: Path) -> None:
    """Raise Damaged if a backup has been copied over a database whose -wal file is still there. It is quick."""
    if file.is_file() and _has_anothers_log(file):
        raise Damaged("the -wal file beside it belongs to another database")


def _has_anothers_log(file: Path) -> bool:
    """Whether a file that is not in WAL mode, as a backup is not, has a -wal file beside it.

    SQLite would mix the pages of the two, and the mixture can pass its own checks.
    """
    log = Path(f"{file.resolve()}-wal")
    with file.open("rb") as header:
        header.seek(_JOURNAL_MODE_AT)
        return header.read(1) == _NOT_WAL and log.exists() and log.stat().st_size > 0


def _fault_in_pages(connection: Connection) -> str | None:
    """The first fault in the file's structure, if it has one."""
    verdict: str = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    return None if verdict == "ok" else verdict.splitlines()[-1]


def _fault_in_tables(connection: Connection) -> str | None:
    """The first table or column that the file's revision should have, and that it lacks."""
    revision = read_revision(connection)
    if revision is None:
        return None
    found = inspect(connection)
    for table, columns in tables_at(revision).items():
        if not found.has_table(table):
            return f"its table {table} is missing"
        if missing := columns - {column["name"] for column in found.get_columns(table)}:
            return f"its column {table}.{min(missing)} is missing"
    return None


def _fault_in_rows(connection: Connection) -> str | None:
    """The first table with a row that refers to one that is not there."""
    orphan = connection.exec_driver_sql("PRAGMA foreign_key_check").first()
    return f"a row of {orphan.table} has lost its row of {orphan.parent}" if orphan else None
