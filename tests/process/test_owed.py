"""What a step owes its channel arrives once, whatever Discord, the database or the process does meanwhile."""

import asyncio
import sqlite3
import time
from contextlib import closing

import pytest
from discord.http import HTTPClient, Route, handle_message_parameters

from bot.interactions.uplink import never_cancelled
from tests.process import messages
from tests.process.standin import TOKEN
from tests.process.test_card import card_shows, held, marked, press_done, seat
from tests.process.test_faults import round_now, round_on, users

OPEN, SHUT = 1, 2  # a channel where the bot has its permissions, and one where it has none


@pytest.fixture(autouse=True)
def shut_channel(discord):
    discord.shut_channels.add(SHUT)


def rounds_in(discord, channel):
    return [round_on(card) for card in discord.cards(channel)]


def recaps_in(discord, channel):
    return [message for message in discord.public(channel) if message.content.startswith("🏁")]


def pings_in(discord, channel):
    return [sorted(message.pings) for message in discord.public(channel) if message.pings]


def let_time_pass(folder, seconds):
    """Make all that is owed so much older, as an absence would."""
    with closing(sqlite3.connect(folder / "test.db")) as database, database:
        columns = "owed_at", "next_try", "token_at", "posted_at"
        database.execute(
            "UPDATE posts SET " + ", ".join(f"{name} = {name} - ({seconds})" for name in columns)
        )


async def stopped(process):
    """Stop the bot once it has finished what is in flight, so that nothing more can come."""
    process.system.terminate()
    await process.ended()


async def stored(folder, condition):
    """Wait until a condition in SQL is true of the database."""
    async with asyncio.timeout(60):
        while True:
            with closing(sqlite3.connect(folder / "test.db")) as database:
                if database.execute(f"SELECT {condition}").fetchone()[0]:
                    return
            await asyncio.sleep(0.05)


async def nothing_owed(folder):
    await stored(folder, "NOT EXISTS (SELECT 1 FROM posts WHERE next_try IS NOT NULL)")


async def refused_for_now(process, folder):
    """Wait until the bot has tried the shut channel by itself, logged the refusal, and let go of the card."""
    await process.says(f"in channel {SHUT}: 403")
    await stored(
        folder, f"EXISTS (SELECT 1 FROM posts WHERE holder IS NULL AND next_try > {time.time() + 600})"
    )


async def test_with_no_permissions_a_game_still_has_one_card_a_round(discord, connect, tmp_path):
    discord.keeps_uploads = True
    await connect()
    party = await seat(discord, 2, SHUT)
    await discord.play("fire set", channel=SHUT, pace="auto")
    for round in 1, 2, 3:
        await discord.play("character edit", channel=SHUT, name="Hero00", damage=1)
        for user in party.values():
            await press_done(discord, user, SHUT)
        await discord.until(lambda round=round: len(pings_in(discord, SHUT)) == round)
    await discord.play("character join", channel=SHUT, name="Zebedee", hidden=True, at="F6")
    await discord.play("fire blast", channel=SHUT, at="Zebedee", **{"with": "oil"})
    await discord.until(lambda: any("F6" in message.content for message in discord.public(SHUT)))
    export = await discord.play("fire export", channel=SHUT)
    log = await discord.play("log", channel=SHUT, format="json")
    await nothing_owed(tmp_path)

    *past, present = discord.cards(SHUT)
    assert rounds_in(discord, SHUT) == [0, 1, 2, 3]
    assert present.controls
    assert all(not card.controls and marked(card, "✅") == set(party) for card in past)
    assert not any("Zebedee" in message.text for message in discord.public(SHUT))
    assert discord.rejections == 0
    for answer in export, log:
        assert b"Hero00" in answer.uploaded
        assert b"s3cret" not in answer.uploaded


async def test_a_card_whose_token_has_run_out_is_replaced_and_the_rejection_logged(
    discord, connect, tmp_path
):
    process = await connect()
    await seat(discord, 1, SHUT)
    await nothing_owed(tmp_path)
    let_time_pass(tmp_path, 16 * 60)
    await discord.play("character edit", channel=SHUT, name="Hero00", damage=7)
    await card_shows(discord, lambda card: "43/50" in card.text, SHUT)
    await process.says("Could not edit the card of fire")
    assert rounds_in(discord, SHUT) == [0, 0]


async def test_after_a_kill_the_card_the_ping_and_the_recap_each_come_once(discord, connect, tmp_path):
    process = await connect()
    ending = 3
    await discord.play("fire start", channel=ending)
    await discord.play("fire tick", channel=ending)
    await held(discord, discord.command("fire end", channel=ending))
    players = {}
    for channel in OPEN, SHUT:
        (players[channel],) = (await seat(discord, 1, channel)).values()
        await discord.play("fire set", channel=channel, pace="auto")
    # In one, the card's request is made and never answered. In the other, the bot does not get so far.
    discord.post_faults[OPEN].append(posting := messages.Delay())
    await press_done(discord, players[OPEN], OPEN)
    await posting.reached.wait()
    done = discord.command("character done", channel=SHUT, user=players[SHUT])
    await held(discord, done)
    await done.acknowledged.wait()
    await process.kill()
    for interaction in discord.interactions.values():
        interaction.hold = None
    let_time_pass(tmp_path, 10)

    await connect()
    await nothing_owed(tmp_path)
    for channel in OPEN, SHUT:
        assert rounds_in(discord, channel) == [0, 1]
        assert [bool(card.controls) for card in discord.cards(channel)] == [False, True]
        assert pings_in(discord, channel) == [[players[channel]]]
    assert len(recaps_in(discord, ending)) == 1
    assert not any(card.controls for card in discord.cards(ending))


async def test_after_an_hour_a_card_comes_by_itself_or_else_with_the_next_interaction(
    discord, connect, tmp_path
):
    process = await connect()
    for channel in OPEN, SHUT:
        await discord.play("fire start", channel=channel)
        await held(discord, discord.command("fire tick", channel=channel))
    await process.kill()
    for interaction in discord.interactions.values():
        interaction.expired = True
    let_time_pass(tmp_path, 60 * 60)

    process = await connect()
    await discord.until(lambda: rounds_in(discord, OPEN) == [0, 1])
    await refused_for_now(process, tmp_path)
    assert rounds_in(discord, SHUT) == [0]
    await discord.play("roll", channel=SHUT, dice="1d6", secret=True)
    await nothing_owed(tmp_path)
    assert rounds_in(discord, SHUT) == rounds_in(discord, OPEN) == [0, 1]
    assert not discord.cards(OPEN)[0].controls


async def test_a_server_error_neither_loses_a_post_nor_doubles_it(discord, connect, tmp_path):
    await connect()

    async def last_done(channel, faults):
        (user,) = (await seat(discord, 1, channel)).values()
        await discord.play("fire set", channel=channel, pace="auto")
        discord.post_faults[channel].extend(faults)
        await press_done(discord, user, channel)
        await discord.until(lambda: pings_in(discord, channel))
        return user

    card_refused = [messages.UNAVAILABLE] * 2
    answers_lost = [messages.ANSWER_LOST, None, messages.ANSWER_LOST]
    first, second = await asyncio.gather(last_done(11, card_refused), last_done(12, answers_lost))
    await discord.play("fire start", channel=SHUT)
    tick = discord.command("fire tick", channel=SHUT)
    tick.faults.append(messages.ANSWER_LOST)
    await (await discord.deliver(tick)).reply()
    await nothing_owed(tmp_path)
    assert [rounds_in(discord, channel) for channel in (11, 12, SHUT)] == [[0, 1]] * 3
    assert [pings_in(discord, channel) for channel in (11, 12)] == [[[first]], [[second]]]
    assert not discord.post_faults[11] and not discord.post_faults[12] and not tick.faults


async def test_a_database_that_locks_while_a_card_uploads_gives_one_card_and_no_denial(
    discord, connect, tmp_path
):
    process = await connect()
    await discord.play("fire start", channel=SHUT)
    await nothing_owed(tmp_path)
    tick = discord.command("fire tick", channel=SHUT)
    release = await held(discord, tick)
    with closing(sqlite3.connect(tmp_path / "test.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        release()
        await tick.reply()
        refused = await discord.play("roll", dice="1d6")  # it takes as long as the bot waits for a lock
        assert "nothing was changed" in refused.messages[0].content
    await nothing_owed(tmp_path)
    await stopped(process)
    assert rounds_in(discord, SHUT) == [0, 1]
    assert all(message.is_card for message in tick.messages)


async def test_a_global_rate_limit_only_delays_the_channels(discord, connect):
    await connect()
    await seat(discord, 1)
    discord.edit_faults[OPEN].extend([messages.TOKEN_EXPIRED, messages.GLOBAL_LIMIT])
    await discord.play("character edit", name="Hero00", damage=7)
    await card_shows(discord, lambda card: "43/50" in card.text)
    await discord.play("fire set", pace="post")
    await discord.play("fire tick")
    await discord.until(lambda: pings_in(discord, OPEN))
    assert rounds_in(discord, OPEN) == [0, 1]


async def test_another_processes_answer_is_left_alone(discord, connect):
    process = await connect()
    await discord.play("fire start")
    tick = discord.command("fire tick")
    status = discord.command("fire status")
    for interaction in tick, status:
        discord.answer_as_another_process(interaction, "The bot is restarting.")
        await discord.deliver(interaction)
    await discord.until(lambda: rounds_in(discord, OPEN) == [0, 1])
    await stopped(process)
    assert tick.original.content == status.original.content == "The bot is restarting."
    assert not status.messages


@pytest.mark.parametrize("clock_error", [0, 300, -300])
async def test_ticks_that_a_resume_replays_are_not_played_whatever_the_clock_says(
    discord, connect, clock_error
):
    discord.clock_error = clock_error
    process = await connect()
    await discord.play("fire start")
    for _ in range(3):
        late = discord.backdated(discord.command("fire tick", user=next(users)), seconds=45)
        await discord.deliver(late)
        await process.says(f"Interaction {late.payload['id']} came too late")
    assert await round_now(discord) == 0
    assert round_on(await (await discord.play("fire tick")).reply()) == 1


async def test_a_gateway_that_drops_refuses_and_closes_is_waited_for(discord, connect):
    await connect()
    await discord.play("fire start")
    discord.gateway_faults.extend(["503", "close"])
    await discord.sockets[0].close(code=4000)
    await discord.until(lambda: len(discord.sockets) == 2)
    assert not discord.gateway_faults
    assert round_on(await (await discord.play("fire tick")).reply()) == 1


async def test_an_entry_point_command_is_kept(discord, connect):
    discord.entry_points.append({"id": "5", "name": "launch", "type": 4, "handler": 2})
    await connect()
    (synced,) = discord.syncs
    assert {"launch", "fire"} <= {command["name"] for command in synced}


async def test_a_request_that_is_given_up_in_a_global_rate_limit_holds_up_no_other(discord, monkeypatch):
    monkeypatch.setattr(Route, "BASE", discord.settings["DISCORD_API_URL"])
    http = HTTPClient(asyncio.get_running_loop())
    never_cancelled(http)
    await http.static_login(TOKEN)
    discord.post_faults[OPEN].append(messages.GLOBAL_LIMIT)

    def post(nonce):
        return asyncio.create_task(
            http.send_message(OPEN, params=handle_message_parameters("…", nonce=nonce))
        )

    given_up = post(1)
    while http._global_over.is_set():  # noqa: ASYNC110  (nothing tells when an event is cleared)
        await asyncio.sleep(0.01)
    given_up.cancel()
    await asyncio.wait_for(post(2), 60)
    await http.close()
    assert len(discord.public(OPEN)) == 2


async def test_an_overdue_card_that_became_a_ticks_answer_is_not_overwritten_after_a_kill(
    discord, connect, tmp_path
):
    process = await connect()
    await discord.play("fire start", channel=SHUT)
    first = discord.command("fire tick", channel=SHUT)
    await held(discord, first)
    await process.kill()
    first.expired = True
    let_time_pass(tmp_path, 60 * 60)

    # The next tick's answer is the overdue card. Its own is to follow, but the bot is killed first.
    process = await connect()
    await refused_for_now(process, tmp_path)
    second = discord.command("fire tick", channel=SHUT)
    second.hold = messages.Hold(saying="Round 2")
    await discord.deliver(second)
    await second.hold.reached.wait()
    await process.kill()
    second.hold = None
    let_time_pass(tmp_path, 10)
    await connect()
    await nothing_owed(tmp_path)
    assert rounds_in(discord, SHUT) == [0, 1, 2]


async def test_a_round_that_was_never_shown_outlasts_the_end_of_its_fire(discord, connect, tmp_path):
    process = await connect()
    await seat(discord, 1, SHUT)
    await discord.play("fire set", channel=SHUT, pace="post")
    lost = discord.command("fire tick", channel=SHUT)
    await held(discord, lost)
    await process.kill()
    lost.expired = True
    let_time_pass(tmp_path, -60)  # so the dead process still holds its card while play goes on

    process = await connect()
    await discord.play("fire tick", channel=SHUT)
    await discord.play("fire end", channel=SHUT)
    await stored(tmp_path, "NOT EXISTS (SELECT 1 FROM posts WHERE kind = 'ended')")
    await process.kill()
    let_time_pass(tmp_path, 20 * 60)
    process = await connect()
    await refused_for_now(process, tmp_path)
    await discord.play("roll", channel=SHUT, dice="1d6")
    await nothing_owed(tmp_path)
    assert sorted(rounds_in(discord, SHUT)) == [0, 1, 2]
    assert len(recaps_in(discord, SHUT)) == 1


async def test_a_card_that_the_channel_took_unheard_is_not_posted_again_as_the_next_ticks_answer(
    discord, connect, tmp_path
):
    process = await connect()
    (user,) = (await seat(discord, 1)).values()
    await discord.play("fire set", pace="auto")
    await nothing_owed(tmp_path)
    discord.post_faults[OPEN].append(posting := messages.Delay())
    await press_done(discord, user, OPEN)
    await posting.reached.wait()
    discord.post_faults[OPEN].append(messages.ANSWER_LOST)
    await process.kill()
    let_time_pass(tmp_path, 10)

    process = await connect()
    await process.says("Could not send the card")
    await stored(tmp_path, "NOT EXISTS (SELECT 1 FROM posts WHERE kind = 'card' AND holder IS NOT NULL)")
    let_time_pass(tmp_path, -60)  # so that the tick comes before any retry
    assert rounds_in(discord, OPEN) == [0, 1]
    await discord.play("fire tick")
    await nothing_owed(tmp_path)
    assert rounds_in(discord, OPEN) == [0, 1, 2]


async def test_an_answer_that_arrives_unheard_is_not_sent_again_whatever_its_command_deferred_as(
    discord, connect, tmp_path
):
    await connect()
    await discord.play("fire start")
    await discord.play("fire tick")
    await discord.play("group save", name="orcs", members="4 orcs")
    await nothing_owed(tmp_path)
    undo = discord.click(discord.cards(OPEN)[-1], "Undo")
    edit = discord.command("group edit", name="orcs", members="5 orcs")
    for interaction in undo, edit:
        before = len(discord.public(OPEN))
        interaction.faults.append(messages.ANSWER_LOST)
        await discord.deliver(interaction)
        await discord.until(
            lambda interaction=interaction: len(interaction.messages) == 2 or interaction.deferred
        )
        await interaction.reply()
        await nothing_owed(tmp_path)
        assert len(discord.public(OPEN)) == before + 1
