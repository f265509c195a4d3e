"""Connections and transactions, the same on SQLite and PostgreSQL."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Literal
from uuid import uuid4

from sqlalchemy import URL, Executable, Row, Table, event
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.address import Address

_PATIENCE_SECONDS = 4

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


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        self.is_sqlite = address.file is not None
        self._engine = _sqlite(address) if self.is_sqlite else _postgres(address)
        # SQLite has one writer, and makes the others poll. Queueing here is fairer and quicker.
        self._writers = asyncio.Semaphore(1 if self.is_sqlite else 5)

    async def close(self) -> None:
        """Close every connection."""
        await self._engine.dispose()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        """A connection on which nothing is committed."""
        with _translated():
            async with self._engine.connect() as connection:
                yield connection

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[AsyncConnection]:
        """A transaction: all of it is on disk when the block ends, or none of it."""
        async with self._writers, self.reading() as connection:
            if self.is_sqlite:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            await connection.commit()

    async def rows(self, query: Executable, **values: object) -> Sequence[Row[*tuple[Any, ...]]]:
        """All that one query finds."""
        async with self.reading() as connection:
            return (await connection.execute(query, values)).all()

    async def write(self, statement: Executable, **values: object) -> int:
        """One statement in its own transaction. Returns how many rows it changed."""
        async with self.writing() as connection:
            return (await connection.execute(statement, values)).rowcount

    def upsert(self, table: Table, values: Mapping[str, object]) -> Executable:
        """Insert a row, or set the given columns of the one that has its key."""
        insert = (sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)).values(values)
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


def _sqlite(address: Address) -> AsyncEngine:
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(address.file)),
        # The driver is left to begin nothing, so that a read takes no lock and a write takes it at once.
        connect_args={"timeout": _PATIENCE_SECONDS, "isolation_level": None},
        max_overflow=0,
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        cursor.execute("PRAGMA foreign_keys = ON")
        cursor.execute("PRAGMA cache_size = -256")  # KiB; every write empties the other connections' anyway
        cursor.execute("PRAGMA secure_delete = ON")  # what /forget deletes is overwritten

    return engine


def _postgres(address: Address) -> AsyncEngine:
    import asyncpg  # only hosts that use it pay for loading it

    assert address.server is not None
    dsn = address.server.render_as_string(hide_password=False)

    async def connect(**options: Any) -> Any:
        try:
            return await asyncpg.connect(dsn, timeout=_PATIENCE_SECONDS, command_timeout=60, **options)
        except (asyncpg.PostgresError, asyncpg.InterfaceError, ValueError) as error:
            raise Unavailable(str(error)) from error

    unprepared = {
        "statement_cache_size": 0,
        "prepared_statement_cache_size": 0,
        "prepared_statement_name_func": lambda: f"s{uuid4().hex}",
    }
    return create_async_engine(
        "postgresql+asyncpg://",
        connect_args={"async_creator_fn": connect} | (unprepared if address.pooled else {}),
        pool_pre_ping=True,
        max_overflow=0,
        hide_parameters=True,
    )
