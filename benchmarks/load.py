"""Many channels, many commands, and starting up."""

import asyncio
import time
from collections.abc import AsyncIterator
from random import Random
from statistics import median

import psutil

from benchmarks.latency import SHOT
from benchmarks.rig import Rig, Row, rig
from tests.process.running import Process

_SCENES = ("tavern", "barn", "warehouse", "ship", "library", "keep")
_DISCORD_PYS_WAIT = 2


async def burst() -> AsyncIterator[Row]:
    async with rig() as bot:
        for channel in range(1, 201):
            await bot.time("fire start", channel, at="C3:E5")
        ticks = [await bot.send("fire tick", channel) for channel in range(1, 201)]
        played = sum(["Round 1 " in (await tick.reply()).content for tick in ticks])
    acknowledged = max(tick.acknowledged_at - tick.sent_at for tick in ticks)
    answered = max(tick.answered_at - tick.sent_at for tick in ticks)
    figures = (
        f"{played} played; the last acknowledged in {acknowledged:.2f} s, and answered in {answered:.2f} s"
    )
    yield "200 channels ticking at the same moment", "all acknowledged within 3 s", figures


async def memory() -> AsyncIterator[Row]:
    async with rig() as bot:
        process, sizes = psutil.Process(bot.process.system.pid), []
        for first in range(1, 101, 5):
            await asyncio.gather(*(_evening(bot, channel) for channel in range(first, first + 5)))
            sizes.append(f"{process.memory_info().rss / 10**6:.0f}")
    yield (
        "the main process after each 2,500 of 10,000 mixed commands",
        "≤ 200 MB, and level",
        f"{', '.join(sizes[4::5])} MB",
    )


async def _evening(bot: Rig, channel: int) -> None:
    """A hundred commands."""
    random = Random(channel)
    await bot.time("fire start", channel, scene=random.choice(_SCENES))
    await bot.bring_in(2, channel)
    mix = [
        ("groupshot", SHOT | {"bonus": channel % 9}),
        ("groupshot", SHOT | {"shots": 20}),
        ("odds", SHOT | {"distance": str(channel)}),
        ("roll", {"dice": "8d6"}),
        ("fire status", {}),
        ("character edit", {"name": "Персонаж 0", "damage": 1}),
        *[("fire tick", {})] * 3,
    ]
    for command, options in random.choices(mix, k=95):
        await (await bot.send(command, channel, **options)).reply()
    await bot.time("log", channel)
    await bot.time("fire end", channel)


async def start_up() -> AsyncIterator[Row]:
    async with rig() as bot:
        await bot.process.says("Ready")
        times = []
        for _ in range(5):
            began = time.perf_counter()
            process = await Process.start(bot.folder, "run", **bot.discord.settings)
            await process.says("Ready")
            times.append(time.perf_counter() - began - _DISCORD_PYS_WAIT)
            await process.kill()
    yield "start to ready, beyond discord.py's own 2 s wait", "≤ 2 s", f"{median(times):.2f} s"
