"""The raid, played to its end on a phone by four players who only tap."""

from bot import custom_ids as ids
from bot.practice.chat import Chat
from bot.practice.server import serve
from bot.practice.table import open_table
from rules.fire.model.grid import OUTSIDE
from tests.bot.practice.test_round_by_taps import NAMES, take_turn, tap
from tests.browser import PHONE, visit
from tests.released import controls

MOST_ROUNDS = 40


async def state_at(chat):
    fire = await chat.table.services.store.fires.live_in(chat.table.channel.id)
    return fire.scene.state


async def first_round_in_the_browser(browser, chat, names):
    """Each player joins, accepts the usual weapons and takes the first attack: three taps."""
    async with serve(chat) as url, visit(browser, url, PHONE) as visitor:
        for seat, name in zip("1234", names, strict=True):
            await visitor.sit(seat)
            await visitor.press("join")
            await visitor.submit(name=name, hp="24", ac="14")
        for seat in "1234":
            await visitor.sit(seat)
            await visitor.press("attack")
            await visitor.submit()
            await visitor.use(visitor.last.locator("button[data-id^='offer:']").first)
            assert await visitor.clipped() == []


async def first_round_without_it(chat, names):
    for seat, name in zip("1234", names, strict=True):
        await tap(chat, seat, "join")
        await chat.submit(seat, {"name": name, "hp": "24", "ac": "14"})
    for seat in "1234":
        await tap(chat, seat, "attack")
        await chat.submit(seat, {"attack": "+3 1к8", "bow": "+3 1к6"})
        await tap(chat, seat, "offer")


async def go_outside(chat, seat):
    """Move, and Outside from among its buttons or its menu, if that is offered. Then Done."""
    await tap(chat, seat, "move")
    panel = chat.table.messages.seen_by(chat.seats[seat].id)[-1]
    for part in controls(panel.components):
        if part["custom_id"].endswith(f":{OUTSIDE}"):
            await chat.press(seat, str(panel.id), part["custom_id"], None)
        elif any(option["value"] == OUTSIDE for option in part.get("options", ())):
            await chat.press(seat, str(panel.id), part["custom_id"], [OUTSIDE])
    await tap(chat, seat, "done")


async def play_turns(chat):
    """Each player fights, searches until the GM says that all are out, and then comes out too."""
    for seat in "1234":
        state = await state_at(chat)
        if state.has_fight:
            await tap(chat, seat, "attack")
            await tap(chat, seat, "offer")
        await (take_turn if guests_inside(state) else go_outside)(chat, seat)


def guests_inside(state):
    return [other for other in state.characters if other.bystander and other.alive and other.at != OUTSIDE]


async def test_four_players_and_a_gm_win_the_raid_by_taps(browser):
    async with open_table("en", 1) as table:
        chat = Chat(table)
        await chat.command("gm", "/fire start scene:raid", None)
        await first_round_in_the_browser(browser, chat, NAMES["en"])
        for _ in range(MOST_ROUNDS):
            assert await tap(chat, "gm", "next")
            await play_turns(chat)
            if not guests_inside(await state_at(chat)) and await tap(chat, "gm", ids.EndButton.route()):
                break
        assert await tap(chat, "gm", ids.EndNow.route())
        recap = table.messages.seen_by(None)[-1].embeds[0].description
    assert "The rescue is won" in recap
    assert "fighting" not in recap


async def test_at_auto_pace_the_raid_needs_no_gm():
    async with open_table("ru", 1) as table:
        chat = Chat(table)
        await chat.command("gm", "/fire start scene:raid", None)
        await chat.command("gm", "/fire set pace:auto", None)
        await first_round_without_it(chat, NAMES["ru"])
        for _ in range(3):
            await play_turns(chat)
        state = await state_at(chat)
    assert state.round >= 4
    assert not state.has_fight
    assert len(guests_inside(state)) < 10
