"""The worst that one member can ask for: how soon it ends, what it costs other servers, and its memory."""

import asyncio
import time
from collections.abc import AsyncIterator
from itertools import count

from PIL import Image

from benchmarks import vast
from benchmarks.footprint import watching
from benchmarks.latency import SHOT
from benchmarks.rig import Rig, Row, rig
from rules.fire.model.scene import MOST_OBJECTS
from tests.process.standin import Interaction

_EVERYWHERE, _ALL_ROUNDS = "A1:CV100", {"rounds": 600, "nonstop": True}
_OTHER_SERVER, _OTHER_CHANNEL = 7 << 22, 99
_users = count(10**6)


async def queued_ticks() -> AsyncIterator[Row]:
    async with rig() as bot:
        for channel, build in enumerate((_lamps, _crowd, _lamps, _crowd), 1):
            await build(bot, channel)
        await elsewhere(bot, "fire start")
        for number in range(5):
            await elsewhere(bot, "character join", name=f"Hero {number}", hp=999)
        for label, command, options in (
            ("shot", "groupshot", SHOT),
            ("+1 minute", "fire tick", {"rounds": 10, "nonstop": True}),
            ("forecast", "fire forecast", {}),
        ):
            ticks = [await bot.send("fire tick", channel, **_ALL_ROUNDS) for channel in range(1, 5)]
            ticking = asyncio.gather(*map(ending, ticks))
            times = [await elsewhere(bot, command, **options)]
            while not ticking.done() and len(times) < (1000 if label == "shot" else 5):
                await asyncio.sleep(0.1)
                times.append(await elsewhere(bot, command, **options))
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
        ("a maze of 100×100, with 49 foes", _horde),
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
    largest = vast.largest_file()
    for label, file, copies in (
        ("the largest file, with 25 megapixels of art", largest, 1),
        ("15 megapixels of WebP", vast.uvtt(Image.new("RGB", (5000, 3000)), "WEBP"), 1),
        ("art of 1×20,000,000", vast.uvtt(Image.new("1", (1, 20_000_000))), 1),
        ("30 uploads of 10 MB at once", vast.uvtt(vast.noise(1370, 1370)), 30),
        ("30 of the largest at once", largest, 30),
    ):
        async with rig() as bot:
            sent = [await send_from(bot, (n + 1) << 22, n + 1, "fire start", map=file) for n in range(copies)]
            yield await _measured(bot, f"{label}", sent)


async def worst_pictures_and_scenes() -> AsyncIterator[Row]:
    largest = vast.largest_picture()
    too_large = vast.picture(Image.new("1", (12_000, 12_000)))
    for label, options in (
        ("the largest picture", {"map": largest, "size": "100x100"}),
        ("the largest file, with the largest picture as art", {"map": vast.largest_file(), "art": largest}),
        ("a picture of 144 megapixels", {"map": too_large, "size": "100x100"}),
        ("a Foundry scene of 20,000 doors on two levels", {"map": vast.foundry(20_000, 1, levels=2)}),
        ("the same on 16 levels", {"map": vast.foundry(20_000, 1, levels=16)}),
        ("a Foundry scene of 20,000 doors right across it", {"map": vast.foundry(20_000, 100)}),
        ("a Foundry scene of 500,000 doors", {"map": vast.foundry(500_000, 1)}),
    ):
        async with rig() as bot:
            yield await _measured(bot, label, [await send_from(bot, 1 << 22, 1, "fire start", **options)])


async def _crowd(bot: Rig, channel: int) -> None:
    await bot.time("fire start", channel, size="100x100", material="timber")
    joins = [
        await bot.send("character join", channel, name=f"Герой {n}", hp=9999, at=f"AW{n + 25}")
        for n in range(50)
    ]
    if any(refused for _, refused in await asyncio.gather(*map(ending, joins))):
        raise RuntimeError("a character was refused")
    await bot.time("fire edit", channel, at=_EVERYWHERE, to="fire")


async def _horde(bot: Rig, channel: int) -> None:
    """Foes of every kind of orders, at the far end of one winding passage from the only player."""
    gaps = ["#" * 99 + ".", "." + "#" * 99]
    rows = [gaps[row // 2 % 2] if row % 2 else "." * 100 for row in range(100)]
    await bot.time("fire start", channel, map="\n".join(rows).encode(), at="AX51")
    await bot.time("character join", channel, name="Герой", hp=9999, at="A1")
    for name, many, orders in ("Орк", 29, "attack"), ("Гоблин", 10, "burn"), ("Тролль", 10, "flee"):
        band = {"count": many, "foe": True, "hp": 9999, "attack": "+9 100d6", "bow": "+9 100d6"}
        await bot.time("character join", channel, name=name, at="A99:CV99", **band)
        await bot.time("character edit", channel, name=name, orders=orders)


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


async def send_from(bot: Rig, server: int, channel: int, command: str, **options: object) -> Interaction:
    interaction = bot.discord.command(command, channel=channel, user=next(_users), **options)
    return await deliver_from(bot, server, interaction)


async def deliver_from(bot: Rig, server: int, interaction: Interaction) -> Interaction:
    """Deliver an interaction as if it came from that server."""
    interaction.payload["guild_id"] = interaction.payload["channel"]["guild_id"] = str(server)
    return await bot.discord.deliver(interaction)


async def elsewhere(bot: Rig, command: str, **options: object) -> float:
    """Seconds to the answer of a command in another server."""
    interaction = await send_from(bot, _OTHER_SERVER, _OTHER_CHANNEL, command, **options)
    seconds, refused = await ending(interaction)
    if refused:
        raise RuntimeError(f"/{command} was refused: {interaction.messages[0].content}")
    return seconds


async def ending(interaction: Interaction) -> tuple[float, bool]:
    """Seconds to its answer, and whether that is a refusal."""
    content = (await interaction.reply()).content
    is_a_panel = bool(interaction.messages[0].controls)  # whose first line may have an hourglass too
    if content.startswith(("😞", "⏳")) and not is_a_panel:  # a fault, or a card that could not be sent
        raise RuntimeError(content)
    return interaction.answered_at - interaction.sent_at, content.startswith("⚠️")


async def _measured(bot: Rig, label: str, sent: list[Interaction]) -> Row:
    """How long these take to be answered, and the memory of all the processes meanwhile."""
    with watching(bot) as peak:
        times, refusals = zip(*await asyncio.gather(*map(ending, sent)), strict=True)
    refused = f", {sum(refusals)} of {len(sent)} refused" if any(refusals) else ""
    return label, "< 15 s, < 512 MB", f"{max(times):.1f} s{refused}; {peak}"
