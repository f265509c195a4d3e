"""A real process on the loopback stand-in, and a stopwatch."""

import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from statistics import median

from tests.process.running import Process
from tests.process.standin import Interaction, StandIn

Row = tuple[str, str, str]

_users = count(1)  # a new one each time, or flood control would slow the benchmark
_EDIT_THE_CARD = ("fire tick", "fire edit", "character join", "character edit")


class Rig:
    def __init__(self, discord: StandIn, process: Process, folder: Path) -> None:
        self.discord, self.process, self.folder = discord, process, folder
        self.picture_bytes = 0  # of the last answer that was timed

    async def send(self, command: str, channel: int = 1, **options: object) -> Interaction:
        return await self.discord.deliver(
            self.discord.command(command, channel=channel, user=next(_users), **options)
        )

    async def time(self, command: str, channel: int = 1, **options: object) -> float:
        """Seconds from the interaction to its answer. A refusal is no measurement."""
        edits = self.discord.edits[channel]
        interaction = await self.send(command, channel, **options)
        content = (await interaction.reply()).content
        self.picture_bytes = interaction.picture_bytes
        if content.startswith(("⚠️", "😞")):
            raise RuntimeError(f"/{command}: {content}")
        if command in _EDIT_THE_CARD:  # that comes after the answer, and would slow what is timed next
            await self.discord.until(lambda: self.discord.edits[channel] > edits)
        return interaction.answered_at - interaction.sent_at

    async def time_click(self, label: str, channel: int, user: int = 1) -> float:
        """Seconds from a press of a button on a channel's card to its answer. A refusal is no measurement."""
        card = self.discord.cards(channel)[-1]
        interaction = await self.discord.deliver(self.discord.click(card, label, user))
        content = (await interaction.reply()).content
        self.picture_bytes = interaction.picture_bytes
        if content.startswith(("⚠️", "😞")):
            raise RuntimeError(f"{label}: {content}")
        return interaction.answered_at - interaction.sent_at

    async def bring_in(self, characters: int, channel: int, at: str = "inside") -> None:
        for number in range(characters):
            await self.time(
                "character join", channel, name=f"Персонаж {number}", hp=9999, at=at, gear="плащ, лук"
            )


@asynccontextmanager
async def rig(*program: str) -> AsyncIterator[Rig]:
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            process = await Process.start(
                Path(folder), program=program or ("-m", "bot", "run"), **discord.settings
            )
            try:
                await discord.until(lambda: discord.sockets)
                yield Rig(discord, process, Path(folder))
            finally:
                await process.kill()


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


def ratio(times: list[float], against: list[float]) -> str:
    return f"{median(times) / median(against):.2f} × ({ms(median(times))} against {ms(median(against))})"
