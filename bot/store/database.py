"""Connections and transactions, the same on SQLite and PostgreSQL."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar

from sqlalchemy import CursorResult, Executable, Row, Table, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from bot.store.address import Address
from bot.store.sqlite import File

if TYPE_CHECKING:
    from bot.store.postgres import Server

_TIMEOUT_SECONDS = 4
_CONNECTIONS = 5
_BYTES_REWRITTEN_QUICKLY = 20 * 2**20
_asked_at = ContextVar[float]("asked_at")

T = TypeVar("T")
Trouble = Literal["locked", "full", "gone"]


class Unavailable(Exception):
    """The database cannot be used just now. The next command tries afresh."""

    def __init__(self, detail: str) -> None:
        super().__init__(detail)
        # A quota or a size limit shows as an I/O error.
        full = any(words in detail for words in ("is full", "disk I/O error", "No space left"))
        self.trouble: Trouble = "locked" if "locked" in detail else "full" if full else "gone"


class Conflict(Exception):
    """Someone else's change got in first."""


class Transaction(Protocol):
    """What the store asks of a connection, under SQLAlchemy's names."""

    async def execute(
        self, statement: Executable, parameters: Any = None, /
    ) -> CursorResult[*tuple[Any, ...]]: ...
    async def scalar(self, statement: Executable, parameters: Any = None, /) -> Any: ...
    async def exec_driver_sql(self, statement: str, /) -> Any: ...
    async def run_sync(self, work: Callable[..., T], /, *arguments: Any) -> T: ...
    async def commit(self) -> None: ...


def begin_command() -> None:
    """Note when this task's command came: it is refused if any wait for the database times out after that.

    So a queue of commands is refused after one wait and not one wait each, wherever they queue.
    """
    _asked_at.set(time.monotonic())


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.is_sqlite = address.file is not None
        self._source: File | Server
        if address.file:
            self._source = File(address.file, _CONNECTIONS, _TIMEOUT_SECONDS)
        else:
            from bot.store import postgres  # only hosts that use it pay for loading its driver

            self._source = postgres.Server(address, _CONNECTIONS)
        self._connections = asyncio.Semaphore(_CONNECTIONS)
        # SQLite has one writer, and makes the others poll. Queueing here is fairer and quicker.
        self._writers = asyncio.Semaphore(1 if self.is_sqlite else _CONNECTIONS)
        # The last wait that timed out, of a write (True) and of a read: when it ended, and why.
        self._stalls: dict[bool, tuple[float, str]] = {}

    async def close(self) -> None:
        """Close every connection."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self._source.close(), _TIMEOUT_SECONDS)

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Transaction]:
        """A connection on which nothing is committed."""
        async with self._connection(writes=False, slow=False) as connection:
            yield connection

    @asynccontextmanager
    async def writing(self, *, slow: bool = False) -> AsyncIterator[Transaction]:
        """A transaction: all of it is on disk when the block ends, or none of it. A `slow` one has no deadline."""
        async with self._connection(writes=True, slow=slow) as connection:
            yield connection
            await connection.commit()

    @asynccontextmanager
    async def _connection(self, *, writes: bool, slow: bool) -> AsyncIterator[Transaction]:
        async with self._in_turn(writes=writes):
            source = self._source
            opening = (
                source.connection(writes=writes) if isinstance(source, File) else source.connection(slow=slow)
            )
            async with opening as connection:
                yield connection

    @asynccontextmanager
    async def _in_turn(self, *, writes: bool) -> AsyncIterator[None]:
        asked_at = _asked_at.get(time.monotonic())
        self._refuse_if_stalled(asked_at, writes)  # or it would queue behind newcomers, who try afresh
        async with self._writers if writes else nullcontext(), self._connections:
            self._refuse_if_stalled(asked_at, writes)
            try:
                with _translated():
                    yield
            except Unavailable as error:
                if error.trouble == "locked" or isinstance(error.__cause__, TimeoutError):
                    self._stalls[writes] = time.monotonic(), str(error)
                raise
            self._stalls.pop(writes, None)

    def _refuse_if_stalled(self, since: float, writes: bool) -> None:
        for of_write, (ended_at, detail) in self._stalls.items():
            if ended_at > since and (writes or not of_write):
                raise Unavailable(detail)

    @asynccontextmanager
    async def erasing(self) -> AsyncIterator[Transaction]:
        """A transaction after which what it deleted is to be nowhere in SQLite's files."""
        changes = text("SELECT total_changes()")
        async with self.writing(slow=True) as connection:
            before = await connection.scalar(changes) if self.is_sqlite else None
            yield connection
            if self.is_sqlite and await connection.scalar(changes) != before:
                await connection.exec_driver_sql("PRAGMA user_version = 1")  # tells `clear_traces` to VACUUM
        with suppress(Unavailable):  # the rows are gone, and the next sweep tries again
            await self.clear_traces(only_if_quick=True)

    async def clear_traces(self, *, only_if_quick: bool = False) -> None:
        """SQLite keeps old copies of rows in its -wal file, and in pages that have split. Writers wait meanwhile."""
        if not self.address.file:
            return
        async with self._writers, self.reading() as connection:
            quick = self.address.file.stat().st_size <= _BYTES_REWRITTEN_QUICKLY
            if await connection.scalar(text("PRAGMA user_version")) and (quick or not only_if_quick):
                await connection.exec_driver_sql("VACUUM")
                await connection.exec_driver_sql("PRAGMA user_version = 0")
            await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    async def rows(self, query: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        """All that one query finds."""
        if isinstance(self._source, File):
            async with self._in_turn(writes=False):
                return await self._source.rows(query, values)
        async with self.reading() as connection:
            return list(await connection.execute(query, values))

    async def write(self, statement: Executable, **values: object) -> int:
        """One statement in its own transaction. Returns how many rows it changed."""
        async with self.writing() as connection:
            return int((await connection.execute(statement, values)).rowcount)

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """One that can be told what to do on a conflict."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def upsert(self, table: Table, values: Mapping[str, object]) -> Executable:
        """Insert a row, or set the given columns of the one that has its key."""
        insert = self.insert(table).values(values)
        changes = {name: value for name, value in values.items() if name not in table.primary_key.columns}
        return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise Conflict from error
    except ProgrammingError:
        raise
    except DBAPIError as error:
        raise Unavailable(str(error.orig)) from error
    except (OSError, PoolTimeout) as error:
        raise Unavailable(str(error) or "no answer in time") from error
