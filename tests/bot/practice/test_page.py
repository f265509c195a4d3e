"""The page in a real Chromium. Controls are found by their ids, so that rewording breaks nothing."""

import json
import re
from unittest.mock import AsyncMock

import discord
from playwright.async_api import expect

from tests.browser import DESKTOP, PHONE, visit

MARKUP = "<img src=x onerror=f()>"


async def add_survey(game):
    """A command with what Discord has and the bot does not yet use. Returns where its answers will go."""
    answers = []
    wood = discord.ui.Select(options=[discord.SelectOption(label="oak")])
    notes = discord.ui.TextInput(style=discord.TextStyle.paragraph)

    class Survey(discord.ui.Modal, title="Survey"):
        first = discord.ui.Label(text="Wood", component=wood)
        second = discord.ui.Label(text="Notes", component=notes)

        async def on_submit(self, interaction):
            answers.extend([self.first.component.values, self.second.component.value])
            await interaction.response.send_message("Thanks")
            await interaction.followup.send("Now </fire start:1>")

    tree = game.table.env.bot.tree

    @tree.command(auto_locale_strings=False)
    async def survey(interaction: discord.Interaction):
        await interaction.response.send_modal(Survey())

    await tree.sync()
    return answers


async def test_a_finger_is_led_through_a_shot_and_a_rescue(game, url, browser):
    async with visit(browser, url, PHONE) as visitor:
        page = visitor.page
        await visitor.follow("shot")
        await expect(visitor.last.locator(".picture")).to_be_in_viewport(ratio=0.99)
        await visitor.press("again")
        await expect(visitor.messages).to_have_count(2)
        for step in ("fire", "bystander", "join"):
            await visitor.follow(step)
        await expect(page.locator("#form")).to_be_visible()
        assert not await visitor.clipped()
        await visitor.submit(name=MARKUP)

        await expect(visitor.card).to_contain_text(MARKUP[:15])  # the card was edited, and the name is text
        assert not await page.locator(".markdown img").count()
        await visitor.use(page.locator("#updated"))
        await expect(visitor.card.locator(".content")).to_be_in_viewport()

        trapped_at = (await game.character("Mira")).at
        await visitor.follow("carry")
        await visitor.use(visitor.last.get_by_role("button", name="Carry Mira outside"))
        assert (await game.character("Mira")).at != trapped_at
        for step in ("done", "next", "douse"):
            await visitor.follow(step)
        await visitor.use(visitor.last.locator(".button.primary"))
        assert (await game.fire()).summary.gallons
        await expect(visitor.last).to_be_in_viewport()

        await visitor.sit("spectator")
        await expect(page.locator(".private")).to_have_count(0)
        await visitor.use(page.locator("#languages [lang=ru]"))
        await expect(page.locator("h1")).to_have_text("Учебный стол")
        await visitor.sit("gm")
        await visitor.use(page.locator("#languages [lang=ru]"))
        await visitor.box.fill("/пожар ра")
        await visitor.use(visitor.suggestions.first)
        await expect(visitor.box).to_have_value("/пожар раунд ")
        await visitor.use(page.locator("#send"))
        await expect(visitor.last).to_contain_text("Раунд 2")
        await expect(visitor.last.locator(".content")).to_be_in_viewport()
        await visitor.press("dice")
        await expect(visitor.last).to_have_class(re.compile("private"))
        await visitor.press("undo")
        assert (await game.fire()).scene.state.round == 1
        assert not await visitor.clipped()


async def test_a_keyboard_types_picks_uploads_downloads_and_reloads(game, url, browser, monkeypatch):
    async with visit(browser, url, DESKTOP) as visitor:
        page = visitor.page
        keys = visitor.page.keyboard
        await keys.type("/groups")
        await expect(visitor.suggestions).to_have_text([re.compile("^/groupshot")])
        await keys.press("Tab")
        await expect(visitor.suggestions.first).to_contain_text("group:")
        for key in ("ArrowDown", "Enter", "5", "Enter"):
            await keys.press(key)
        await expect(visitor.last.locator(".typed")).to_contain_text("/groupshot group:5")

        await visitor.send("/выстрел группа:5 range:60")
        await expect(visitor.hint).to_contain_text("distance")
        await expect(visitor.box).to_have_value("/выстрел группа:5 range:60")
        await visitor.send("/выстрел группа:5 secret:да")
        await expect(page.locator(".private")).to_have_count(1)
        await visitor.press("reveal")
        await expect(page.locator(".message:not(.private)")).to_have_count(2)

        await visitor.send("/help")
        await visitor.press("help")
        for key in ("ArrowUp", "Enter"):
            await keys.press(key)
        await expect(visitor.last).to_contain_text("/forget")

        async with page.expect_file_chooser() as chooser:
            await page.locator("#attach").press("Enter")
        await (await chooser.value).set_files(
            {"name": "hut.txt", "mimeType": "text/plain", "buffer": b"x..\n..."}
        )
        await expect(visitor.box).to_have_value("/fire start ")
        await keys.press("Enter")
        await expect(visitor.card).to_contain_text("map:hut.txt")

        await visitor.sit("2")
        await expect(page.locator(".private")).to_have_count(0)
        await visitor.press("join")
        await expect(page.locator("#form [name=name]")).to_be_focused()
        await keys.insert_text("Anna")
        await page.reload()
        await expect(page.locator("#form [name=name]")).to_have_value("Anna")
        await keys.press("Enter")
        await expect(visitor.card).to_contain_text("Anna")
        assert [*(await game.fire()).players.values()] == [game.table.player(2).id]

        await visitor.send("/fire export")
        await expect(visitor.last).to_have_class(re.compile("private"))
        await visitor.sit("gm")
        await visitor.send("/fire export")
        async with page.expect_download() as download:
            await visitor.last.locator(".file").press("Enter")
        assert "Anna" in json.dumps(json.loads((await (await download.value).path()).read_bytes()))

        count = await visitor.messages.count()
        await visitor.box.fill("/character move name:A")
        await expect(visitor.suggestions).to_contain_text(["Anna"])  # the bot's own autocomplete
        await page.reload()
        await expect(visitor.messages).to_have_count(count)
        await expect(visitor.box).to_have_value("/character move name:A")
        await visitor.box.press("ArrowUp")
        await expect(visitor.box).to_have_value("/fire export")
        assert not await visitor.clipped()

        monkeypatch.setattr("bot.app.follow", AsyncMock())  # it would refuse a form that it does not know
        answers = await add_survey(game)
        await visitor.send("/survey")
        await page.locator("#form select").press("ArrowDown")
        await page.locator("#form textarea").fill("one\ntwo")
        await visitor.submit()
        assert answers == [["oak"], "one\ntwo"]
        await visitor.use(visitor.last.locator(".mention"))
        await expect(visitor.box).to_have_value("/fire start ")


async def test_two_seats_that_press_done_together_both_count(game, url, browser):
    await game.gm("/fire start")
    for number, name in enumerate(("Boris", "Anna", "Clara"), start=1):
        await game.player(number)(f"/character join name:{name}")
    async with visit(browser, url, PHONE) as boris, visit(browser, url, PHONE) as anna:
        await boris.sit("1")
        await anna.sit("2")
        await anna.page.evaluate(
            "Object.defineProperty(document, 'hidden', {value: true})"
        )  # so it looks no more
        await boris.press("done")
        buttons = [seat.page.locator("[data-id^='done:']").last for seat in (boris, anna)]
        assert len({await button.get_attribute("data-id") for button in buttons}) == 2
        await anna.press("done")
        await expect(anna.hint).to_be_hidden()
    waiting = [
        character.name for character in (await game.fire()).scene.state.characters if character.waiting
    ]
    assert waiting == ["Clara"]


async def test_only_the_gms_tap_changes_the_servers_language(game, url, browser):
    async with visit(browser, url, PHONE) as visitor:
        page = visitor.page

        async def languages():
            seen = []
            for seat in ("gm", "1", "2"):
                await visitor.sit(seat)
                seen.append(await page.locator("html").get_attribute("lang"))
            return seen

        await visitor.sit("1")
        await visitor.use(page.locator("#languages [lang=ru]"))
        await expect(page.locator("h1")).to_have_text("Учебный стол")
        await visitor.box.fill("/")
        await expect(visitor.suggestions.first).to_contain_text(re.compile("^/[а-я]"))
        await visitor.send("/выстрел")
        await expect(visitor.hint).to_contain_text("группа")
        await visitor.send("/fire status")
        await expect(visitor.last).to_contain_text("пожар")  # a private reply
        await visitor.send("/fire start")
        await expect(visitor.card).to_contain_text("Join")
        assert await languages() == ["en", "ru", "en"]

        await visitor.sit("1")
        await visitor.use(page.locator("#languages [lang=en]"))
        await visitor.sit("gm")
        await visitor.use(page.locator("#languages [lang=ru]"))
        await visitor.send("/fire tick")
        await expect(visitor.card).to_contain_text("Раунд 1")
        assert await languages() == ["ru", "en", "ru"]


async def test_a_refused_command_stays_in_the_box_and_a_refused_form_opens_again(game, url, browser):
    async with visit(browser, url, PHONE) as visitor:
        page = visitor.page
        await visitor.send("/roll dice:2d")
        await expect(visitor.last).to_contain_text("⚠️")
        await expect(visitor.box).to_have_value("/roll dice:2d")

        await page.locator("#file").set_input_files(
            {"name": "hut.txt", "mimeType": "text/plain", "buffer": b"x.."}
        )
        await visitor.send("/fire start at:Z99")
        await expect(visitor.last).to_contain_text("Z99")
        await expect(visitor.box).to_have_value("/fire start at:Z99")
        await visitor.send("/fire start")
        await expect(visitor.card).to_contain_text("map:hut.txt")
        await expect(visitor.box).to_have_value("")

        await visitor.press("join")
        await visitor.submit(name=MARKUP, hp="1o")
        await expect(visitor.last).to_contain_text(MARKUP)
        assert not await visitor.clipped()
        await visitor.press("rejoin")
        await expect(page.locator("#form [name=hp]")).to_have_value("1o")
        await visitor.submit(hp="10")
        await expect(visitor.card).to_contain_text(MARKUP[:15])
