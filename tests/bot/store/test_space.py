"""What takes room: art, the quota, and what is left on disk after deleting."""

from random import Random

import pytest
from msgspec.structs import replace
from sqlalchemy import select

from bot.store.address import read_address
from bot.store.retention import DAY
from bot.store.schema import migrate
from bot.store.store import Store
from bot.store.tables import art, usage
from rules import Refusal
from tests.bot.store.test_store import CHANNEL, SERVER, USER, origin, rows_in, start, tick


@pytest.fixture
async def store(database_url):
    opened = Store(read_address(database_url), quota_megabytes=1)
    await migrate(opened.database)
    yield opened
    await opened.database.close()


async def used(store):
    return sum(row.bytes for row in await store.database.rows(select(usage)))


async def test_art_is_stored_once_and_goes_with_its_last_fire(store):
    picture = b"a" * 600_000
    await store.fires.end(await start(store, 0, picture), origin(1))
    fire = await tick(store, await start(store, 2, picture), 3)
    await store.fires.end(fire, origin(4))
    assert await rows_in(store, art) == 1 and 600_000 < await used(store) < 650_000
    await store.retention.sweep(9 * DAY, None)
    assert await rows_in(store, art) == 1
    await store.retention.sweep(9 * DAY, 7)
    assert (await rows_in(store, art), await used(store)) == (0, 0)
    await start(store, 5, picture)
    await store.retention.server(SERVER)
    assert (await rows_in(store, art), await used(store)) == (0, 0)


async def test_a_full_server_is_refused_alone_and_loses_nothing(store):
    fire = await start(store)
    before = await used(store)
    await store.journal.add(origin(1), "roll", bytes(2**20 - before - 200), secret=False)
    for step in (store.journal.add(origin(2), "roll", b"", secret=False), tick(store, fire, 3)):
        with pytest.raises(Refusal, match="storage-full"):
            await step
    assert (await store.fires.live_in(CHANNEL), await rows_in(store)) == (fire, 2)
    await store.fires.end(fire, origin(4))
    await store.journal.add(replace(origin(5), home_id=7), "roll", b"", secret=False)
    await store.retention.user(USER, now=0)
    assert before < await used(store) < before + 300
    assert await start(store, 6)


async def test_a_full_server_is_told_so_and_can_still_read_end_and_forget(game):
    await game.gm("/fire start")
    game.store.quota.megabytes = 0
    await game.refuses(game.gm, "/fire tick", "storage", "/forget")
    for step in (
        "/fire status",
        "/fire export",
        "/log",
        "/fire end",
        "/forget",
        "click Delete this server's data",
    ):
        assert not (await game.gm(step)).refused, step
    assert await used(game.store) == 0


@pytest.mark.parametrize("large", [False, True])
async def test_a_forgotten_user_is_in_none_of_sqlites_files(sqlite_url, tmp_path, monkeypatch, large):
    if large:
        monkeypatch.setattr("bot.store.database._BYTES_REWRITTEN_QUICKLY", 0)
    store, random = Store(read_address(sqlite_url)), Random(1)
    await migrate(store.database)
    users = {USER + 1_000_003 * n: f"Name-{n}-of-a-user" for n in range(1, 9)}
    for number in range(600):  # enough for pages to split, which leaves copies of rows in their free space
        user_id = random.choice(list(users))
        by = replace(origin(number), user_id=user_id, user_name=users[user_id])
        await store.journal.add(by, "roll", bytes(random.randrange(300)), secret=False)

    def traces(user_id):
        content = b"".join(
            file.read_bytes() for file in tmp_path.glob("test.db*") if file.suffix != ".db-shm"
        )
        return content.count(users[user_id].encode()), content.count(user_id.to_bytes(8))

    for user_id in users:
        assert all(traces(user_id))
        await store.retention.user(user_id, now=0)
        if large:
            await store.retention.sweep(0, None)
        assert traces(user_id) == (0, 0)
    await store.database.close()


async def test_an_undone_edit_leaves_no_room_taken_once_its_fire_is_gone(game):
    for step in ("/fire start size:4x4", "/fire edit at:A1 to:water", "/fire undo"):
        assert not (await game.gm(step)).refused, step
    await game.store.retention.sweep(2**40, 1)
    assert await used(game.store) == 0
