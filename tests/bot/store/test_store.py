"""The store, on SQLite and on PostgreSQL."""

import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from msgspec.structs import replace
from sqlalchemy import func, select, text

from bot.maps.builtin import builtin
from bot.store.address import read_address
from bot.store.database import Conflict
from bot.store.fires import UNDO_STEPS
from bot.store.formats import EVENTS
from bot.store.journal import AlreadyPlayed
from bot.store.records import Origin, Step, StoredFire
from bot.store.retention import DAY
from bot.store.schema import REVISIONS, NewerSchema, migrate, revision_of
from bot.store.store import Store
from bot.store.tables import entries, fire_files, fires, metadata
from rules import Refusal, play_round, seeded
from rules.fire.model.events import Summary
from rules.fire.model.summary import summary_after
from tests.rules.fire.scenes import alight, with_boris

SERVER, CHANNEL, USER = 2**62, 2**62 + 1, 2**62 + 2


def origin(number):
    return Origin(2**61 + number, SERVER, CHANNEL, USER, "GM'); DROP TABLE fires;--", 1000)


@pytest.fixture
async def open_store(database_url):
    """Each call gives another process's view of the same database."""
    stores = []

    def another():
        stores.append(Store(read_address(database_url)))
        return stores[-1]

    yield another
    for store in stores:
        await store.database.close()


@pytest.fixture
async def store(open_store):
    opened = open_store()
    await migrate(opened.database)
    return opened


async def start(store, number=0, art=None):
    scene = with_boris(alight(builtin("tavern").scene, "C3:D4"), "F5", hp=999)
    fire = StoredFire(
        origin(number).interaction_id,
        CHANNEL,
        USER,
        "Таверна",
        "ru",
        "seed",
        scene,
        Summary(),
        art,
        players={1: None},
    )
    return await store.fires.start(fire, scene.state, EVENTS.pack(()), origin(number), replacing=None)


async def tick(store, fire, number):
    scene, events = play_round(fire.scene, seeded(number))
    (after,) = await store.fires.commit(
        fire, [Step("tick", scene, summary_after(fire.summary, events), EVENTS.pack(events))], origin(number)
    )
    return after


async def test_the_migrations_build_the_tables_as_declared(store):
    async with store.database.reading() as connection:
        assert (
            await connection.run_sync(lambda it: compare_metadata(MigrationContext.configure(it), metadata))
            == []
        )
    assert await revision_of(store.database) == REVISIONS[-1]


async def test_a_newer_database_is_refused(store):
    await store.database.write(text("UPDATE alembic_version SET version_num = 'future'"))
    with pytest.raises(NewerSchema):
        await migrate(store.database)


async def test_a_stored_fire_equals_itself_reloaded(store, open_store):
    fire = await start(store, art=b"art")
    for number in range(1, 30):
        fire = await tick(store, fire, number)
        assert await store.fires.live_in(CHANNEL) == fire
    assert await open_store().fires.live_in(CHANNEL) == fire


async def test_the_building_and_the_art_are_stored_once(store):
    fire = await start(store, art=b"art" * 99_999)
    fire = await tick(store, fire, 1)  # which keeps the scene as it was prepared
    before = await store.database.rows(select(fire_files))
    assert len(before) == 3
    for number in range(2, 5):
        fire = await tick(store, fire, number)
    assert await store.database.rows(select(fire_files)) == before
    assert len((await store.database.rows(select(fires.c.snapshot)))[0][0]) < 2000


async def test_of_two_processes_ticking_at_once_one_loses(store, open_store):
    fire = await start(store)
    results = await asyncio.gather(tick(store, fire, 1), tick(open_store(), fire, 2), return_exceptions=True)
    assert sorted(type(result).__name__ for result in results) == ["Conflict", "StoredFire"]


async def test_an_interaction_delivered_twice_changes_nothing(store):
    fire = await tick(store, await start(store), 1)
    with pytest.raises(AlreadyPlayed):
        await tick(store, fire, 1)
    assert await store.fires.live_in(CHANNEL) == fire


async def test_a_channel_has_one_fire(store):
    fire = await start(store)
    with pytest.raises(Conflict):
        await start(store, 1)
    await store.fires.end(fire, origin(2))
    with pytest.raises(Conflict):
        await tick(store, fire, 3)
    assert (await start(store, 4)).id != fire.id


async def test_undo_reaches_back_fifty_steps_and_versions_only_rise(store):
    history = [await start(store)]
    for number in range(1, UNDO_STEPS + 3):
        history.append(await tick(store, history[-1], number))
    fire = history.pop()
    for number in range(100, 100 + UNDO_STEPS):
        seen, (fire, *_) = fire, await store.fires.undo(fire, origin(number))
        assert fire == replace(history.pop(), version=seen.version + 1, round_version=seen.version + 1)
    with pytest.raises(Refusal, match="undo-limit"):
        await store.fires.undo(fire, origin(999))


async def test_commands_are_sent_once_between_processes_and_again_when_changed(store, open_store):
    claims = await asyncio.gather(*(open_store().syncs.claim(7, "old", 0) for _ in range(3)))
    assert sorted(claims) == [False, False, True]
    assert await store.syncs.claim(7, "old", 60), "the first process died before confirming"
    await store.syncs.confirm(7, "old", {"fire": 2**62})
    assert [await open_store().syncs.ids(it) for it in (7, 8)] == [{"fire": 2**62}, {}]
    assert [await store.syncs.claim(7, digest, 999) for digest in ("old", "new")] == [False, True]


async def rows_in(store, table=entries):
    return (await store.database.rows(select(func.count()).select_from(table)))[0][0]


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(store):
    await start(store)
    await store.retention.reconcile_servers({SERVER}, lambda _: True, 0)
    await store.retention.reconcile_servers(set(), lambda _: False, 0)  # another shard's servers
    await store.retention.reconcile_servers(set(), lambda _: True, 100 * DAY)
    await store.retention.sweep(130 * DAY - 1, None)
    assert await rows_in(store) == 1
    await store.retention.sweep(130 * DAY, None)
    assert [await rows_in(store, table) for table in metadata.tables.values()] == [0] * len(metadata.tables)


async def test_inviting_the_bot_back_keeps_the_data_and_nothing_else_expires(store):
    await start(store)
    await store.retention.note_removed(SERVER, 0)
    await store.retention.note_joined([SERVER])
    await store.retention.sweep(9999 * DAY, None)
    assert await store.fires.live_in(CHANNEL)


async def test_keep_days_deletes_what_has_not_been_touched(store):
    fire = await start(store)
    await store.journal.add(origin(1), "roll", b"", secret=False)
    await store.fires.commit(
        fire, [Step("tick", fire.scene, fire.summary, EVENTS.pack(()))], replace(origin(2), made_at=5 * DAY)
    )
    await store.retention.sweep(8 * DAY, 7)
    assert await rows_in(store) == 2
    await store.retention.sweep(13 * DAY, 7)
    assert (await rows_in(store), await rows_in(store, fire_files)) == (0, 0)
