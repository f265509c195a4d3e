"""The real process against the stand-in, while things go wrong."""

import asyncio
import re
import sqlite3
import sys
from contextlib import ExitStack, closing
from itertools import count
from random import Random

import pytest

from bot.store.address import read_address
from bot.store.formats import EVENTS
from bot.store.store import Store
from tests.process.messages import SERVER_ERROR, SHORT_LIMIT, UNKNOWN_INTERACTION

users = count(100)


def round_on(message):
    return int(re.search(r"Round (\d+)", message.content)[1])


async def round_now(discord, channel=1):
    return round_on(await (await discord.play("fire status", channel=channel)).reply())


async def test_start_tick_kill_restart_tick(discord, connect, database_url):
    process = await connect(DATABASE_URL=database_url)
    await discord.play("fire start")
    ticked = await discord.play("fire tick", rounds=40)  # long enough to start the worker, which must die too
    await process.kill()
    await connect(DATABASE_URL=database_url)
    clicked = await discord.deliver(discord.click(await ticked.reply(), "Next round"))
    assert round_on(await clicked.reply()) == 41
    assert len(discord.syncs) == 1


async def test_kill_9_at_random_moments_loses_no_answered_round(discord, connect, sqlite_url):
    random, channels, answered, kills = Random(9), range(1, 5), {}, 3

    async def tick_for_ever(channel, first_answer):
        while True:
            ticked = await discord.play("fire tick", channel=channel, user=next(users))
            answered[channel] = round_on(ticked.messages[0])
            first_answer.set()

    for kill in range(kills):
        process = await connect()
        for channel in channels if kill == 0 else ():
            await discord.play("fire start", channel=channel, material="timber", at="A1:C3")
        busy = asyncio.Event()
        load = [asyncio.create_task(tick_for_ever(channel, busy)) for channel in channels]
        await asyncio.wait_for(busy.wait(), 60)
        await asyncio.sleep(random.uniform(0, 0.1))
        await process.kill()
        for task in load:
            task.cancel()
        await asyncio.gather(*load, return_exceptions=True)

        store = Store(read_address(sqlite_url))
        for channel in channels:
            fire = await store.fires.live_in(channel)
            steps = [EVENTS.unpack(step)[-1] for step in await store.journal.steps_of(fire.id)]
            state = fire.scene.state
            assert state.round >= answered.get(channel, 0)
            assert [step.round for step in steps] == list(range(state.round + 1))
            assert (fire.version, steps[-1].hp, steps[-1].squares) == (
                state.round,
                state.hp,
                len(state.burning),
            )
        await store.database.close()
    assert sum(answered.values()) >= kills


async def test_an_interaction_delivered_twice_is_played_once(discord, connect):
    process = await connect()
    await discord.play("fire start")
    tick = discord.command("fire tick")
    await asyncio.gather(discord.deliver(tick), discord.deliver(tick))
    await tick.reply()
    await process.kill()
    await connect()
    await discord.deliver(tick)
    assert (await round_now(discord), len(tick.messages)) == (1, 1)


async def test_twenty_clicks_at_once_play_one_round(discord, connect):
    await connect()
    card = await (await discord.play("fire start")).reply()
    clicks = [await discord.deliver(discord.click(card, "Next round", next(users))) for _ in range(20)]
    replies = [await click.reply() for click in clicks]
    assert sorted(reply.private for reply in replies) == [False] + [True] * 19
    assert {round_on(reply) for reply in replies} == {1} == {await round_now(discord)}


async def test_two_processes_start_together_and_tick_one_channel(discord, strayfire, database_url):
    for shard in "01":
        await strayfire(
            "run", **discord.settings, DATABASE_URL=database_url, SHARD_COUNT="2", SHARD_IDS=shard
        )
    await discord.until(lambda: len(discord.sockets) == 2)
    assert (sorted(socket.shard for socket in discord.sockets), len(discord.syncs)) == ([[0, 2], [1, 2]], 1)
    await discord.play("fire start")
    ticks = [await discord.deliver(discord.command("fire tick", user=next(users)), n % 2) for n in range(20)]
    assert sorted([round_on(await tick.reply()) for tick in ticks]) == list(range(1, 21))

    # During a deploy, both get every interaction.
    for round in range(21, 26):
        tick = discord.command("fire tick")
        await asyncio.gather(discord.deliver(tick, 0), discord.deliver(tick, 1))
        assert round_on(await tick.reply()) == round and not tick.messages[0].private
    assert await round_now(discord) == 25


async def test_a_reply_that_fails_still_plays_the_round_once(discord, connect):
    process = await connect()

    async def fail(channel, faults, arrives):
        card = await (await discord.play("fire start", channel=channel)).reply()
        click = discord.click(card, "Next round", next(users))
        click.faults.extend(faults)
        await discord.deliver(click)
        if arrives:
            assert round_on(await click.reply()) == 1, faults
        else:
            await process.says("Could not answer")
        retried = await (await discord.deliver(discord.click(card, "Next round", next(users)))).reply()
        assert (retried.private, round_on(retried), await round_now(discord, channel)) == (True, 1, 1), faults

    await fail(1, [SHORT_LIMIT], arrives=True)
    await fail(2, [SERVER_ERROR], arrives=True)
    await fail(3, [UNKNOWN_INTERACTION] * 2, arrives=False)


async def test_it_comes_back_after_a_gateway_reconnect_asked_for_or_dropped(discord, connect):
    await connect()
    await discord.play("fire start")

    await discord.sockets[0].send_json({"op": 7, "d": None})
    await discord.until(lambda: len(discord.sockets) == 2)
    assert round_on(await (await discord.play("fire tick")).reply()) == 1
    assert (discord.resumes, len(discord.syncs)) == (1, 1)

    await discord.sockets[1].close(code=4000)
    await discord.until(lambda: len(discord.sockets) == 3)
    assert round_on(await (await discord.play("fire tick")).reply()) == 2
    assert (discord.resumes, len(discord.syncs)) == (2, 1)


async def refused_then_played(discord, words, mend):
    ticks = [await discord.deliver(discord.command("fire tick", user=next(users))) for _ in range(20)]
    replies = await asyncio.gather(*(tick.reply() for tick in ticks))
    assert all(reply.private and words in reply.content for reply in replies)
    mend()
    assert round_on(await (await discord.play("fire tick")).reply()) == 1


async def test_the_database_gone_and_back(discord, connect, postgres):
    await connect(DATABASE_URL=postgres.new_database())
    await discord.play("fire start")
    postgres.stop()
    await refused_then_played(discord, "not answering", postgres.start)


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the server's processes in /proc")
async def test_the_database_frozen_and_back(discord, connect, postgres):
    await connect(DATABASE_URL=postgres.new_database())
    await discord.play("fire start")
    with ExitStack() as freeze:
        freeze.enter_context(postgres.frozen())
        await refused_then_played(discord, "not answering", freeze.close)


async def test_a_locked_sqlite_file(discord, connect, tmp_path):
    await connect()
    await discord.play("fire start")
    with closing(sqlite3.connect(tmp_path / "test.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await refused_then_played(discord, "locked", other.rollback)


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of another process's files")
async def test_a_sqlite_file_that_cannot_grow(discord, connect, tmp_path):
    import resource

    process = await connect()
    await discord.play("fire start")

    def limit(size):
        resource.prlimit(process.system.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    limit((tmp_path / "test.db-wal").stat().st_size)
    await refused_then_played(discord, "may be full", lambda: limit(resource.RLIM_INFINITY))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM to send")
async def test_sigterm_finishes_what_is_in_flight_and_exits_0(discord, connect):
    process = await connect()
    await discord.play("fire start", material="timber", at="A1:F6")
    tick = await discord.deliver(discord.command("fire tick", rounds=500, nonstop=True))
    await tick.acknowledged.wait()
    assert not tick.answered.is_set()
    process.system.terminate()
    assert (round_on(await tick.reply()), await process.ended()) == (500, 0)
