import aiohttp
import pytest

from bot.practice.markdown import html_of
from bot.wording.text import plain


@pytest.fixture
async def client(url):
    async with aiohttp.ClientSession(url) as session:
        yield session


async def ask(client, do, seat="gm", **request):
    response = await client.post("/table", json={"do": do, "seat": seat, **request})
    return await response.json()


async def test_bare_text_and_colons_are_read_as_discord_does(client):
    for text, shown in {
        "/roll 2d6": "2d6",
        "/бросок 3к6 тайно:да": "3d6",
        "/group save name:x members:3 Bandits: AC 7 hp:4": "3 Bandits AC 7",
    }.items():
        assert shown in str((await ask(client, "command", text=text))["messages"][-1])


async def test_it_answers_only_its_own_page_and_keeps_private_files_private(client):
    assert "default-src 'none'" in (await client.get("/")).headers["Content-Security-Policy"]
    roll = {"do": "command", "seat": "gm", "text": "/roll dice:d6"}
    for headers in ({"Origin": "http://example.test"}, {"Origin": "null"}, {"Host": "example.test"}):
        assert (await client.post("/table", json=roll, headers=headers)).status == 403
    for broken in ({"do": "dance"}, roll | {"seat": "9"}):
        assert (await client.post("/table", json=broken)).status == 400

    (secret,) = (await ask(client, "command", text="/groupshot group:5 secret:true"))["messages"]
    picture = secret["embeds"][0]["picture"]["url"]
    assert [(await client.get(picture, params={"seat": seat})).status for seat in ("gm", "1")] == [200, 404]
    assert (
        await ask(client, "press", "1", message=secret["id"], custom_id=secret["rows"][0][0]["custom_id"])
    )["hint"]


async def test_mistakes_get_hints_and_half_typed_commands_get_suggestions(client):
    for text, word in {
        "hello": "Begin with /",
        "/": "groupshot",
        "/fire": "start",
        "/groupshot 5 group:5": "colon",
        "/groupshot group:5 range:60": "no option range",
        "/groupshot group:5 distanse: 60": "no option distanse",
        "/groupshot": "needs group",
        "/groupshot group:": "no value",
        "/fire start scene:moon": "Tavern",
        f"/fire start map:{__file__}": "Attach",  # the page reads nothing from the disk
    }.items():
        view = await ask(client, "command", text=text)
        assert word in view["hint"] and not view["messages"], text
    for text, first in {
        "tick": "/fire tick ",
        "/fire start sc": "/fire start scene:",
        "/fire start scene:tav": "/fire start scene:Tavern ",
        "/выстрел группа:5 орков даль": "/выстрел группа:5 орков дальность:",
    }.items():
        assert (await ask(client, "suggest", text=text))[0]["text"] == first
    await ask(client, "speak", language="ru")
    assert "группа" in (await ask(client, "command", text="/выстрел"))["hint"]


def test_markdown_is_discords_and_users_text_stays_text():
    names = {"7": "<b>", "/fire start": "/пожар начать"}
    assert html_of("~~a~~\n<@7> <i>", names) == (
        '<p><s>a</s><br />\n<span class="mention">@&lt;b&gt;</span> &lt;i&gt;</p>\n'
    )
    assert 'data-command="/пожар начать"' in html_of("</fire start:12>", names)
    assert html_of(plain("*a* [b](c) &lt;"), names) == "<p>*a* [b](c) &amp;lt;</p>\n"
    for numbered in ("1. Boris", "12. Boris", "1) Boris"):
        assert html_of(plain(numbered), names) == f"<p>{numbered}</p>\n"


async def test_the_guide_leads_from_an_ended_fire_to_the_inn_and_its_people(client):
    async def step_after(text, seat="gm"):
        return (await ask(client, "command", seat, text=text))["guide"]

    await step_after("/fire start")
    inn = "/fire start scene:inn people:true"
    offers = (await step_after("/fire end"))["offers"]
    assert [offer["text"] for offer in offers[:2]] == ["/fire start scene:raid", inn]
    assert "join" in (await step_after(inn)).values()
    assert "search" in (await step_after("/character join name:Boris at:landing", "1")).values()
    assert "rescue" in (await step_after("/character edit name:Boris at:nursery")).values()
    assert "race" in (await step_after("/character done", "1")).values()


async def test_the_guide_leads_through_the_raid(client):
    await ask(client, "command", text="/fire start scene:raid")
    guide = (await ask(client, "command", "1", text="/character join name:Boris"))["guide"]
    assert "fight" in guide.values()
    assert guide["offers"][0]["label"] == "⚔️ Attack"


async def test_a_slow_refusal_is_told_from_a_private_answer(client, monkeypatch):
    monkeypatch.setattr("bot.interactions.guard._DEFER_AFTER_SECONDS", 0)
    assert not (await ask(client, "command", text="/fire tick"))["taken"]
    assert (await ask(client, "command", text="/stray group:9 guards ac9 ally secret:true"))["taken"]


async def test_the_bot_judges_a_pick_from_a_menu_that_has_changed_since(client):
    await ask(client, "command", text="/fire start")
    card = (await ask(client, "command", "1", text="/character join name:Boris"))["messages"][0]
    move = next(part for row in card["rows"] for part in row if part["custom_id"].startswith("move:"))
    menu = (await ask(client, "press", "1", message=card["id"], custom_id=move["custom_id"]))["messages"][-1]
    part = next(part for row in menu["rows"] for part in row if "options" in part)
    pick = {"message": menu["id"], "custom_id": part["custom_id"], "values": [part["options"][0]["value"]]}
    assert part["custom_id"] not in str((await ask(client, "press", "1", **pick))["messages"][-1])
    again = await ask(client, "press", "1", **pick)
    assert not again["hint"] and "⚠️" in again["messages"][-1]["content"]["html"]
