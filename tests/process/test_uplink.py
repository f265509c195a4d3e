"""Answers are in time and a committed step is shown, however slow the way to Discord or to the database."""

import asyncio

import asyncpg

from tests.process.messages import SERVER_ERROR, UNKNOWN_INTERACTION

SLOW = 400_000 // 8


async def test_every_card_appears_on_a_link_that_turns_slow_or_fails(discord, connect):
    discord.deadline = 3
    await connect()
    for channel in (1, 2, 3):
        await discord.play("fire start", channel=channel)
    assert not (await discord.play("groupshot", group="5")).deferred
    assert not (await discord.play("fire tick")).deferred

    tick = discord.command("fire tick")
    tick.faults.extend([SERVER_ERROR] * 3)
    assert "Round 2 " in (await (await discord.deliver(tick)).reply()).content

    late = discord.command("fire tick")
    late.faults.extend([UNKNOWN_INTERACTION] * 9)
    await discord.deliver(late)
    await discord.until(lambda: "Round 3 " in discord.cards()[-1].content)
    assert not late.acknowledged.is_set()

    # A private answer is lost with its token, but the table's card is not.
    opener = await discord.deliver(discord.click(discord.cards()[-1], "Join"))
    await opener.acknowledged.wait()
    joined = discord.submit(opener, name="Boris")
    joined.faults.extend([UNKNOWN_INTERACTION] * 9)
    await discord.deliver(joined)
    await discord.until(lambda: "Boris" in discord.cards()[-1].text)

    discord.uplink = SLOW
    ticks = await asyncio.gather(*(discord.play("fire tick", channel=channel) for channel in (1, 2, 3)))
    assert all(tick.deferred and tick.messages[0].is_card for tick in ticks)
    assert [len(discord.cards(channel)) for channel in (1, 2, 3)] == [5, 2, 2]
    assert not (await discord.play("roll", dice="d6")).deferred


async def test_help_a_form_and_a_refusal_are_answered_while_the_database_is_stuck(discord, connect, postgres):
    url, discord.deadline = postgres.new_database(), 3
    await connect(DATABASE_URL=url)
    card = await (await discord.play("fire start")).reply()
    other = await asyncpg.connect(url)
    try:
        await other.execute("BEGIN; LOCK TABLE fires, log_entries")
        rolls = [
            await discord.deliver(discord.command("roll", user=user, dice="d6")) for user in range(2, 10)
        ]
        assert not (await discord.play("help")).deferred
        assert not any(roll.answered.is_set() for roll in rolls)
        join = await discord.deliver(discord.click(card, "Join"))
        assert "banana" in (await discord.play("roll", dice="banana")).messages[0].content
        assert "not answering" in (await join.reply()).content
    finally:
        await other.close()
