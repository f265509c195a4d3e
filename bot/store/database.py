"""Connections and transactions, the same on SQLite and PostgreSQL."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    contextmanager,
    nullcontext,
    suppress,
)
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from sqlalchemy import Executable, Row, Table, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.address import Address
from bot.store.revision_check import RevisionCheck
from bot.store.sqlite import SqliteFile

if TYPE_CHECKING:
    from bot.store.postgres import PostgresServer

_TIMEOUT_SECONDS = 4
_CONNECTIONS = 5
_BYTES_REWRITTEN_QUICKLY = 20 * 2**20
# How the drivers say that there is no room. A quota or a size limit shows as an I/O error.
_SIGNS_OF_A_FULL_DISK = ("is full", "disk I/O error", "No space left")
_NO_ANSWER = "no answer in time"
_command = ContextVar["Command"]("command")

Transaction = AsyncConnection
AnyRow = Row[*tuple[Any, ...]]
Trouble = Literal["locked", "full", "damaged", "gone", "outdated"]
_Purpose = Literal["read", "write"]


class Unavailable(Exception):
    """The database cannot be used just now. The next command tries afresh."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        self.trouble = _trouble_in(detail)


class Conflict(Exception):
    """Someone else's change got in first."""


class _Stall(NamedTuple):
    """A wait for the database that timed out."""

    ended_at: float
    detail: str


class Command:
    """When a command came, and whether it has `committed` anything yet."""

    def __init__(self) -> None:
        self.began_at = time.monotonic()
        self.committed = False


def begin_command() -> Command:
    """Note that this task's command has come: it is refused if any wait for the database times out after that.

    So a queue of commands is refused after one wait and not one wait each, wherever they queue.
    """
    command = Command()
    _command.set(command)
    return command


class Database:
    """One database. Its methods raise Unavailable if it cannot be used, and Conflict if a key is taken."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self.is_sqlite = address.file is not None
        self._source: SqliteFile | PostgresServer
        if address.file:
            self._source = SqliteFile(
                address.file, connections=_CONNECTIONS, timeout_seconds=_TIMEOUT_SECONDS
            )
        else:
            from bot.store import postgres  # only hosts that use it pay for loading its driver

            self._source = postgres.PostgresServer(
                address, connections=_CONNECTIONS, on_silence=self._note_silence
            )
        self._connections = asyncio.Semaphore(_CONNECTIONS)
        # SQLite has one writer, and makes the others poll. Queueing here is fairer and quicker.
        self._writers = asyncio.Semaphore(1 if self.is_sqlite else _CONNECTIONS)
        self._last_stalls: dict[_Purpose, _Stall] = {}

    def check_revision_with(self, check: RevisionCheck) -> None:
        """From now on, put the database's revision to this check with every query and transaction."""
        self._source.check_revision = check

    async def close(self) -> None:
        """Close every connection, after a short wait for those that are in use."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_TIMEOUT_SECONDS), AsyncExitStack() as turns:
                for _ in range(_CONNECTIONS):
                    await turns.enter_async_context(self._connections)
                await self._source.close()

    async def rows(self, query: Executable, **values: object) -> Sequence[AnyRow]:
        """Run one query, and return all that it finds."""
        async with self._turn_to("read"), self._source.for_one_query() as connection:
            return (await connection.execute(query, values)).all()

    async def write(self, statement: Executable, **values: object) -> int:
        """Run one statement in its own transaction, and return how many rows it changed."""
        async with self.writing() as connection:
            return (await connection.execute(statement, values)).rowcount

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        """Lend a connection on which nothing is committed."""
        async with self._turn_to("read"), self._connection(writes=False, slow=False) as connection:
            yield connection

    @asynccontextmanager
    async def writing(self, *, slow: bool = False) -> AsyncIterator[Transaction]:
        """Open a transaction: all of it is on disk when the block ends, or none. A `slow` one has no deadline."""
        async with self._turn_to("write"), self._connection(writes=True, slow=slow) as connection:
            yield connection
            await connection.commit()
            _command.get(Command()).committed = True

    @asynccontextmanager
    async def erasing(self) -> AsyncIterator[Transaction]:
        """Open a transaction whose deletions are to leave no trace in SQLite's files."""
        changes = text("SELECT total_changes()")
        async with self.writing(slow=True) as connection:
            changes_before = await connection.scalar(changes) if self.is_sqlite else None
            yield connection
            if self.is_sqlite and await connection.scalar(changes) != changes_before:
                await connection.exec_driver_sql("PRAGMA user_version = 1")  # tells `clear_traces` to VACUUM
        with suppress(Unavailable):  # the rows are gone, and the next sweep tries again
            await self.clear_traces(only_if_quick=True)

    async def clear_traces(self, *, only_if_quick: bool = False) -> None:
        """Wipe the old copies of rows that SQLite keeps in its -wal file, and in pages that have split.

        Writers wait meanwhile.
        """
        if not self.address.file:
            return
        async with self._writers, self.reading() as connection:
            has_erased = await connection.scalar(text("PRAGMA user_version"))
            is_quick = self.address.file.stat().st_size <= _BYTES_REWRITTEN_QUICKLY
            if has_erased and (is_quick or not only_if_quick):
                await connection.exec_driver_sql("VACUUM")
                await connection.exec_driver_sql("PRAGMA user_version = 0")
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """Build an INSERT in this database's dialect, which can be told what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def upsert(self, table: Table, values: Mapping[str, object]) -> Executable:
        """Build a statement that inserts a row, or sets the given columns of the one that has its key."""
        insert = self.insert(table).values(values)
        changes = {name: value for name, value in values.items() if name not in table.primary_key.columns}
        return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)

    def _connection(self, *, writes: bool, slow: bool) -> AbstractAsyncContextManager[Transaction]:
        """Borrow a connection. Only SQLite has a lock to take, and only PostgreSQL a deadline."""
        if isinstance(self._source, SqliteFile):
            return self._source.connection(writes=writes)
        return self._source.connection(slow=slow)

    @asynccontextmanager
    async def _turn_to(self, purpose: _Purpose) -> AsyncIterator[None]:
        """Queue for a connection. If the file stays locked, note it, so that those who queue behind give up."""
        began_at = _command.get(Command()).began_at
        self._refuse_if_stalled(purpose, since=began_at)  # or it would queue behind newcomers, who try afresh
        writers_turn = self._writers if purpose == "write" else nullcontext()
        async with writers_turn, self._connections:
            self._refuse_if_stalled(purpose, since=began_at)
            try:
                with _drivers_errors_translated():
                    yield
            except Unavailable as error:
                if error.trouble == "locked":
                    self._last_stalls[purpose] = _Stall(time.monotonic(), str(error))
                raise
            self._last_stalls.pop(purpose, None)

    def _note_silence(self) -> None:
        """Note that the server has not answered in time. That holds up reads too, even if a write found it out."""
        self._last_stalls["read"] = _Stall(time.monotonic(), _NO_ANSWER)

    def _refuse_if_stalled(self, purpose: _Purpose, *, since: float) -> None:
        """Raise Unavailable if a wait has timed out since then. A stalled write holds up no read."""
        for stalled, stall in self._last_stalls.items():
            holds_this_up = stalled == "read" or purpose == "write"
            if holds_this_up and stall.ended_at > since:
                raise Unavailable(stall.detail)


@asynccontextmanager
async def opened(address: Address) -> AsyncIterator[Database]:
    """Lend a database, and close it afterwards."""
    database = Database(address)
    try:
        yield database
    finally:
        await database.close()


def _trouble_in(detail: str) -> Trouble:
    """Tell from a driver's message what is wrong."""
    if "locked" in detail:
        return "locked"
    if any(sign in detail for sign in _SIGNS_OF_A_FULL_DISK):
        return "full"
    return "damaged" if "malformed" in detail else "gone"


@contextmanager
def _drivers_errors_translated() -> Iterator[None]:
    """Raise Conflict or Unavailable in place of a driver's error. A mistake in the SQL is left as it is."""
    try:
        yield
    except IntegrityError as error:
        raise Conflict from error
    except ProgrammingError:
        raise
    except DBAPIError as error:
        raise Unavailable(str(error.orig)) from error
    except (OSError, PoolTimeout) as error:
        raise Unavailable(str(error) or _NO_ANSWER) from error
