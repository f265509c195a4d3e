"""`python -m benchmarks.faults [--faults N] [--only DATABASE]`: mixed faults in mid-play, and then a check of the log.

Two processes share a database, as during a deploy, while eight tables tick without pause. Each fault strikes a tick,
and counts only if it took place. It exits 1 if a step is lost, is played twice, or goes unanswered by a living process.
"""

import argparse
import asyncio
import re
import sqlite3
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

import psutil
from sqlalchemy import select

from bot.store.address import read_address
from bot.store.formats import EVENTS
from bot.store.store import Store
from bot.store.tables import entries
from tests.postgres import Postgres, find_programs
from tests.process.messages import SERVER_ERROR, SHORT_LIMIT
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
        self.ticks: dict[int, tuple[Interaction, int]] = {}
        self.done, self.missed, self.unanswered = Counter[str](), Counter[str](), 0
        self._restarting, self._killing_a_worker = asyncio.Lock(), asyncio.Lock()
        self._database_up, self._both_up = asyncio.Event(), asyncio.Event()
        self._database_up.set()
        # Each kind's share of 100. Those that start a process are what takes the time.
        self.kinds = {
            "kills": (5, self.kill),
            "database restarts" if postgres else "database locks": (3, self.stop_database),
            "killed workers": (5, self.kill_worker),
            "repeated deliveries": (24, self.repeat),
            "two processes": (24, self.race),
            "429s": (22, partial(self.refuse, SHORT_LIMIT)),
            "500s": (17, partial(self.refuse, SERVER_ERROR)),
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

    async def _table(self, waiting: list[str]) -> None:
        while waiting:
            await self._database_up.wait()
            channel = next(self.numbers)
            start = self.discord.command(
                "fire start", channel=channel, user=channel, material="timber", at="A1:C3"
            )
            await self.send(start, self.any_bot())
            for _ in range(_FAULTS_TO_A_FIRE if start.messages and start.messages[0].is_card else 0):
                if waiting:
                    kind = waiting.pop()
                    await self._database_up.wait()  # or a run of refusals would use the faults up
                    if await self.kinds[kind][1](channel):
                        self.done[kind] += 1
                    else:
                        waiting.append(kind)
                        self.missed[kind] += 1
                        if self.missed[kind] > 20 + self.done[kind]:
                            raise RuntimeError(f"The {kind} do not take place.")

    def any_bot(self) -> Bot:
        return self.random.choice(self.bots)

    def tick(self, channel: int, rounds: int = 1) -> Interaction:
        tick = self.discord.command(
            "fire tick", channel=channel, user=next(self.numbers), rounds=rounds, nonstop=True
        )
        self.ticks[int(tick.payload["id"])] = tick, rounds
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

    async def verdict(self) -> dict[str, int]:
        """What the tables were shown, against the log and the fires as they are stored."""
        store = Store(read_address(self.url))
        rows = await store.database.rows(
            select(entries).where(entries.c.kind == "tick").order_by(entries.c.id)
        )
        reached, played, ticks_in = {}, Counter[int](), defaultdict(list)
        twice = lost = answered = 0
        for row in rows:
            reached[row.interaction_id] = EVENTS.unpack(row.record)[-1].round
            ticks_in[row.channel_id].append(row.interaction_id)
        for channel, ticks in ticks_in.items():
            last = 0
            for tick in ticks:
                played[abs(tick)] += reached[tick] - last
                last = reached[tick]
            fire = await store.fires.live_in(channel)
            ahead = fire.version - len(ticks) or fire.scene.state.round - last
            twice, lost = twice + (ahead > 0), lost + (ahead < 0)
        await store.database.close()
        for number, (tick, asked) in self.ticks.items():
            cards = [it for it in tick.messages if not it.private and re.search(r"Round \d+", it.content)]
            shown = {int(re.search(r"Round (\d+)", card.content)[1]) for card in cards}
            answered += bool(shown)
            lost += bool(shown) and reached.get(number) not in shown
            twice += len(shown) > 1 or (number in played and not 1 <= played[number] <= asked)
        return {"ticks sent": len(self.ticks), "in the log": len(rows), "answered with a card": answered} | {
            "lost": lost,
            "played twice": twice,
            "unanswered": self.unanswered,
            "tracebacks": sum(process.output.count("Traceback") for process in self.started),
        }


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
                found = await run.verdict()
            finally:
                if postgres:
                    postgres.remove()
    print(f"{database}: {run.done.total()} faults in {time.monotonic() - began:.0f} s")
    for name, number in ({kind: run.done[kind] for kind in run.kinds} | found).items():
        print(f"{number:>7} {name}", flush=True)
    for process in run.started:
        if "Traceback" in process.output:
            print(process.output, file=sys.stderr)
    failures = sum(found[name] for name in ("lost", "played twice", "unanswered", "tracebacks"))
    return found["answered with a card"] > faults / 2 and not failures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=1000, help="for each database (default: %(default)s)")
    parser.add_argument("--only", choices=("sqlite", "postgresql"))
    options = parser.parse_args()
    databases = [options.only] if options.only else ["sqlite", "postgresql"]
    well = [asyncio.run(measure(database, options.faults)) for database in databases]
    sys.exit(not all(well))
