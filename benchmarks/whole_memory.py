"""What a host must provide: the memory of all the bot's processes, on an ordinary evening and at the worst."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from itertools import chain

from PIL import Image

from benchmarks import vast
from benchmarks.bounds import deliver_from, ending, send_from
from benchmarks.footprint import megabytes_of, watching
from benchmarks.latency import SHOT
from benchmarks.rig import Rig, Row, rig

_TABLES = ("inn", "inn", "tavern", "street")
_PLAYERS = 4
_ROUNDS = 25

_Command = tuple[str, dict[str, object]]
_WORST_JOBS: Sequence[_Command] = (
    ("fire status", {"whole": True}),
    ("fire forecast", {"rounds": 600}),
    ("fire tick", {"rounds": 600, "nonstop": True}),
    ("log", {"format": "json"}),
    ("fire export", {}),
    ("fire end", {}),
)


async def evening_memory() -> AsyncIterator[Row]:
    async with rig() as bot:
        with watching(bot) as peak:
            await asyncio.gather(*(_table(bot, server, scene) for server, scene in enumerate(_TABLES, 1)))
        yield (
            f"all processes, through an evening at {len(_TABLES)} tables",
            "< 256 MB",
            f"at most {peak}; {sum(megabytes_of(bot)):.0f} MB at its end",
        )


async def worst_memory() -> AsyncIterator[Row]:
    uploads = [vast.largest_file(), vast.uvtt(Image.new("RGB", (5000, 3000)), "WEBP")]
    for label, exports in (
        ("the vastest fires", [vast.alight(), vast.alight(doors=True), vast.alight(1, objects=2)]),
        ("exports at every limit", [vast.fullest(), vast.alight(1, objects=10, people=5000)]),
    ):
        plays: list[Sequence[_Command]] = [
            *([("fire start", {"map": export}), *_WORST_JOBS] for export in exports),
            *([("fire start", {"map": upload}), ("fire end", {})] for upload in uploads),
            [("fire start", {"scene": "inn", "people": True}), *_WORST_JOBS],
        ]
        async with rig() as bot:
            with watching(bot) as peak:
                refused = await asyncio.gather(*(_insist(bot, n, play) for n, play in enumerate(plays, 1)))
        yield (
            f"all processes, with {len(plays)} servers at once: {label}, the worst uploads and the inn",
            "< 512 MB",
            f"at most {peak}; refused: {', '.join(chain(*refused)) or 'nothing'}",
        )


async def _insist(bot: Rig, server: int, commands: Sequence[_Command]) -> list[str]:
    """Send each command until it gets its turn. Returns those that were then refused for another reason."""
    refused = []
    for command, options in commands:
        while True:
            interaction = await send_from(bot, server << 22, server, command, **options)
            answer = (await interaction.reply()).content
            if "too many long jobs" not in answer:
                break
        if (await ending(interaction))[1]:
            if command == "fire start":  # the rest would measure nothing
                raise RuntimeError(answer)
            refused.append(f"/{command} ({answer[3:35]}…)")
    return refused


async def _table(bot: Rig, server: int, scene: str) -> None:
    """One table's evening, in a server of its own, with no pauses for thought."""

    async def play(command: str, **options: object) -> None:
        if refused := await _insist(bot, server, [(command, options)]):
            raise RuntimeError(refused[0])

    await play("fire start", scene=scene, people=True)
    players = [server * 100 + number for number in range(_PLAYERS)]
    for player in players:
        join = bot.discord.command("character join", server, player, name=f"Hero {player}", hp=999)
        await ending(await deliver_from(bot, server << 22, join))
    for round in range(_ROUNDS):
        await play("fire tick", rounds=1 if round % 5 else 10, nonstop=True)
        menu = bot.discord.click(bot.discord.cards(server)[-1], "Move", players[round % _PLAYERS])
        await ending(await deliver_from(bot, server << 22, menu))
        await play("groupshot", **SHOT)
        if round % 10 == 2:
            await play("fire forecast")
            await play("fire status", whole=True)
            await play("odds", **SHOT)
    await play("fire end")
    await play("log")
