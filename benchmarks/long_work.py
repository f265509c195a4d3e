"""What goes to the worker, and what it costs another channel meanwhile."""

import asyncio
import json
from base64 import b64encode
from collections.abc import AsyncIterator, Coroutine
from io import BytesIO
from random import Random
from statistics import median

import psutil
from PIL import Image

from benchmarks.latency import SHOT
from benchmarks.rig import Rig, Row, ms, ratio, rig

_TRIES = range(1, 6)


async def colossal() -> AsyncIterator[Row]:
    async with rig() as bot:
        await bot.time("settings", language="ru")
        times, usual, meanwhile = [], [], []
        for channel in _TRIES:
            await bot.time("fire start", channel, size="20x20", material="timber", at="A1:H8")
            await bot.bring_in(50, channel, at="near")
            tick = bot.time("fire tick", channel, rounds=600, nonstop=True)
            times.append(await _beside_shots(bot, tick, usual, meanwhile))
    yield "600 rounds, Colossal, 50 characters who all survive in the smoke", "< 3 s", _seconds(times)
    yield "another channel's `/groupshot` meanwhile", "not delayed", _delay(meanwhile, usual)


async def spectators() -> AsyncIterator[Row]:
    async with rig() as bot:
        forecasts, recaps, usual, meanwhile = [], [], [], []
        for channel in _TRIES:
            await bot.time("fire start", channel)
            forecasts.append(
                await _beside_shots(bot, bot.time("fire forecast", channel, rounds=30), usual, meanwhile)
            )
            await bot.time("fire tick", channel, rounds=100, nonstop=True)
            recaps.append(await _beside_shots(bot, bot.time("fire end", channel), usual, meanwhile))
    yield "`/fire forecast`, 1,000 runs of 30 rounds of the tavern", "< 2 s", _seconds(forecasts)
    yield "the recap of 100 rounds", "< 3 s", _seconds(recaps)
    yield "another channel's `/groupshot` meanwhile", "≤ 2 ×", _delay(meanwhile, usual)


async def uploads() -> AsyncIterator[Row]:
    noise, art = Random(0).randbytes(2240 * 2240 * 3), BytesIO()
    Image.frombytes("RGB", (2240, 2240), noise).save(art, "PNG", compress_level=1)
    walls = [[{"x": x, "y": 0}, {"x": x, "y": 32}] for x in range(0, 33, 4)]
    uvtt = {
        "resolution": {"map_size": {"x": 32, "y": 32}},
        "line_of_sight": walls,
        "image": b64encode(art.getvalue()).decode(),
    }
    good = json.dumps(uvtt).encode()
    async with rig() as bot:
        times = [await bot.time("fire start", channel, map=good) for channel in _TRIES]
    yield f"importing a {len(good) / 10**6:.0f} MB Universal VTT file", "< 3 s", _seconds(times)

    size = 49 * 2**20
    bad = [good[:-9], b'{"rects":' + b"[" * size, b'{"rects":[' + b"0," * (size // 2) + b"0]}", b"s" * size]
    async with rig() as bot:
        times = []
        for file in bad:
            upload = await bot.send("fire start", map=file)
            if not (await upload.reply()).private:
                raise RuntimeError("a bad file was taken")
            times.append(upload.answered_at - upload.sent_at)
        main = psutil.Process(bot.process.system.pid)
        after = max(process.memory_info().rss for process in (main, *main.children()))
    yield (
        "refusing bad files of 20–49 MB, the slowest",
        "< 2 s",
        f"{max(times):.2f} s; the larger process then held {after / 10**6:.0f} MB",
    )


async def _beside_shots(
    bot: Rig, work: Coroutine[None, None, float], usual: list[float], meanwhile: list[float]
) -> float:
    """Times the work, with a shot in another channel every 50 ms before it and during it."""

    async def shot() -> float:
        await asyncio.sleep(0.05)
        return await bot.time("groupshot", 99, **SHOT)

    usual += [await shot() for _ in range(10)]
    task = asyncio.create_task(work)
    while not task.done():
        meanwhile.append(await shot())
    return task.result()


def _seconds(times: list[float]) -> str:
    return f"{median(times[1:]):.2f} s; {times[0]:.2f} s when the worker has to start"


def _delay(meanwhile: list[float], usual: list[float]) -> str:
    return f"{ratio(meanwhile, usual)}; at worst {ms(max(meanwhile))}"
