"""Connecting to PostgreSQL: through a pooler or not, and never waiting long on a server that has frozen."""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any
from weakref import WeakSet

import asyncpg
from sqlalchemy import URL, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine
from sqlalchemy.util import await_only

from bot.store.address import Address
from bot.store.revision_check import REVISION_QUERY, RevisionCheck

TIMEOUT_SECONDS = 6
_PING_SECONDS = 1
# A pooler gives each transaction to any of its own connections, so no statement may be named or kept.
_BEHIND_A_POOLER = {"prepared_statement_cache_size": 0, "prepared_statement_name_func": lambda: ""}


class PostgresServer:
    """A pool of connections to one server. `on_silence` is called the moment that a wait for it is given up."""

    def __init__(self, address: Address, *, connections: int, on_silence: Callable[[], None]) -> None:
        self._on_silence = on_silence
        self.check_revision: RevisionCheck | None = None
        self._address = address
        self._used = WeakSet[Any]()  # asyncpg's connections that have been lent out before
        self._idle = WeakSet[Any]()  # asyncpg's connections that are not lent out
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            pool_size=connections,
            max_overflow=0,
            hide_parameters=True,
        )
        event.listen(self._engine.sync_engine, "do_connect", self._connect_for_the_pool)
        event.listen(self._engine.sync_engine, "handle_error", _spare_the_other_connections)

    def for_one_query(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A connection with the usual deadline."""
        return self.connection(slow=False)

    @asynccontextmanager
    async def connection(self, *, slow: bool) -> AsyncIterator[AsyncConnection]:
        """Lend a connection.

        Raises TimeoutError if it cannot be had in time or, unless the work is `slow`, is not done with in time.
        """
        lent = None

        def give_up() -> None:
            self._on_silence()
            # Cancelling is not enough: the driver would wait for the server to confirm it. Until a connection
            # is lent, the pool may be stuck in opening or closing any of the idle ones.
            suspects = [lent] if lent else list(self._idle)
            for suspect in suspects:
                suspect.terminate()
            deadline.reschedule(0)

        async with asyncio.timeout(None) as deadline:
            timer = asyncio.get_running_loop().call_later(TIMEOUT_SECONDS, give_up)
            try:
                while True:  # each round drops a dead connection, and a new one is never dropped
                    lent = None
                    async with self._engine.connect() as connection:
                        lent = (await connection.get_raw_connection()).driver_connection
                        self._idle.discard(lent)
                        if await self._answers(connection, lent):
                            if slow:
                                timer.cancel()
                            yield connection
                            return
            except Exception as error:
                gave_up = deadline.when() is not None
                if gave_up:  # then the error is only the terminated connection's
                    raise TimeoutError from error
                raise
            finally:
                timer.cancel()
                if lent:
                    self._idle.add(lent)

    async def close(self) -> None:
        """Close every connection that is not lent out."""
        await self._engine.dispose()

    async def _answers(self, connection: AsyncConnection, lent: Any) -> bool:
        """Begin a transaction by checking the revision. False if a connection died while it lay in the pool.

        That one query is also the ping. Before there is a check the process has just started, and needs none.
        """
        is_new = lent not in self._used
        self._used.add(lent)
        if self.check_revision is None:
            return True
        impatience = asyncio.get_running_loop().call_later(_PING_SECONDS, self._drop_with_the_idle, lent)
        if is_new:
            impatience.cancel()
        try:
            revision = (await connection.exec_driver_sql(REVISION_QUERY)).scalar_one()
            if lent.is_closed():
                raise ConnectionError("the answer came just as the connection was given up")
        except Exception:
            if is_new or not lent.is_closed():
                raise
            await connection.invalidate()
            return False
        finally:
            impatience.cancel()
        self.check_revision(revision)
        return True

    def _drop_with_the_idle(self, silent: Any) -> None:
        """Close a connection that does not answer, and the idle ones: a relay that dropped it has dropped them too."""
        for suspect in (silent, *(self._idle & self._used)):
            suspect.terminate()

    def _connect_for_the_pool(self, dialect: Any, *_: object) -> Any:
        """Open a connection in SQLAlchemy's stead, since its options depend on what answers."""
        opened, is_pooler = await_only(self._open())

        async def already_open() -> Any:
            return opened

        options = _BEHIND_A_POOLER if is_pooler else {}
        return dialect.loaded_dbapi.connect(async_creator_fn=already_open, **options)

    async def _open(self) -> tuple[Any, bool]:
        """Open a connection of asyncpg's, and tell whether it leads to a pooler."""
        url = self._address.server
        assert url is not None
        trust = _systems_trust(url) if url.query.get("sslrootcert") == "system" else None
        try:
            opened = await asyncpg.connect(
                url.render_as_string(hide_password=False), ssl=trust, statement_cache_size=0
            )
            self._idle.add(opened)
            async with opened.transaction():
                true_process_id = await opened.fetchval("SELECT pg_backend_pid()")
        except (asyncpg.PostgresError, asyncpg.InterfaceError, ValueError) as error:
            raise ConnectionError(str(error)) from error
        # A pooler greets with a process id of its own making.
        return opened, self._address.pooled or true_process_id != opened.get_server_pid()


def _spare_the_other_connections(error: ExceptionContext) -> None:
    """Keep SQLAlchemy from closing the whole pool when one connection dies. It would wait on any that is silent."""
    error.invalidate_pool_on_disconnect = False


def _systems_trust(url: URL) -> ssl.SSLContext:
    """Trust the system's certificates, and check the host's name: in libpq too, that implies verify-full."""
    trust = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trust.load_default_certs()
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    if "sslcert" in options:
        trust.load_cert_chain(
            options["sslcert"], keyfile=options.get("sslkey"), password=options.get("sslpassword", "")
        )
    return trust
