"""The running total is always what counting afresh would give."""

from sqlalchemy import select, text, update

from bot.store.schema import upgrade
from bot.store.tables import metadata, usage
from tests.bot.store.test_space import used

EVENING = (
    "/group save name:band members:2 orcs hp9, ogre hp30",
    "/groupshot group:band bonus:30 damage:1d4",
    "/groupshot group:band bonus:30 damage:1d6",
    "/group undo name:band",
    "/group save name:mob members:9 rats",
    "/group remove name:mob",
    "/group save name:gang members:9 rats",
    "/group remove name:gang",
    "/fire start size:6x6 material:timber",
    "/character join name:Boris hp:99 at:A1",
    "/character edit name:Boris gear:cloak, bow, rope",
    "/fire tick",
    "/fire edit at:F6 to:water",
    "/fire undo",
    "/fire undo",
    "/fire tick",
    "/fire douse with:quench",
    "/fire start size:6x6",
    "/fire edit at:F6 to:water",
)


async def counted_afresh(store):
    """Count by the columns' own lengths, with none of the store's code."""
    total = 0
    for name in "log_entries", "fires", "fire_files", "art", "saved_rosters", "saved_sheets":
        for row in await store.database.rows(select(metadata.tables[name])):
            total += sum(len(value) for value in row if isinstance(value, bytes))
            total += 200 if name in ("log_entries", "saved_rosters", "saved_sheets") else 0
    return total


async def test_the_total_follows_all_that_is_stored_and_deleted(game_on_each_database, monkeypatch):
    game, store = game_on_each_database, game_on_each_database.store
    monkeypatch.setattr("bot.store.fires.UNDO_STEPS", 2)
    monkeypatch.setattr("bot.store.rosters._REMOVED_NAMES_KEPT", 1)
    for step in EVENING:
        reply = await game.gm(step)
        assert not reply.refused, (step, reply.text)
        assert await used(store) == await counted_afresh(store), step

    async with store.database.writing() as connection:
        await connection.execute(update(usage).values(bytes=1))
        await connection.execute(text("UPDATE alembic_version SET version_num = '0007'"))
        await connection.run_sync(upgrade, "0008")
    assert await used(store) == await counted_afresh(store)

    await game.gm("/fire end")
    await game.boris("/fire start size:6x6")
    await game.boris("/character join name:Anna")
    await store.retention.user((await game.fire()).gm_id, game.clock())
    assert await used(store) == await counted_afresh(store) > 0
    await store.retention.sweep(2**40, 1)
    assert await used(store) == await counted_afresh(store) == 0


async def test_the_total_follows_rosters_that_name_each_other(game_on_each_database):
    game = game_on_each_database
    for step in (
        EVENING[0],
        "/group save name:party members:Boris hp9 ally private:true",
        "/group save name:melee members:band, party",
        "/groupshot group:melee distance:10",
        "/groupshot group:party by:band distance:20 yd roll:20 damage:1",
        "/group reset name:melee",
        "/group undo name:melee",
        "/group remove name:melee",
    ):
        assert not (await game.gm(step)).refused, step
        assert await used(game.store) == await counted_afresh(game.store), step
    assert not (await game.gm("/group copy name:party from:#table", await game.thread())).refused
    assert await used(game.store) == await counted_afresh(game.store)


async def test_a_full_server_can_still_undo_remove_and_end(game):
    for step in (
        *EVENING[:2],
        "/fire start size:6x6",
        "/fire edit at:F6 to:water",
        "/fire edit at:F5 to:water",
    ):
        assert not (await game.gm(step)).refused, step
    game.store.quota.megabytes = 0
    await game.refuses(game.gm, "/group save name:mob members:9 rats", "storage")
    assert "storage" in (await game.gm("/group copy name:band from:#table", await game.thread())).text
    for step in "/group undo name:band", "/group remove name:band", "/fire undo", "/fire end":
        assert not (await game.gm(step)).refused, step
