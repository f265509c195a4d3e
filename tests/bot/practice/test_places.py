"""The DM and the second server, on the page and in steps; and the files that a command is sent with."""

import re
from io import BytesIO

import aiohttp
import discord
import pytest
from PIL import Image
from playwright.async_api import expect

from bot.practice.chat import Chat
from bot.practice.uploads import shared_out
from bot.problem import Problem
from bot.wording import words
from tests.bot.practice.test_server import ask
from tests.browser import DESKTOP, PHONE, visit

HUT = b"======\n=x...+\n======"


def picture(kind):
    file = BytesIO()
    Image.new("RGB", (60, 30), "green").save(file, kind)
    return file.getvalue()


async def test_a_player_runs_a_fire_in_their_dm_by_touch_and_nobody_else_sees_it(game, url, browser):
    async with visit(browser, url, PHONE) as visitor:
        page = visitor.page
        await visitor.sit("1")
        await visitor.go("dm")
        await visitor.attach({"Old hut [6x3].txt": HUT})
        await visitor.send("/fire start")
        await expect(visitor.card).to_contain_text("map:Old hut [6x3].txt")
        await visitor.card.locator(".picture img").evaluate("(picture) => picture.decode()")
        await visitor.press("join")
        await visitor.submit(name="Anna")
        await visitor.box.fill("/character move name:A")
        await expect(visitor.suggestions).to_contain_text(["Anna"])
        await visitor.box.fill("")
        await visitor.press("next")  # which is the GM's alone
        await expect(visitor.card).to_contain_text("Round 1")
        await page.reload()
        await expect(visitor.card).to_contain_text("Round 1")
        fire = await game.fire(game.table.player(1).user.dm_channel)
        assert fire.scene.state.round == 1

        for seat, place in (("gm", "dm"), ("2", "dm"), ("1", "server1"), ("1", "server2")):
            await visitor.sit(seat)
            await visitor.go(place)
            await expect(visitor.messages).to_have_count(0)
        await visitor.use(page.locator("#languages [lang=ru]"))
        await expect(page.locator("#places button")).to_have_text(["Сервер 1", "Сервер 2", "Личка"])
        assert (await page.locator("header").bounding_box())["height"] < 60  # one row
        assert not await visitor.clipped()


async def test_a_keyboard_reaches_the_second_server_which_the_seats_share(game, url, browser):
    async with visit(browser, url, DESKTOP) as visitor:
        await visitor.go("server2")
        await expect(visitor.page.locator("#places [value=server2]")).to_be_focused()
        await visitor.send("/fire start")
        await visitor.sit("2")
        await visitor.follow("bystander")
        await visitor.follow("join")
        await visitor.submit(name="Anna")
        await expect(visitor.card).to_contain_text("Anna")
        await visitor.press("next")
        await expect(visitor.last).to_contain_text("⚠️")
        await visitor.go("server1")
        await expect(visitor.messages).to_have_count(0)
    assert await game.fire(game.table.second_server.channel) and not await game.fire()


async def test_two_files_reach_one_command_whole_and_under_their_names(game, url, browser):
    received = []
    tree = game.table.env.bot.tree

    @tree.command(auto_locale_strings=False)
    async def pair(
        interaction: discord.Interaction, plan: discord.Attachment | None, art: discord.Attachment | None
    ):
        received.append([(file.filename, file.content_type, await file.read()) for file in (plan, art)])
        await interaction.response.send_message("Thanks")

    await tree.sync()
    async with visit(browser, url, PHONE) as visitor:
        attached = visitor.page.locator("#attachments p")
        await visitor.go("dm")
        for kind in ("png", "jpeg", "webp"):
            name = f"Мельница [25x30].{kind}"
            await visitor.attach({name: picture(kind)})
            await visitor.attach({"hut.txt": b"an older hut"})
            await visitor.attach({"hut.txt": HUT})
            await visitor.attach({"third.txt": HUT})
            await expect(visitor.hint).to_contain_text("two files")
            assert not await visitor.clipped()
            await visitor.send("/pair")
            await expect(attached).to_have_count(0)
            assert received.pop() == [("hut.txt", "text/plain", HUT), (name, f"image/{kind}", picture(kind))]
        await visitor.attach({"one.txt": HUT, "two.txt": HUT})
        await visitor.use(attached.first.locator("button"))
        await expect(attached).to_have_text([re.compile("two.txt")])


@pytest.mark.parametrize(
    ("attached", "typed", "expected"),
    [
        ("a.png", {}, {"map": "a.png"}),
        ("a.png b.txt", {}, {"map": "b.txt", "art": "a.png"}),
        ("a.png b.png", {"art": "a.png"}, {"map": "b.png", "art": "a.png"}),
        ("a.txt", {"map": "example.txt"}, {"map": "a.txt"}),
        ("a.png", {"map": "b.txt", "art": "a.png"}, "Attach “b.txt”"),
        ("a.png b.png", {"map": "c.png"}, "Attach “c.png”"),
        ("a.txt b.txt c.txt", {}, "no place for “c.txt”"),
    ],
)
def test_each_file_goes_to_the_option_meant(attached, typed, expected):
    uploads = [(name, b"") for name in attached.split()]
    if isinstance(expected, str):
        with pytest.raises(Problem, match=expected):
            shared_out(uploads, ["map", "art"], typed, words("en"))
    else:
        given = shared_out(uploads, ["map", "art"], typed, words("en"))
        assert {option: name for option, (name, _) in given.items()} == expected


async def test_a_dms_pictures_and_buttons_are_its_own_seats(url):
    async with aiohttp.ClientSession(url) as client:
        (card,) = (await ask(client, "command", "1", place="dm", text="/fire start"))["messages"]
        address = card["embeds"][0]["picture"]["url"]
        for seat, place, status in (
            ("1", "dm", 200),
            ("gm", "dm", 404),
            ("1", "server1", 404),
            ("1", "moon", 404),
        ):
            assert (await client.get(address, params={"seat": seat, "place": place})).status == status
        press = {"message": card["id"], "custom_id": card["rows"][0][0]["custom_id"]}
        assert (await ask(client, "press", "gm", place="dm", **press))["hint"]


async def test_the_gms_language_is_that_of_both_servers_and_a_dms_is_its_users(game):
    await Chat(game.table).speak("1", "en")
    await Chat(game.table).speak("gm", "ru")
    for place, label in (("server2", "Играть"), ("dm", "Join")):
        chat = Chat(game.table, place)
        await chat.command("1", "/fire start")
        assert label in str((await chat.view("1"))["messages"])


async def test_steps_are_taken_in_the_place_that_they_name(game):
    for address in ("@dm", "@2 @dm", "@server2"):
        await game.gm(f"{address} /fire start")
    await game.gm("@dm click Next round")
    await game.gm("@server2 @1 click Join")
    with pytest.raises(Problem, match="No form is open"):
        await game.gm("@1 form name:Boris")
    await game.gm("@1 @server2 form name:Boris")
    for step in ("click Join", "@1 @dm click Join"):
        with pytest.raises(Problem, match="No card"):
            await game.gm(step)

    table = game.table
    channels = table.gm.user.dm_channel, table.player(2).user.dm_channel, table.second_server.channel
    states = [(await game.fire(channel)).scene.state for channel in channels]
    assert [(state.round, len(state.characters)) for state in states] == [(1, 0), (0, 0), (0, 1)]


async def test_a_place_has_its_own_roles_and_channels(game):
    await game.gm("@server2 /fire start")
    assert not (await game.gm("@server2 /log channel:table")).refused
    assert (await game.boris("@server2 /settings language:ru")).refused
    assert not (await game.gm("@server2 /settings gm_role:GM")).refused
    with pytest.raises(Problem, match="in a DM"):
        await game.gm("@dm /log channel:table")


@pytest.mark.parametrize("step", ["@dms /help", "@1 @2 /help", "@dm @server2 /help", "@0 /help"])
async def test_a_wrong_address_is_refused_with_the_right_ones(game, step):
    with pytest.raises(Problem, match="@dm or @server2"):
        await game.gm(step)
