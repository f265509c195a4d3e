"""Poolers, certificates, and a database that does not answer."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.hosting.check import database_problems
from bot.hosting.config import Config
from bot.problem import Problem
from bot.store.address import read_address
from bot.store.database import Unavailable, begin_command
from bot.store.schema import migrate
from bot.store.store import Store
from tests.bot.store.test_store import CHANNEL, origin, rows_in, start, tick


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

    return set(await asyncio.wait_for(asyncio.gather(*map(command, range(300))), 10))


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
