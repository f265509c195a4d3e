"""How long another server's shot takes, while one member does their worst within the flood limit."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from itertools import count
from statistics import median

from benchmarks import vast
from benchmarks.bounds import elsewhere, ending
from benchmarks.latency import SHOT
from benchmarks.rig import Rig, Row, rig
from tests.process.standin import Interaction

_BURST = 25
_AUTOCOMPLETE = 4  # Discord's number for this kind of interaction
_members = count(2 * 10**6)  # a new one for each abuse, so that each has a whole burst


async def beside_drawing() -> AsyncIterator[Row]:
    async with rig() as bot:
        await elsewhere(bot, "groupshot", **SHOT)
        await bot.time("fire start", 1, map=vast.alight())
        yield await _beside(bot, "whole maps of two storeys alight", _burst(bot, "fire status", whole=True))
        yield await _beside(bot, "ticks of that fire", _burst(bot, "fire tick"))
        # These are just too small to need the heavy turn, and too many to stay compiled.
        channels = range(2, 12)
        for channel in channels:
            await bot.time("fire start", channel, size=f"100x{77 - channel}", at="A1:AX50")
        statuses = _burst(bot, "fire status", channels, whole=True)
        yield await _beside(bot, "whole maps of ten large fires", statuses)
        volleys = _burst(bot, "groupshot", group="50 orcs", shots=1000, damage="20d6")
        yield await _beside(bot, "volleys of 1,000", volleys)


async def beside_typing() -> AsyncIterator[Row]:
    async with rig() as bot:
        await elsewhere(bot, "groupshot", **SHOT)
        await bot.time("fire start", 1, map=vast.alight(doors=True))
        for command in "fire door", "fire douse":
            keystrokes = _burst(bot, command, at="zz")
            for keystroke in keystrokes:
                keystroke.payload["type"] = _AUTOCOMPLETE
                keystroke.payload["data"]["options"][0]["options"][0]["focused"] = True
            label = f"keystrokes in `/{command} at:`, with a door on every edge"
            yield await _beside(bot, label, keystrokes, seconds_apart=0.2)
        yield await _beside(bot, "whole maps of that fire", _burst(bot, "fire status", whole=True))


async def beside_exports() -> AsyncIterator[Row]:
    async with rig() as bot:
        await elsewhere(bot, "groupshot", **SHOT)
        for label, file in (
            ("30,000 people", vast.alight(people=30_000)),
            ("200,000 objects", vast.alight(objects=10)),
        ):
            yield await _beside(bot, f"exports with {label}", _burst(bot, "fire start", map=file))
        for channel, label, file in (
            (100, "100,000 objects and 5,000 people", vast.alight(1, objects=10, people=5000)),
            (200, "every limit reached", vast.fullest()),
        ):
            starts = _burst(bot, "fire start", range(channel, channel + _BURST), map=file)
            yield await _beside(bot, f"exports with {label}", starts)
            started = [start.channel for start in starts if start.messages[0].is_card]
            if not started:
                raise RuntimeError(f"no export with {label} was started")
            for command in "fire status", "fire tick", "fire export":
                yield await _beside(bot, f"`/{command}` on that fire", _burst(bot, command, started))


def _burst(bot: Rig, command: str, channels: Sequence[int] = (1,), **options: object) -> list[Interaction]:
    """One member's burst of a command, going round the channels. It is not yet sent."""
    member = next(_members)
    return [
        bot.discord.command(command, channel=channels[n % len(channels)], user=member, **options)
        for n in range(_BURST)
    ]


async def _beside(bot: Rig, label: str, abuse: list[Interaction], seconds_apart: float = 0) -> Row:
    """Send the abuse, and shoot in another server until all of it is answered."""

    async def refusals() -> int:
        for interaction in abuse:
            await bot.discord.deliver(interaction)
            await asyncio.sleep(seconds_apart)
        return sum([await _is_refused(interaction) for interaction in abuse])

    abusing = asyncio.create_task(refusals())
    times = []
    while not abusing.done():
        await asyncio.sleep(0.05)
        times.append(await elsewhere(bot, "groupshot", **SHOT))
    return (
        f"another server's shot, beside {len(abuse)} {label}",
        "< 1 s",
        f"at worst {max(times):.2f} s, median {median(times):.2f} s; {abusing.result()} of them refused",
    )


async def _is_refused(interaction: Interaction) -> bool:
    """Wait for the answer. Suggestions come as the acknowledgement itself."""
    if interaction.payload["type"] == _AUTOCOMPLETE:
        await asyncio.wait_for(interaction.acknowledged.wait(), 60)
        return False
    _, refused = await ending(interaction)
    return refused
