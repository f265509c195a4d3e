"""`python -m benchmarks.faults [--faults N] [--only DATABASE]`: mixed faults in mid-play, and then an audit.

Two processes share a database, as during a deploy, while eight tables tick without pause, by post. In every second
channel the bot has no permissions. Each fault strikes a tick, and counts only if it took place. It exits 1 if a step is
lost, played twice, never shown, or goes unanswered by a living process.
"""

import argparse
import asyncio
import sqlite3
import sys
import tempfile
import time
from collections import Counter, deque
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import psutil

from benchmarks.audit import FAILURES, audit
from bot.store.address import read_address
from bot.store.store import Store
from tests.postgres import Postgres, find_programs
from tests.process.messages import ANSWER_LOST, GLOBAL_LIMIT, SERVER_ERROR, SHORT_LIMIT, UNAVAILABLE, Fault
from tests.process.running import Process
from tests.process.standin import Interaction, StandIn

TABLES = 8
_FAULTS_TO_A_FIRE = 15
_LONG_TICK = 300  # rounds: of a large fire, enough to need the worker
_PATIENCE_SECONDS = 60


class Bot:
    """A process, and its place among the stand-in's sockets."""

    def __init__(self, process: Process, socket: int) -> None:
        self.process, self.socket, self.killed = process, socket, asyncio.Event()

    def workers(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            children = psutil.Process(self.process.system.pid).children(recursive=True)
            return [child for child in children if "spawn_main" in " ".join(child.cmdline())]
        return []


class Run:
    def __init__(self, discord: StandIn, folder: Path, postgres: Postgres | None) -> None:
        self.discord, self.folder, self.postgres = discord, folder, postgres
        self.url = postgres.new_database() if postgres else f"sqlite:///{folder / 'test.db'}"
        self.random, self.numbers = Random(13), count(1)
        self.bots: list[Bot] = []
        self.started: list[Process] = []
        self.rounds_asked: dict[int, int] = {}  # by the id of each tick that was sent in time
        self.done, self.missed, self.unanswered = Counter[str](), Counter[str](), 0
        self._restarting, self._killing_a_worker = asyncio.Lock(), asyncio.Lock()
        self._database_up, self._both_up = asyncio.Event(), asyncio.Event()
        self._database_up.set()
        # Each kind's share of 100. Those that start a process are what takes the time.
        self.kinds = {
            "kills": (5, self.kill),
            "database restarts" if postgres else "database locks": (3, self.stop_database),
            "killed workers": (5, self.kill_worker),
            "gateway drops": (3, self.drop_gateway),
            "repeated deliveries": (17, self.repeat),
            "two processes": (17, self.race),
            "429s": (12, partial(self.refuse, SHORT_LIMIT)),
            "global 429s": (8, partial(self.refuse_in_channel, GLOBAL_LIMIT)),
            "500s": (10, partial(self.refuse, SERVER_ERROR)),
            "503s to a ping": (5, partial(self.refuse_in_channel, UNAVAILABLE)),
            "503s to an edit": (5, self.refuse_edit),
            "lost answers to a card": (5, partial(self.refuse, ANSWER_LOST)),
            "lost answers to a ping": (5, partial(self.refuse_in_channel, ANSWER_LOST)),
        }

    async def start_bot(self) -> None:
        socket = len(self.discord.sockets)
        process = await Process.start(self.folder, "run", **self.discord.settings, DATABASE_URL=self.url)
        self.started.append(process)
        await self.discord.until(lambda: len(self.discord.sockets) > socket)
        self.bots.append(Bot(process, socket))
        self._both_up.set()

    async def play(self, faults: int) -> None:
        mix = [kind for kind, (share, _) in self.kinds.items() for _ in range(share)]
        waiting = [kind for _ in range(0, faults, 100) for kind in self.random.sample(mix, 100)][:faults]
        for _ in range(2):
            await self.start_bot()
        async with asyncio.TaskGroup() as tables:
            for _ in range(TABLES):
                tables.create_task(self._table(waiting))
        await self._wait_for_what_is_owed()

    async def _wait_for_what_is_owed(self) -> None:
        """Let the retries finish. A channel that is shut to the bot needs one more interaction, so it gets a roll."""
        store = Store(read_address(self.url))
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while (owed := await store.posts.channels_owed()) and time.monotonic() < deadline:
            for _, channel, _ in owed:
                if channel in self.discord.shut_channels:
                    await self.send(self.command("roll", channel, dice="1d6", secret=True), self.any_bot())
            await asyncio.sleep(1)
        await store.database.close()

    async def _open_table(self) -> int | None:
        """Start a fire by post, with one player to ping. Gives its channel, unless a fault got in the way."""
        channel = next(self.numbers)
        if self.random.random() < 0.5:
            self.discord.shut_channels.add(channel)
        for command in (
            self.command("fire start", channel, material="timber", at="A1:C3"),
            self.command("character join", channel, name="Boris", hp=9999, at="outside"),
            self.command("fire set", channel, pace="post"),
        ):
            if not await self.send(command, self.any_bot()) or command.messages[0].private:
                return None
        return channel

    async def _table(self, waiting: list[str]) -> None:
        while waiting:
            await self._database_up.wait()
            channel = await self._open_table()
            if channel is None:
                continue
            for _ in range(_FAULTS_TO_A_FIRE):
                if waiting:
                    kind = waiting.pop()
                    await self._database_up.wait()  # or a run of refusals would use the faults up
                    if await self.kinds[kind][1](channel):
                        self.done[kind] += 1
                    else:
                        waiting.append(kind)
                        self.missed[kind] += 1
                        if self.missed[kind] > 50 + 20 * self.done[kind]:
                            raise RuntimeError(f"The {kind} do not take place.")
                        self.random.shuffle(waiting)
            if self.random.random() < 0.5:
                await self.send(self.command("fire end", channel), self.any_bot())

    def any_bot(self) -> Bot:
        return self.random.choice(self.bots)

    def command(self, name: str, channel: int, /, **options: object) -> Interaction:
        """A command from a user of its own, so that none meets the flood limit."""
        return self.discord.command(name, channel=channel, user=next(self.numbers), **options)

    def tick(self, channel: int, rounds: int = 1) -> Interaction:
        tick = self.command("fire tick", channel, rounds=rounds, nonstop=True)
        self.rounds_asked[int(tick.payload["id"])] = rounds
        return tick

    async def deliver(self, interaction: Interaction, *bots: Bot) -> None:
        for bot in bots:
            with suppress(ConnectionError):  # it has just been killed
                await self.discord.deliver(interaction, bot.socket)

    async def send(self, interaction: Interaction, *bots: Bot) -> bool:
        """Deliver it to each, and wait until it is answered (True) or one of them is killed."""
        await self.deliver(interaction, *bots)
        ends = [
            asyncio.create_task(it.wait()) for it in (interaction.answered, *(bot.killed for bot in bots))
        ]
        ended, _ = await asyncio.wait(ends, timeout=_PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        for end in ends:
            end.cancel()
        self.unanswered += not ended
        return interaction.answered.is_set()

    async def kill(self, channel: int) -> bool:
        """In mid-tick, and the tick is then delivered again to the other process."""
        async with self._restarting:
            bot, tick = self.any_bot(), self.tick(channel)
            await self.deliver(tick, bot)
            await asyncio.sleep(self.random.uniform(0, 0.1))
            self.bots.remove(bot)
            self._both_up.clear()
            bot.killed.set()
            await bot.process.kill()
            await self.deliver(tick, self.any_bot())
            await self.start_bot()
        return True

    async def drop_gateway(self, channel: int) -> bool:
        """In mid-tick. The next connection may fail too, and the new one replays a tick that is 45 s old."""
        async with self._restarting:
            bot = self.any_bot()
            await self.deliver(self.tick(channel), bot)
            self.bots.remove(bot)
            self._both_up.clear()
            bot.killed.set()  # what is on its way to it may never arrive
            socket = len(self.discord.sockets)
            self.discord.gateway_faults.extend(self.random.choice([[], [], [], ["close"], ["503", "close"]]))
            await self.discord.sockets[bot.socket].close(code=4000)
            await self.discord.until(lambda: len(self.discord.sockets) > socket)
            self.bots.append(Bot(bot.process, socket))
            self._both_up.set()
            late = self.discord.backdated(self.command("fire tick", channel), seconds=45)
            await self.deliver(late, self.bots[-1])
        return True

    async def stop_database(self, channel: int) -> bool:
        """PostgreSQL is stopped with no checkpoint. SQLite has no server, so another program locks its file."""
        async with self._restarting:
            sending = asyncio.create_task(self.send(self.tick(channel), self.any_bot()))
            await asyncio.sleep(self.random.uniform(0, 0.05))
            self._database_up.clear()
            await asyncio.to_thread(self._interrupt_database)
            self._database_up.set()
        await sending
        return True

    def _interrupt_database(self) -> None:
        if self.postgres:
            self.postgres.stop()
            self.postgres.start()
            return
        with closing(sqlite3.connect(self.folder / "test.db", timeout=60, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            time.sleep(self.random.choice([0.3] * 9 + [4.5]))  # now and then, for longer than the bot waits

    async def kill_worker(self, _: int) -> bool:
        """While it has a tick of a large fire, which is started for the purpose."""
        async with self._killing_a_worker:
            channel = next(self.numbers)
            large = {"size": "30x30", "material": "timber", "at": "A1:T20"}
            await self.send(
                self.discord.command("fire start", channel=channel, user=channel, **large), self.any_bot()
            )
            bot, killed = self.any_bot(), False
            sending = asyncio.create_task(self.send(self.tick(channel, _LONG_TICK), bot))
            while not (killed or sending.done()):
                await asyncio.sleep(self.random.uniform(0.005, 0.05))
                for worker in bot.workers() if not sending.done() else ():
                    with suppress(psutil.NoSuchProcess):
                        worker.kill()
                        killed = True
            await sending
        return killed

    async def repeat(self, channel: int) -> bool:
        """Twice at once to one process, and once more to either after the answer."""
        bot, tick = self.any_bot(), self.tick(channel)
        answered = await self.send(tick, bot, bot)
        await self.deliver(tick, self.any_bot())
        return answered

    async def race(self, channel: int) -> bool:
        """Both processes get the same tick, or each its own for one channel."""
        await self._both_up.wait()
        if len(bots := list(self.bots)) < 2:
            return False
        if self.random.random() < 0.5:
            return await self.send(self.tick(channel), *bots)
        return all(await asyncio.gather(*(self.send(self.tick(channel), bot) for bot in bots)))

    async def refuse(self, fault: object, channel: int) -> bool:
        tick = self.tick(channel)
        tick.faults.append(fault)
        await self.send(tick, self.any_bot())
        return not tick.faults

    async def refuse_in_channel(self, fault: Fault, channel: int) -> bool:
        """The tick's ping, which goes through the channel. Now and then a global limit lasts 8 s."""
        if channel in self.discord.shut_channels:
            return False
        if fault.is_global and self.random.random() < 0.05:
            fault = fault._replace(retry_after=8)
        return await self._strike(self.discord.post_faults[channel], fault, channel)

    async def refuse_edit(self, channel: int) -> bool:
        """The edit that takes the buttons off the last card."""
        return await self._strike(self.discord.edit_faults[channel], UNAVAILABLE, channel)

    async def _strike(self, faults: deque[Fault], fault: Fault, channel: int) -> bool:
        """Tick, and wait a little for a request that comes after the answer to meet the fault."""
        faults.append(fault)
        await self.send(self.tick(channel), self.any_bot())
        with suppress(TimeoutError):
            await asyncio.wait_for(self.discord.until(lambda: not faults), 1)
        struck = not faults
        faults.clear()
        return struck


async def measure(database: str, faults: int) -> bool:
    """Print one database's figures. True if all is well."""
    postgres, began = Postgres(find_programs()) if database == "postgresql" else None, time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        async with StandIn() as discord:
            run = Run(discord, Path(folder), postgres)
            try:
                try:
                    await run.play(faults)
                finally:
                    await asyncio.gather(*(process.kill() for process in run.started))
                found, failed_channels = await audit(run.url, discord, run.rounds_asked)
                found["unanswered"] = run.unanswered
                found["tracebacks"] = sum(process.output.count("Traceback") for process in run.started)
            finally:
                if postgres:
                    postgres.remove()
    print(f"{database}: {run.done.total()} faults in {time.monotonic() - began:.0f} s")
    for name, number in ({kind: run.done[kind] for kind in run.kinds} | found).items():
        print(f"{number:>7} {name}", flush=True)
    print(*failed_channels, sep="\n", end="", flush=True)  # last, where a clipped log still has them
    for process in run.started:
        if "Traceback" in process.output:
            print(process.output, file=sys.stderr)
    failures = sum(found[name] for name in (*FAILURES, "unanswered", "tracebacks"))
    return found["cards shown"] > faults / 2 and not failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=1000, help="for each database (default: %(default)s)")
    parser.add_argument("--only", choices=("sqlite", "postgresql"))
    options = parser.parse_args()
    databases = [options.only] if options.only else ["sqlite", "postgresql"]
    well = [asyncio.run(measure(database, options.faults)) for database in databases]
    sys.exit(not all(well))
