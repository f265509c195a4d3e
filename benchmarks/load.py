"""Many channels, many commands, and starting up."""

import asyncio
import sqlite3
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import closing
from random import Random
from statistics import median

from benchmarks.footprint import megabytes_of
from benchmarks.latency import SHOT
from benchmarks.rig import Rig, Row, rig
from tests.process.running import Process

_SCENES = ("tavern", "barn", "warehouse", "ship", "library", "keep")
_DISCORD_PYS_WAIT = 2
# As many as the bot serves at once, so that it is never idle.
_TABLES = 6
_MAY_BE_REFUSED = ("fire tick", "character edit")
_TICKS = "SELECT channel_id FROM log_entries WHERE kind = 'tick'"


async def burst(channels: int = 2000) -> AsyncIterator[Row]:
    async with rig() as bot:
        numbers = range(1, channels + 1)
        await _in_parallel(lambda channel: _play(bot, "fire start", channel, at="C3:E5"), numbers)
        began = time.perf_counter()
        ticks = [await bot.send("fire tick", channel) for channel in numbers]
        async with asyncio.timeout(600):
            for tick in ticks:
                await tick.answered.wait()
        with closing(sqlite3.connect(bot.folder / "test.db")) as database:
            logged = Counter(row[0] for row in database.execute(_TICKS))
        once = sum(
            logged[tick.channel] == len(tick.messages) == 1 and "Round 1 " in tick.messages[0].content
            for tick in ticks
        )
    waits = [tick.acknowledged_at - began for tick in ticks]
    yield (
        f"{channels:,} channels ticking at the same moment",
        "all acknowledged within 3 s, and played once",
        f"{sum(wait <= 3 for wait in waits):,} acknowledged in time, the last in {max(waits):.2f} s; "
        f"{once:,} played once, the last answered in {max(tick.answered_at for tick in ticks) - began:.0f} s",
    )


async def memory(commands: int = 50_000) -> AsyncIterator[Row]:
    async with rig() as bot:
        sizes, began = [], time.perf_counter()

        async def evening(channel: int) -> None:
            await _evening(bot, channel)
            sizes.append(sum(megabytes_of(bot)))

        await _in_parallel(evening, range(1, commands // 100 + 1))
        pace = commands / (time.perf_counter() - began)
    tenths = ", ".join(f"{sizes[(len(sizes) - 1) * tenth // 10]:.0f}" for tenth in range(1, 11))
    yield (
        f"all processes after each tenth of {commands:,} mixed commands",
        "< 256 MB, and level over the second half",
        f"{tenths} MB; at most {max(sizes):.0f} MB; {pace:.0f} commands a second",
    )


async def _in_parallel(work: Callable[[int], Awaitable[None]], channels: Iterable[int]) -> None:
    waiting = iter(channels)

    async def table() -> None:
        for channel in waiting:
            await work(channel)

    await asyncio.gather(*(table() for _ in range(_TABLES)))


async def _play(bot: Rig, command: str, channel: int, **options: object) -> None:
    """It does not wait for the card's edit."""
    content = (await (await bot.send(command, channel, **options)).reply()).content
    if "too many long jobs" in content:  # all the tables are in one server, and share its place in the queue
        await asyncio.sleep(0.2)
        await _play(bot, command, channel, **options)
        return
    # A fire may go out, or a character die, before the evening ends.
    if content.startswith("😞") or (content.startswith("⚠️") and command not in _MAY_BE_REFUSED):
        raise RuntimeError(f"/{command}: {content}")


async def _evening(bot: Rig, channel: int) -> None:
    """A hundred commands."""
    random = Random(channel)
    await bot.time("fire start", channel, scene=random.choice(_SCENES))
    await bot.bring_in(2, channel)
    mix = [
        ("groupshot", SHOT | {"bonus": channel % 9}),
        ("groupshot", SHOT | {"shots": 20}),
        ("odds", SHOT | {"distance": str(channel % 300)}),
        ("roll", {"dice": "8d6"}),
        ("fire status", {}),
        ("character edit", {"name": "Персонаж 0", "damage": 1}),
        *[("fire tick", {})] * 3,
    ]
    for command, options in random.choices(mix, k=95):
        await _play(bot, command, channel, **options)
    await _play(bot, "log", channel)
    await _play(bot, "fire end", channel)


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
