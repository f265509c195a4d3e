import asyncio
from contextlib import AsyncExitStack

from bot.interactions import admission


async def test_a_command_that_is_stuck_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr(admission, "_TURN_SECONDS", 0.01)
    door = admission.Admission(lambda: 0, flood_control=False)
    async with asyncio.timeout(60), AsyncExitStack() as turns:
        for home in range(6):
            await turns.enter_async_context(door.turn(home, [asyncio.Event()]))
        assert door.crowded
        await asyncio.sleep(0.1)
        assert not door.crowded


async def test_a_servers_burst_does_not_stand_ahead_of_another_server():
    door, order = admission.Admission(lambda: 0, flood_control=False), []

    async def command(home):
        async with door.turn(home, [asyncio.Event()]):
            order.append(home)
            await asyncio.sleep(0)

    await asyncio.gather(*map(command, [1] * 25 + [2]))
    assert order.index(2) == 2


async def test_of_the_keystrokes_that_wait_only_a_users_last_gets_suggestions():
    door, served = admission.Admission(lambda: 0, flood_control=False), []

    async def keystroke(user, typed):
        async with door.turn_to_suggest(1, user):
            await asyncio.sleep(0)
            served.append(typed)

    typing = [keystroke(1, "k"), keystroke(1, "ki"), keystroke(2, "b"), keystroke(1, "kit")]
    await asyncio.gather(*typing, return_exceptions=True)
    assert served == ["k", "b", "kit"]
