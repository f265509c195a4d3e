"""Locks, cancellation, poolers, certificates, and a database that does not answer."""

import asyncio
import sqlite3
import sys
import threading
from contextlib import closing
from unittest.mock import Mock

import pytest
from sqlalchemy import text

from bot.hosting.check import database_problems
from bot.hosting.config import Config
from bot.problem import Problem
from bot.store.address import read_address
from bot.store.database import Unavailable, begin_command
from bot.store.schema import migrate
from bot.store.store import Store
from tests.bot.store.test_store import CHANNEL, origin, rows_in, start, tick


@pytest.fixture
async def on_sqlite(sqlite_url):
    store = Store(read_address(sqlite_url))
    await migrate(store.database)
    yield store
    await store.database.close()


def is_locked(store):
    """Whether another process would have to wait to write."""
    with closing(sqlite3.connect(store.database.address.file, timeout=0)) as other:
        try:
            other.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


@pytest.mark.parametrize(
    ("pragma", "value"),
    [("foreign_keys", 1), ("secure_delete", 1), ("journal_mode", "wal"), ("busy_timeout", 4000)],
)
async def test_each_sqlite_connection_has_the_pragmas(on_sqlite, pragma, value):
    assert await on_sqlite.database.rows(text(f"PRAGMA {pragma}")) == [(value,)]
    async with on_sqlite.database.writing() as connection:
        assert await connection.scalar(text(f"PRAGMA {pragma}")) == value


async def test_a_write_takes_sqlites_lock_at_once_and_holds_up_no_read(on_sqlite):
    async with on_sqlite.database.reading() as connection:
        await connection.execute(text("SELECT * FROM usage"))
        assert not is_locked(on_sqlite)
    async with on_sqlite.database.writing():
        assert is_locked(on_sqlite)
        assert await rows_in(on_sqlite) == 0
    assert not is_locked(on_sqlite)


async def test_a_write_that_is_cancelled_at_any_moment_is_whole_or_undone(on_sqlite):
    database = on_sqlite.database

    async def write_a_pair(number):
        async with database.writing() as connection:
            await connection.execute(text(f"INSERT INTO usage VALUES ({number}, 1)"))
            await connection.execute(text(f"INSERT INTO usage VALUES (-{number}, -1) RETURNING bytes"))

    cancelled = 0
    for number in range(1, 200):
        writing = asyncio.create_task(write_a_pair(number))
        for _ in range(number):
            await asyncio.sleep(0)
        cancelled += writing.cancel()
        await asyncio.wait([writing])
        await write_a_pair(1000 + number)
    assert cancelled
    assert await database.rows(text("SELECT SUM(bytes) FROM usage")) == [(0,)]
    assert not is_locked(on_sqlite)


async def test_closing_waits_for_a_write_and_leaves_no_thread_or_wal_file(sqlite_url, tmp_path):
    threads_before = set(threading.enumerate())
    store = Store(read_address(sqlite_url))
    await migrate(store.database)
    async with store.database.writing() as connection:
        closed = asyncio.create_task(store.database.close())
        await connection.execute(text("INSERT INTO usage VALUES (1, 1)"))
    await closed
    assert [file.name for file in tmp_path.iterdir()] == ["test.db"]
    for thread in set(threading.enumerate()) - threads_before:
        thread.join(5)
        assert not thread.is_alive()


@pytest.fixture
def pooled_url(postgres, pooler):
    return postgres.new_database().replace(f":{postgres.port}/", f":{pooler[0]}/")


async def test_a_transaction_pooler_needs_no_option(pooled_url):
    store = Store(read_address(pooled_url))
    await migrate(store.database)
    fire = await start(store, art=b"art")
    await asyncio.gather(*(store.journal.add(origin(n), "roll", b"", secret=False) for n in range(1, 41)))
    fire = await tick(store, fire, 50)
    assert await asyncio.gather(*(store.fires.live_in(CHANNEL) for _ in range(20))) == [fire] * 20
    assert await rows_in(store) == 42
    await store.database.close()


async def test_sslrootcert_system_trusts_what_the_system_does(pooled_url, pooler, monkeypatch):
    address = read_address(pooled_url.replace("sslmode=disable", "sslrootcert=system"))
    store = Store(address)
    with pytest.raises(Problem, match=r"not trusted \(self.signed"), database_problems(Config("", address)):
        await migrate(store.database)
    monkeypatch.setenv("SSL_CERT_FILE", str(pooler[1]))
    await migrate(store.database)
    assert await rows_in(store) == 0
    await store.database.close()


async def troubles_of_a_queue(store):
    """Were each to wait for itself, they would take 150 s."""
    turns = asyncio.Semaphore(2)

    async def command(number):
        begin_command()
        async with turns:
            with pytest.raises(Unavailable) as refused:
                await store.journal.add(origin(number), "roll", b"", secret=False)
        return refused.value.trouble

    return set(await asyncio.wait_for(asyncio.gather(*map(command, range(300))), 60))


async def test_a_queue_waits_once_for_a_locked_file(sqlite_url, monkeypatch):
    monkeypatch.setattr("bot.store.database._TIMEOUT_SECONDS", 1)
    store = Store(read_address(sqlite_url))
    await migrate(store.database)
    with closing(sqlite3.connect(store.database.address.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await troubles_of_a_queue(store) == {"locked"}
        assert await rows_in(store) == 0
    assert await start(store)
    await store.database.close()


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the server's processes in /proc")
async def test_a_queue_waits_once_for_a_frozen_server(postgres, monkeypatch):
    store = Store(read_address(postgres.new_database()))
    await migrate(store.database)
    with monkeypatch.context() as patch:
        patch.setattr("bot.store.postgres.TIMEOUT_SECONDS", 1)
        with postgres.frozen():
            assert await troubles_of_a_queue(store) == {"gone"}
        with pytest.raises(Unavailable, match="no answer"):  # as if it froze in mid-transaction
            async with store.database.writing() as connection:
                await connection.exec_driver_sql("SELECT pg_sleep(30)")
    await start(store)
    assert await rows_in(store) == 1
    await store.database.close()


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the server's processes in /proc")
async def test_a_read_that_queues_behind_writes_to_a_frozen_server_does_not_wait_again(postgres, monkeypatch):
    store = Store(read_address(postgres.new_database()))
    await migrate(store.database)
    source = store.database._source
    borrow = Mock(wraps=source.connection)
    monkeypatch.setattr(source, "connection", borrow)
    monkeypatch.setattr("bot.store.postgres.TIMEOUT_SECONDS", 0.3)
    begin_command()
    with postgres.frozen():
        writes = [store.journal.add(origin(number), "roll", b"", secret=False) for number in range(5)]
        outcomes = await asyncio.gather(*writes, store.fires.live_in(CHANNEL), return_exceptions=True)
    assert {type(outcome) for outcome in outcomes} == {Unavailable}
    assert borrow.call_count == len(writes)
    await store.database.close()
