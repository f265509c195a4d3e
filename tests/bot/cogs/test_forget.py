from sqlalchemy import select

from bot.store.formats import json_as_stored
from bot.store.retention import DAY
from bot.store.tables import metadata


async def everything_stored(game):
    rows = [
        row for table in metadata.tables.values() for row in await game.store.database.rows(select(table))
    ]
    return repr(
        [json_as_stored(value) if isinstance(value, bytes) else value for row in rows for value in row]
    )


async def test_forget_asks_first_and_then_leaves_no_trace_of_the_user(game_on_each_database):
    game = game_on_each_database
    boris = game.table.players[0]
    for step in ("/roll dice:d6 label:mine", "/fire start", "/character join name:Boris", "/fire tick"):
        await game.boris(step)
    await game.gm("/fire gm member:1")
    await boris.user.slash("fire start")
    await game.anna("/roll dice:d6 label:hers")
    assert (await game.boris("/forget")).buttons == ["Delete my data"]
    assert str(boris.id) in await everything_stored(game)
    await game.boris("click Delete my data")
    stored = await everything_stored(game)
    assert not any(trace in stored for trace in (str(boris.id), "Player 1", "mine")) and "hers" in stored
    assert "Boris" in (await game.gm("/fire tick")).text
    assert "Someone" in (await game.gm("/log")).files["log.md"].decode()


async def test_a_manager_can_delete_the_servers_data(game_on_each_database):
    game = game_on_each_database
    for step in (
        "/settings fumbles:true",
        "/group save name:a members:5",
        "/fire start",
        "/character join name:Boris",
        "/groupshot group:5",
        "/forget",
    ):
        await game.gm(step)
    await game.gm("click Delete this server's data")
    assert (
        str(game.table.channel.id) not in (stored := await everything_stored(game)) and "Boris" not in stored
    )
    await game.refuses(game.gm, "click Shoot again", "no longer stored")


async def test_an_old_question_deletes_nothing(game):
    await game.gm("/roll dice:d6")
    await game.gm("/forget")
    game.clock.now += DAY
    await game.refuses(game.gm, "click Delete my data", "expired")


async def test_an_outage_is_not_a_removal(game):
    await game.gm("/fire start")
    env = game.table.env
    server = str(game.table.guild.id)
    for gone, kept in (({"id": server, "unavailable": True}, True), ({"id": server}, False)):
        env.backend.emit("GUILD_DELETE", gone)
        await env.settle()
        for _ in range(2):
            await env.bot.tidy_up(None)
            game.clock.now += 31 * DAY
        assert bool(await game.fire()) == kept
