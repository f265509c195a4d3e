"""Twenty rounds at the inn, with four players who only ever tap the first button, on a phone."""

from itertools import cycle

import pytest

from bot.practice.chat import Chat
from bot.practice.server import serve
from bot.practice.table import open_table
from tests.browser import PHONE, visit
from tests.released import controls

NAMES = {"en": ["Boris", "Mira", "Miller Odo", "Dmitri"], "ru": ["Борис", "Мира", "Мирослав", "Дмитрий"]}
TALLEST = 720
# Tall enough that the page has no reason to shrink a picture.
LONG_PHONE = PHONE | {"viewport": {"width": 390, "height": 1400}}


async def tap(chat, seat, route):
    """Press the first button of a route: of the seat's panel for "offer", or else of the card. False if it has none."""
    for message in reversed(chat.table.messages.seen_by(chat.seats[seat].id)):
        ids = [part["custom_id"] for part in controls(message.components)]
        if custom_id := next((each for each in ids if each.startswith(f"{route}:")), None):
            await chat.press(seat, str(message.id), custom_id, None)
            return True
        if route == "offer":
            break
    return False


async def take_turn(chat, seat):
    """Move, then the first button for as long as the round waits, twice at most, then Done. Gives the taps."""

    async def is_awaited():
        fire = await chat.table.services.store.fires.live_in(chat.table.channel.id)
        own = [each for each in fire.scene.state.characters if fire.players[each.id] == chat.seats[seat].id]
        return own[0].waiting

    if not await is_awaited():
        return 0
    taps = await tap(chat, seat, "move")
    while taps < 3 and await is_awaited() and await tap(chat, seat, "offer"):
        taps += 1
    if await is_awaited():
        taps += await tap(chat, seat, "done")
    return taps


async def play_the_inn(browser, language, seed, *, strict=True, look=None):
    """Gives the height of each round's card at its tallest, and the taps of each turn.

    That is just before the last player acts, while it has its Done button, or just after.
    """
    heights, taps = [], []
    async with open_table(language, seed) as table:
        chat = Chat(table)
        await chat.command("gm", "/fire start scene:inn people:true", None)
        await chat.command("gm", f"/fire set strict:{strict}", None)
        for seat, name in zip("1234", NAMES[language], strict=True):
            await chat.command(seat, f"/character join name:{name} hp:24 fortitude:4 at:outside", None)
        async with serve(chat) as url, visit(browser, url, LONG_PHONE) as visitor:
            # So that it does not look by itself, in the middle of a step.
            await visitor.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")
            card = visitor.messages.filter(has=visitor.page.locator("[data-id^='dice:']")).last
            onlookers = cycle(["spectator", "gm"])

            async def height():
                await visitor.sit(
                    next(onlookers)
                )  # only a change of seat shows when the page has looked again
                await card.locator(".picture img").evaluate("(picture) => picture.decode()")
                return (await card.bounding_box())["height"]

            for round in range(1, 21):
                await chat.command("gm", "/fire tick", None)
                taps += [await take_turn(chat, seat) for seat in "123"]
                before = await height()
                taps.append(await take_turn(chat, "4"))
                heights.append(max(before, await height()))
                if look:
                    await look(card, round)
                if (await table.services.store.fires.live_in(table.channel.id)).scene.state.over:
                    break
    return heights, [count for count in taps if count]


@pytest.mark.parametrize("language", NAMES)
async def test_nine_cards_in_ten_fit_a_phone_and_most_turns_take_three_taps(browser, language):
    heights, taps = await play_the_inn(browser, language, seed=1)
    assert sum(height <= TALLEST for height in heights) >= 18, heights
    assert sum(count <= 3 for count in taps) >= 0.8 * len(taps), taps
