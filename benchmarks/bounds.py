"""The worst that one member can ask for: how soon it ends, what it costs other servers, and its memory."""

import asyncio
import json
import time
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import suppress
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random

import psutil
from PIL import Image

from benchmarks.latency import SHOT
from benchmarks.rig import Rig, Row, rig
from bot.maps.reading import LARGEST_FILE
from rules.fire.model.scene import MOST_OBJECTS
from tests.process.standin import Interaction

_EVERYWHERE, _ALL_ROUNDS = "A1:CV100", {"rounds": 600, "nonstop": True}
_OTHER_SERVER, _OTHER_CHANNEL = 7 << 22, 99
_users = count(10**6)


async def queued_ticks() -> AsyncIterator[Row]:
    async with rig() as bot:
        for channel, build in enumerate((_lamps, _crowd, _lamps, _crowd), 1):
            await build(bot, channel)
        await _elsewhere(bot, "fire start")
        for number in range(5):
            await _elsewhere(bot, "character join", name=f"Hero {number}", hp=999)
        for label, command, options in (
            ("shot", "groupshot", SHOT),
            ("+1 minute", "fire tick", {"rounds": 10, "nonstop": True}),
            ("forecast", "fire forecast", {}),
        ):
            ticks = [await bot.send("fire tick", channel, **_ALL_ROUNDS) for channel in range(1, 5)]
            ticking = asyncio.gather(*map(_ending, ticks))
            times = [await _elsewhere(bot, command, **options)]
            while not ticking.done() and len(times) < (1000 if label == "shot" else 5):
                await asyncio.sleep(0.1)
                times.append(await _elsewhere(bot, command, **options))
            await ticking
            yield (
                f"another server's {label}, beside four of the worst ticks",
                "< 3 s",
                f"at worst {max(times):.2f} s",
            )
        for channel in range(1, 5):
            await bot.send("fire tick", channel, **_ALL_ROUNDS)
        await asyncio.sleep(0.5)
        asked = time.perf_counter()
        bot.process.system.terminate()
        code = await bot.process.ended()
        yield (
            "SIGTERM with four of them queued",
            "< 25 s",
            f"{time.perf_counter() - asked:.1f} s, exit code {code}",
        )


async def worst_jobs() -> AsyncIterator[Row]:
    for name, build in (
        ("100×100 alight, 50 characters", _crowd),
        ("100×100 full of burning lamps", _lamps),
        ("8 storeys of 50×50 alight", _tower),
    ):
        async with rig() as bot:
            await bot.time("settings", language="ru")
            await build(bot, 1)
            for label, command, options in (
                ("forecast of 600 rounds", "fire forecast", {"rounds": 600}),
                ("tick of 600 rounds", "fire tick", _ALL_ROUNDS),
                ("a second such tick", "fire tick", _ALL_ROUNDS),
                ("log", "log", {}),
                ("log as JSON", "log", {"format": "json"}),
                ("recap", "fire end", {}),
            ):
                yield await _measured(bot, f"{name}: {label}", [await bot.send(command, **options)])


async def worst_uploads() -> AsyncIterator[Row]:
    noise = Random(0).randbytes(5000 * 1800 * 4)
    heavy = Image.new("RGBA", (5000, 5000))
    heavy.paste(Image.frombytes("RGBA", (5000, 1800), noise))
    largest = _uvtt(heavy)
    assert 0.9 * LARGEST_FILE < len(largest) <= LARGEST_FILE
    for label, file, copies in (
        ("the largest file, with 25 megapixels of art", largest, 1),
        ("15 megapixels of WebP", _uvtt(Image.new("RGB", (5000, 3000)), "WEBP"), 1),
        ("art of 1×20,000,000", _uvtt(Image.new("1", (1, 20_000_000))), 1),
        ("30 uploads of 10 MB at once", _uvtt(Image.frombytes("RGBA", (1370, 1370), noise)), 30),
        ("30 of the largest at once", largest, 30),
    ):
        async with rig() as bot:
            sent = [
                await _send_from(bot, (n + 1) << 22, n + 1, "fire start", map=file) for n in range(copies)
            ]
            yield await _measured(bot, f"{label}", sent)


async def _crowd(bot: Rig, channel: int) -> None:
    await bot.time("fire start", channel, size="100x100", material="timber")
    joins = [
        await bot.send("character join", channel, name=f"Герой {n}", hp=9999, at=f"AW{n + 25}")
        for n in range(50)
    ]
    if any(refused for _, refused in await asyncio.gather(*map(_ending, joins))):
        raise RuntimeError("a character was refused")
    await bot.time("fire edit", channel, at=_EVERYWHERE, to="fire")


async def _lamps(bot: Rig, channel: int) -> None:
    await bot.time("fire start", channel, size="100x100", material="timber")
    for _ in range(MOST_OBJECTS // (2 * 100**2)):  # a lamp's spilt oil is an object too
        await bot.time("fire edit", channel, at=_EVERYWHERE, to="burning_lamp", hp=9999)


async def _tower(bot: Rig, channel: int) -> None:
    storeys = ["\n".join([("^" if n < 7 else ".") + "." * 49] + ["." * 50] * 49) for n in range(8)]
    plan = storeys[0] + "".join(f"\nfloor {n}\n{grid}" for n, grid in enumerate(storeys[1:], 1))
    await bot.time("fire start", channel, map=plan.encode(), collapse="beams")
    for n in range(8):
        await bot.time("fire edit", channel, at=f"A1:AX50 floor {n}", to="fire")


def _uvtt(art: Image.Image, kind: str = "PNG") -> bytes:
    file = BytesIO()
    art.save(file, kind, compress_level=1)
    image = b64encode(file.getvalue()).decode()
    return json.dumps({"resolution": {"map_size": {"x": 100, "y": 100}}, "image": image}).encode()


async def _send_from(bot: Rig, server: int, channel: int, command: str, **options: object) -> Interaction:
    interaction = bot.discord.command(command, channel=channel, user=next(_users), **options)
    interaction.payload["guild_id"] = interaction.payload["channel"]["guild_id"] = str(server)
    return await bot.discord.deliver(interaction)


async def _elsewhere(bot: Rig, command: str, **options: object) -> float:
    seconds, refused = await _ending(await _send_from(bot, _OTHER_SERVER, _OTHER_CHANNEL, command, **options))
    if refused:
        raise RuntimeError(f"/{command} was refused")
    return seconds


async def _ending(interaction: Interaction) -> tuple[float, bool]:
    """Seconds to its answer, and whether that is a refusal."""
    content = (await interaction.reply()).content
    if content.startswith("😞"):
        raise RuntimeError(content)
    return interaction.answered_at - interaction.sent_at, content.startswith("⚠️")


async def _measured(bot: Rig, label: str, sent: list[Interaction]) -> Row:
    """Each process's peak is the kernel's own figure, read often enough to catch a worker that is then killed."""
    main, peaks = psutil.Process(bot.process.system.pid), {}
    endings = asyncio.gather(*map(_ending, sent))
    done = False
    while not done:
        done = endings.done()
        for process in (main, *main.children()):
            with suppress(OSError, IndexError):
                peaks[process.pid] = _peak_megabytes(process.pid)
        await asyncio.sleep(0.02)
    times, refusals = zip(*endings.result(), strict=True)
    refused = f", {sum(refusals)} of {len(sent)} refused" if any(refusals) else ""
    memory = f"the bot {peaks.pop(main.pid)} MB, its largest worker {max(peaks.values(), default=0)} MB"
    return label, "< 15 s, < 400 MB", f"{max(times):.1f} s{refused}; peaks so far: {memory}"


def _peak_megabytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 // 10**6
