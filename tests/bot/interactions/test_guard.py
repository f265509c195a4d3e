import discord

from bot import games
from bot.cards.card import Card
from bot.cogs import shooting
from bot.games.services import Services
from bot.hosting.logs import redacted
from bot.interactions.admission import BURST
from bot.store.database import Unavailable
from tests.driver import open_game


async def test_a_fault_gets_an_apology_and_a_traceback_from_a_command_or_a_button(game, monkeypatch):
    await game.gm("/groupshot group:5")
    monkeypatch.setattr(games.shooting, "resolve", lambda *_, **__: 1 / 0)
    for step in ("/groupshot group:5", "click Shoot again"):
        reply = (await game.script.take(step)).response
        assert reply.ephemeral and "Sorry" in reply.content
        assert "ZeroDivisionError" in game.errors.seen.pop()


async def test_a_flood_is_slowed_and_others_are_not(sqlite_url):
    async with open_game(sqlite_url, flood_control=True) as game:
        for _ in range(BURST):
            assert not (await game.boris("/roll dice:d6")).refused
        await game.refuses(game.boris, "/roll dice:d6", "too fast", "1 s")
        assert not (await game.anna("/roll dice:d6")).refused
        game.clock.now += 1
        assert not (await game.boris("/roll dice:d6")).refused


async def test_a_button_from_another_version_is_explained(game):
    await game.gm("/groupshot group:5")
    game.table.amend = lambda payload: payload["data"].update(custom_id="from-the-future:1")
    await game.refuses(game.gm, "click Shoot again", "does not know")


async def test_a_stopping_bot_turns_commands_away(game):
    await game.table.env.bot.admission.close()
    await game.refuses(game.gm, "/fire start", "restarting")


async def test_the_systems_dice_show_every_face_and_no_other(game):
    dice = Services(game.store).dice
    assert {dice.roll(20) for _ in range(5000)} == set(range(1, 21))


async def test_a_card_that_discord_rejects_is_logged_as_an_error(game, monkeypatch):
    monkeypatch.setattr(shooting, "roll_card", lambda *_, **__: Card("x" * 2001))
    assert "did not post the card" in (await game.script.take("/roll dice:d6")).response.content
    assert "did not take" in game.errors.seen.pop()


async def test_a_reveal_that_discord_rejects_can_be_pressed_again(game, monkeypatch):
    secret = await game.gm("/roll dice:d6 secret:true")
    with monkeypatch.context() as patch:
        patch.setattr(shooting, "roll_card", lambda *_, **__: Card("x" * 2001))
        await game.table.gm.click(secret.message, label="Reveal")
    assert "did not take" in game.errors.seen.pop()
    assert not (await game.click(game.table.gm, secret, "Reveal")).private
    assert (await game.click(game.table.gm, secret, "Reveal")).refused


async def test_an_interaction_with_no_channel_is_refused(game):
    game.table.amend = lambda payload: payload.pop("channel")
    await game.refuses(game.gm, "/group save name:band members:5", "which channel")


async def test_the_gm_role_counts_though_the_bot_knows_no_roles(game):
    await game.gm("/fire start")
    await game.store.settings.change(game.table.guild.id, {"gm_role": 77})
    await game.refuses(game.boris, "/fire tick", "Only the GM")
    game.table.amend = lambda payload: payload["member"].update(roles=["77"])
    assert "Round 1 " in (await game.boris("/fire tick")).content


async def test_a_voice_chat_is_closed_to_whoever_cannot_connect(game):
    voice = game.table.guild.create_text_channel("voice")
    await game.gm("/roll dice:d6", voice)

    def as_voice(connect):
        rights = discord.Permissions(view_channel=True, read_message_history=True, connect=connect)
        changes = {"type": discord.ChannelType.voice.value, "permissions": str(rights.value)}
        return lambda payload: payload["data"]["resolved"]["channels"][str(voice.id)].update(changes)

    game.table.amend = as_voice(connect=False)
    assert (await game.boris("/log channel:voice")).refused
    game.table.amend = as_voice(connect=True)
    assert "log.md" in (await game.boris("/log channel:voice")).files


async def test_a_member_who_may_not_write_can_read_the_dice_and_press_nothing_else(game):
    await game.gm("/groupshot group:5")
    await game.gm("/fire start")
    await game.gm("/fire tick")
    only_reading = discord.Permissions(view_channel=True, send_messages_in_threads=True)
    game.table.amend = lambda payload: payload["member"].update(permissions=str(only_reading.value))
    await game.refuses(game.boris, "click Join", "cannot write")
    await game.refuses(game.boris, "click Shoot again", "cannot write")
    assert not (await game.boris("click Dice")).refused


async def test_no_two_forms_share_an_id(game):
    await game.gm("/group save name:band members:5 orcs")
    first, second = [(await game.boris("click Shoot")).form["custom_id"] for _ in range(2)]
    assert first != second
    assert not (await game.boris("form distance:30")).refused


async def test_a_thread_needs_no_owner_in_an_option(game):
    aside = game.table.guild.create_text_channel("aside")
    await game.gm("/roll dice:d6", aside)
    as_a_thread = {
        "type": discord.ChannelType.public_thread.value,
        "parent_id": str(game.table.channel.id),
        "thread_metadata": {
            "archived": False,
            "auto_archive_duration": 60,
            "archive_timestamp": "2026-01-01",
        },
    }
    game.table.amend = lambda payload: payload["data"]["resolved"]["channels"][str(aside.id)].update(
        as_a_thread
    )
    assert "log.md" in (await game.boris("/log channel:aside")).files


async def test_nobody_is_told_that_nothing_was_changed_when_something_was(game, monkeypatch):
    def locked(*_, **__):
        raise Unavailable("database is locked")

    monkeypatch.setattr(shooting, "roll_card", locked)
    reply = await game.gm("/roll dice:d6")
    assert "was played" in reply.content
    assert await game.log_length() == 1


async def test_russian_help_names_commands_as_the_russian_picker_does(sqlite_url):
    async with open_game(sqlite_url, "ru") as game:
        page = (await game.boris("/help topic:fire")).message.embeds[0].description
    assert "`/пожар " in page
    assert "</" not in page


def test_an_interactions_token_is_starred_out_of_a_logged_address():
    line = "0, message='bad', url='https://discord.com/api/v10/webhooks/12/aW50.ZX-Jh_Y3/messages/7'"
    assert redacted(line, []).endswith("/webhooks/12/***/messages/7'")
