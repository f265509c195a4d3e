"""Connecting to PostgreSQL: through a pooler or not, and never waiting long on a server that has frozen."""

import asyncio
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakSet

import asyncpg
from sqlalchemy import event
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlalchemy.util import await_only

from bot.store.address import Address

TIMEOUT_SECONDS = 6
# A pooler gives each transaction to any of its own connections, so no statement may be named or kept.
_UNPREPARED = {"prepared_statement_cache_size": 0, "prepared_statement_name_func": lambda: ""}


class Server:
    def __init__(self, address: Address, connections: int) -> None:
        self._address = address
        self._idle = WeakSet[Any]()
        self.engine = create_async_engine(
            "postgresql+asyncpg://",
            pool_pre_ping=True,
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,
        )
        event.listen(self.engine.sync_engine, "do_connect", self._adapt)

    async def close(self) -> None:
        """Close every connection."""
        await self.engine.dispose()

    @asynccontextmanager
    async def connection(self, *, slow: bool) -> AsyncIterator[AsyncConnection]:
        """Raises TimeoutError if it cannot be had in time or, unless the work is `slow`, is not done with in time."""
        lent, loop = None, asyncio.get_running_loop()

        def give_up() -> None:
            # Cancelling is not enough: the driver would wait for the server to confirm it.
            for stuck in [lent] if lent else list(self._idle):
                stuck.terminate()
            deadline.reschedule(0)

        async with asyncio.timeout(None) as deadline:
            timer = loop.call_later(TIMEOUT_SECONDS, give_up)
            try:
                async with self.engine.connect() as connection:
                    lent = (await connection.get_raw_connection()).driver_connection
                    self._idle.discard(lent)
                    if slow:
                        timer.cancel()
                    yield connection
            except Exception as error:
                if deadline.when() is None:
                    raise
                raise TimeoutError from error
            finally:
                timer.cancel()
                if lent:
                    self._idle.add(lent)

    def _adapt(self, dialect: Any, *_: object) -> Any:
        opened, pooled = await_only(self._open())
        return dialect.loaded_dbapi.connect(
            async_creator_fn=lambda: asyncio.sleep(0, opened), **(_UNPREPARED if pooled else {})
        )

    async def _open(self) -> tuple[Any, bool]:
        """A new connection, and whether it leads to a pooler, which greets with a process id of its own making."""
        url, trust = self._address.server, None
        assert url is not None
        if url.query.get("sslrootcert") == "system":  # as in libpq, it implies verify-full
            trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            trust.load_default_certs()
            own = {name: values[-1] for name, values in url.normalized_query.items()}
            if "sslcert" in own:
                trust.load_cert_chain(own["sslcert"], own.get("sslkey"), own.get("sslpassword", ""))
        try:
            opened = await asyncpg.connect(
                url.render_as_string(hide_password=False), ssl=trust, statement_cache_size=0
            )
            self._idle.add(opened)
            async with opened.transaction():
                backend = await opened.fetchval("SELECT pg_backend_pid()")
        except (asyncpg.PostgresError, asyncpg.InterfaceError, ValueError) as error:
            raise ConnectionError(str(error)) from error
        return opened, self._address.pooled or backend != opened.get_server_pid()
