"""Everyday commands. The things compared take turns, so that they meet the same machine."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from statistics import median

from benchmarks.rig import Rig, Row, ratio, rig

_FIRES, _ROUNDS = range(1, 5), 25
_SETTLING_SECONDS = 0.02  # for the last card to lose its buttons, which comes after the answer
SHOT = {"group": "4 orcs ac6, Boris ac2 ally", "distance": "60", "bonus": 4, "damage": "1d6"}


async def commands() -> AsyncIterator[Row]:
    """Each fire has its own dice, and is timed in rounds 18 to 22, so no picture is drawn twice."""
    async with rig() as bot, rig("-m", "benchmarks.floor") as bare:
        floor, shots, ticks, inn_ticks, sizes = [], [], [], [], []
        for tavern in range(1, 21):
            inn = tavern + 100
            for channel, scene in (tavern, "tavern"), (inn, "inn"):
                await bot.time("fire start", channel, scene=scene)
                await bot.bring_in(4, channel)
                await bot.time("fire tick", channel, rounds=16, nonstop=True)
                await bot.time("fire tick", channel)
            for round in range(18, 23):
                floor.append(await bare.time("floor"))
                shots.append(await bot.time("groupshot", **SHOT))
                ticks.append(await bot.time("fire tick", tavern))
                sizes += [bot.picture_bytes / 1000] * (round == 20)
                inn_ticks.append(await bot.time("fire tick", inn))
    yield "`/groupshot`, against the floor", "≤ 3 ×", ratio(shots, floor)
    yield (
        "`/fire tick` on the tavern at round 20 with 4 characters, against the floor",
        "≤ 5 ×",
        ratio(ticks, floor),
    )
    yield "its picture", "≤ 90 KB", f"{median(sizes):.0f} KB; at most {max(sizes):.0f} KB"
    yield "that tick on the inn, against the tavern", "≤ 2 ×", ratio(inn_ticks, ticks)


async def rescue() -> AsyncIterator[Row]:
    """The inn with its people, and four players who each stand in a room, in rounds 6 to 15."""
    async with rig() as bot, rig("-m", "benchmarks.floor") as bare:
        floor, cards, panels, card_sizes, panel_sizes = [], [], [], [], []
        for channel in range(1, 11):
            await bot.time("fire start", channel, scene="inn", people=True)
            players = [channel * 10 + seat for seat in range(4)]
            for player, room in zip(players, ("garret", "nursery", "hall", "pantry"), strict=True):
                sheet = {"name": f"Hero {player}", "hp": 9999, "fortitude": 40, "at": room}
                await bot.discord.play("character join", channel=channel, user=player, **sheet)
            await bot.time("fire tick", channel, rounds=5, nonstop=True)
            for round in range(10):
                floor.append(await bare.time("floor"))
                cards.append(await bot.time("fire tick", channel))
                card_sizes.append(bot.picture_bytes / 1000)
                await asyncio.sleep(_SETTLING_SECONDS)
                panels.append(await bot.time_click("Move", channel, players[round % 4]))
                panel_sizes.append(bot.picture_bytes / 1000)
    for name, times, sizes in (
        ("a round's card", cards, card_sizes),
        ("opening the panel", panels, panel_sizes),
    ):
        yield f"{name} in a rescue at the inn, against the floor", "≤ 6 ×", ratio(times, floor)
        yield "its picture", "≤ 90 KB", f"{median(sizes):.0f} KB; at most {max(sizes):.0f} KB"


async def foes() -> AsyncIterator[Row]:
    """Twenty foes shoot at, or close in on, four players in the inn's yard, in rounds 1 to 10. Nobody drops."""
    kinds = {"none": {}, "archers": {"bow": "+2 1d6"}, "swordsmen": {"attack": "+2 1d6"}}
    times: dict[str, list[float]] = {kind: [] for kind in kinds}
    async with rig() as bot:
        for game in range(5):
            channels = dict(zip(kinds, range(10 * game + 1, 10 * game + 4), strict=True))
            for kind, channel in channels.items():
                await bot.time("fire start", channel, scene="raid")
                for number in range(1, 5):
                    await bot.time("character leave", channel, name=f"Bandit {number}")
                await bot.bring_in(4, channel, at="M1:P2")
                if weapon := kinds[kind]:
                    band = {"name": "Orc", "count": 20, "foe": True, "hp": 9999, "at": "M5:P9"}
                    await bot.time("character join", channel, **band, **weapon)
            for _ in range(10):
                for kind, channel in channels.items():
                    times[kind].append(await bot.time("fire tick", channel))
    for kind in "archers", "swordsmen":
        yield f"a round with 20 {kind}, against one with no foes", "≤ 2 ×", ratio(times[kind], times["none"])


async def old_fires() -> AsyncIterator[Row]:
    """An ember in the yard keeps a fire alive for 1,000 single ticks, and then the tavern is lit as usual."""
    async with rig() as fresh, rig() as old, rig() as crowded:
        await _tavern(crowded, 999)
        _copy_the_fire(crowded.folder / "test.db", 10_000)
        times: dict[Rig, list[float]] = {fresh: [], old: [], crowded: []}
        for channel in _FIRES:
            for bot in times:
                await bot.time("fire start", channel, collapse="beams")
                await bot.time("fire edit", channel, at="N1", to="timber", hp=999)
                await bot.time("fire edit", channel, at="N1", to="fire")
                await bot.time("fire edit", channel, at="D4", to="out")
                for _ in range(1000 if bot is old else 0):
                    await bot.time("fire tick", channel)
                await bot.time("fire edit", channel, at="D4:E5", to="fire")
                await bot.bring_in(4, channel)
            for _ in range(_ROUNDS):
                for bot, taken in times.items():
                    taken.append(await bot.time("fire tick", channel))
    yield "that tick past round 1,000, against a fresh fire", "≤ 1.2 ×", ratio(times[old], times[fresh])
    yield "that tick with 10,000 other fires stored", "≤ 1.2 ×", ratio(times[crowded], times[fresh])


async def big_map() -> AsyncIterator[Row]:
    """Both fires start at nine squares of straw, and are played for as long as their sizes stay alike."""
    async with rig() as bot:
        small, big = [], []
        for channel in range(1, 21):
            await bot.time("fire start", channel, at="C3:E5")
            await bot.time("fire start", channel + 100, size="100x100", material="straw", at="AX50:AZ52")
            for _ in range(8):
                small.append(await bot.time("fire tick", channel))
                big.append(await bot.time("fire tick", channel + 100))
    yield "a tick on a 100×100 map, against the tavern", "≤ 3 ×", ratio(big, small)


async def _tavern(bot: Rig, channel: int) -> None:
    await bot.time("fire start", channel)
    await bot.bring_in(4, channel)


def _copy_the_fire(file: Path, copies: int) -> None:
    keys = {"id", "channel_id", "live_in", "fire_id", "interaction_id"}
    with closing(sqlite3.connect(file)) as database, database:
        for table in ("fires", "fire_files", "fire_players", "log_entries"):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            shifted = ", ".join(
                f"{column} + n * 1000" if column in keys else f'"{column}"' for column in columns
            )
            numbers = (
                f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy WHERE n < {copies})"
            )
            database.execute(f"{numbers} INSERT INTO {table} SELECT {shifted} FROM copy, {table}")
