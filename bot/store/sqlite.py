"""Connecting to a SQLite file, through aiosqlite."""

import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store.revision_check import REVISION_QUERY, RevisionCheck


class SqliteFile:
    """A file's connections, in two pools: one for transactions, and one for lone queries.

    Every call of the driver is a round trip to the connection's thread. A lone query has nothing to roll back,
    so its pool is spared that trip.
    """

    def __init__(self, path: Path, *, connections: int, timeout_seconds: float) -> None:
        self.check_revision: RevisionCheck | None = None
        options = {"timeout": timeout_seconds, "factory": _connection_class(self._check)}
        self._transactions = _engine(path, connections, options, rolls_back=True)
        self._queries = _engine(path, connections, options, rolls_back=False)

    def for_one_query(self) -> AsyncConnection:
        """A connection on which no transaction may be begun."""
        return self._queries.connect()

    @asynccontextmanager
    async def connection(self, *, writes: bool) -> AsyncIterator[AsyncConnection]:
        """Lend a connection, and roll back whatever is not committed on it.

        One that `writes` takes the file's lock at once. SQLite waits its turn for that, but would fail without
        waiting if a transaction that began by reading came to write.
        """
        async with self._transactions.connect() as connection:
            if writes:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    async def close(self) -> None:
        """Close every connection that is not lent out."""
        await self._queries.dispose()
        await self._transactions.dispose()

    def _check(self, connection: sqlite3.Connection) -> None:
        """Put the file's revision to the check, if there is one yet."""
        if self.check_revision:
            ((revision,),) = sqlite3.Cursor(connection).execute(REVISION_QUERY)
            self.check_revision(revision)


def _connection_class(check: Callable[[sqlite3.Connection], None]) -> type[sqlite3.Connection]:
    """Make a class of connections that call `check` after each lone query, and after each BEGIN.

    By then the query has read, or the transaction holds the lock, so no migration can slip in between.
    It runs in the connection's own thread, which spares a round trip.
    """

    class Cursor(sqlite3.Cursor):
        def execute(self, sql: str, parameters: Any = (), /) -> Self:
            if self.connection.in_transaction:
                return super().execute(sql, parameters)
            try:
                super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname == "SQLITE_ERROR":  # a migration may have taken a column away
                    check(self.connection)
                raise
            check(self.connection)
            return self

    class Connection(sqlite3.Connection):
        def cursor(self, factory: Any = Cursor) -> Any:
            return super().cursor(factory)

    return Connection


def _engine(path: Path, connections: int, options: dict[str, Any], *, rolls_back: bool) -> AsyncEngine:
    """Make a pool of connections, each opened with these `options` of `sqlite3.connect`."""
    engine = create_async_engine(
        URL.create("sqlite+aiosqlite", database=str(path)),
        connect_args=options,
        isolation_level="AUTOCOMMIT",  # the driver begins no transaction by itself
        skip_autocommit_rollback=not rolls_back,
        pool_reset_on_return=None,  # closing a connection has already rolled it back
        pool_size=connections,
        pool_use_lifo=True,  # the connection used last has the warmest cache
        hide_parameters=True,
    )
    event.listen(engine.sync_engine, "connect", _set_pragmas)
    return engine


def _set_pragmas(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.execute("PRAGMA cache_size = -256")  # KiB; every write empties the other connections' anyway
    cursor.execute("PRAGMA secure_delete = ON")  # what /forget deletes is overwritten
    cursor.close()
