import asyncio
from contextlib import AsyncExitStack

from bot.interactions import admission


async def test_a_command_that_is_stuck_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr(admission, "_TURN_SECONDS", 0.01)
    door = admission.Admission(lambda: 0, flood_control=False)
    async with asyncio.timeout(10), AsyncExitStack() as turns:
        while not door.crowded:
            await turns.enter_async_context(door.turn([asyncio.Event()]))
        await asyncio.sleep(0.1)
        assert not door.crowded
