"""A SQLite file's connections. An async driver changes threads six times a statement; this does so once."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, Engine, Executable, Row, create_engine, event

T = TypeVar("T")


class File:
    """Transactions have one thread, as SQLite has one writer. Lone queries have others, and never wait for it."""

    def __init__(self, path: Path, readers: int, timeout_seconds: float) -> None:
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            # The driver is left to begin nothing, so that a read takes no lock and a write takes it at once.
            connect_args={"timeout": timeout_seconds, "isolation_level": None},
            pool_size=readers + 1,
            pool_use_lifo=True,
            hide_parameters=True,
        )
        event.listen(self._engine, "connect", _prepare)
        self._writer, self._readers = ThreadPoolExecutor(1, "writer"), ThreadPoolExecutor(readers, "reader")

    async def rows(self, query: Executable, values: Mapping[str, object]) -> Sequence[Row[*tuple[Any, ...]]]:
        """All that one query finds."""

        def read() -> Sequence[Row[*tuple[Any, ...]]]:
            with self._engine.connect() as connection:
                return connection.execute(query, values).all()

        return await asyncio.get_running_loop().run_in_executor(self._readers, read)

    @asynccontextmanager
    async def connection(self, *, writes: bool) -> AsyncIterator["_Threaded"]:
        """What is not committed is rolled back, before the thread takes up anything else."""
        connection = _Threaded(self._engine, self._writer, writes)
        try:
            yield connection
        finally:
            if not connection.committed:
                self._writer.submit(connection.close)

    async def close(self) -> None:
        """Close every connection, once the last transaction has ended."""
        await asyncio.get_running_loop().run_in_executor(self._writer, self._engine.dispose)


class _Threaded:
    def __init__(self, engine: Engine, thread: Executor, writes: bool) -> None:
        self._engine, self._thread, self._writes = engine, thread, writes
        self._connection: Connection | None = None
        self.committed = False

    async def execute(self, statement: Executable, parameters: Any = None) -> Any:
        def run(connection: Connection) -> Any:
            result = connection.execute(statement, parameters)
            return result.freeze()() if result.returns_rows else result

        return await self.run_sync(run)

    async def scalar(self, statement: Executable, parameters: Any = None) -> Any:
        return await self.run_sync(lambda connection: connection.scalar(statement, parameters))

    async def exec_driver_sql(self, statement: str) -> Any:
        await self.run_sync(lambda connection: connection.exec_driver_sql(statement).close())

    async def commit(self) -> None:
        """It also closes the connection, which saves waking the thread again."""

        def finish(connection: Connection) -> None:
            connection.commit()
            connection.close()

        await self.run_sync(finish)
        self.committed = True

    async def run_sync(self, work: Callable[..., T], /, *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(
            self._thread, lambda: work(self._opened(), *arguments)
        )

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _opened(self) -> Connection:
        if self._connection is None:
            self._connection = self._engine.connect()
            if self._writes:
                self._connection.exec_driver_sql("BEGIN IMMEDIATE")
        return self._connection


def _prepare(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.execute("PRAGMA cache_size = -256")  # KiB; every write empties the other connections' anyway
    cursor.execute("PRAGMA secure_delete = ON")  # what /forget deletes is overwritten
