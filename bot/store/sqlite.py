"""A SQLite file's connections."""

import asyncio
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Executable, Row, create_engine, event
from sqlalchemy.ext.asyncio import create_async_engine


class File:
    """`engine` is for transactions. A lone query has a shorter way, since that driver changes threads six times."""

    def __init__(self, path: Path, connections: int, patience_seconds: float) -> None:
        options: dict[str, Any] = {
            # The driver is left to begin nothing, so that a read takes no lock and a write takes it at once.
            "connect_args": {"timeout": patience_seconds, "isolation_level": None},
            "max_overflow": 0,
            "hide_parameters": True,
            "pool_reset_on_return": None,  # a connection rolls back its own unfinished work
        }
        self.engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(path)),
            pool_size=connections,
            pool_use_lifo=True,
            **options,
        )
        self._reader = create_engine(
            URL.create("sqlite", database=str(path)), pool_size=connections, pool_use_lifo=True, **options
        )
        self._threads = ThreadPoolExecutor(connections, "reader")
        for engine in (self.engine.sync_engine, self._reader):
            event.listen(engine, "connect", _prepare)

    async def rows(self, query: Executable, values: Mapping[str, object]) -> Sequence[Row[*tuple[Any, ...]]]:
        """All that one query finds."""

        def read() -> Sequence[Row[*tuple[Any, ...]]]:
            with self._reader.connect() as connection:
                return connection.execute(query, values).all()

        return await asyncio.get_running_loop().run_in_executor(self._threads, read)

    def close_readers(self) -> None:
        """The next query opens them again."""
        self._reader.dispose()


def _prepare(connection: Any, _: object) -> None:
    cursor = connection.cursor()
    cursor.execute("PRAGMA foreign_keys = ON")
    cursor.execute("PRAGMA cache_size = -256")  # KiB; every write empties the other connections' anyway
    cursor.execute("PRAGMA secure_delete = ON")  # what /forget deletes is overwritten
