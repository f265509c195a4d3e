"""What every handler shares: the store, the worker, the clock and the dice."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random, SystemRandom
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.games.caller import Caller
from bot.games.heavy import HeavyTurn
from bot.store.settings import Settings
from bot.store.sizes import packed_size
from bot.store.store import Store
from bot.worker.pool import Worker
from bot.worker.turns import Turns
from rules.budget import Budget, OverBudget
from rules.dice import RandomDice
from rules.refusal import Refusal
from rules.systems import SystemName

P = ParamSpec("P")
T = TypeVar("T")

WORK_ON_THE_SPOT = 15_000  # in the units of `rules.budget`: about 15 ms
VAST_BYTES = 40_000  # of a packed fire: about 100×100 squares alight
_THREADS = 2
_SEED_BITS = 128


class Services:
    """One for each process. With a `seed`, the same commands give the same dice."""

    def __init__(
        self,
        store: Store,
        *,
        seed: int | None = None,
        clock: Callable[[], float] = time.time,
        flood_control: bool = True,
    ) -> None:
        self.store = store
        self.clock = clock
        self.flood_control = flood_control
        self.worker = Worker()
        self.heavy_turn = HeavyTurn()
        self.mentions: dict[str, str] = {}  # empty until Discord's ids for the commands are known
        self.homes_rehearsing: set[int] = set()
        self._users_awaiting_reports: set[int] = set()
        # Each lock lasts only while someone holds it or waits for it.
        self.channel_locks = WeakValueDictionary[int, asyncio.Lock]()
        self.roster_locks = WeakValueDictionary[int, asyncio.Lock]()
        self._random = SystemRandom() if seed is None else Random(seed)
        self.dice = RandomDice(self._random)
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="painter")
        self._thread_turns = Turns(_THREADS, patient=True)  # a step that is committed must get its card

    def new_seed(self) -> str:
        """Draw a seed for the dice of a fire or a forecast."""
        return f"{self._random.getrandbits(_SEED_BITS):032x}"

    async def settings_for(self, caller: Caller) -> Settings:
        """The settings of the caller's server, read once for each command."""
        caller.settings = caller.settings or await self.store.settings.of(caller.origin.home_id)
        return caller.settings

    async def system_for(self, caller: Caller) -> SystemName:
        """The game system of the caller's channel."""
        await self.settings_for(caller)
        return caller.system

    async def make_room_for_fire(self, caller: Caller, channel_id: int, fire_id: int | None = None) -> None:
        """Take the heavy turn if the fire that is about to be loaded is vast. With no id, that is the live one."""
        if await packed_size(self.store.database, channel_id, fire_id) > VAST_BYTES:
            await self.heavy_turn.take(caller, subject=channel_id)

    async def build(self, caller: Caller, work: Callable[[], T]) -> T:
        """Do work that grows with the map, such as a card's text: at once, or in a thread if the command is heavy."""
        if self.heavy_turn.is_held_here:
            return await self.in_a_thread(caller.origin.home_id, work)
        return work()

    async def work_out(self, caller: Caller, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a pure job in this process or, if it outruns a small budget, begin it again in the worker."""

        def on_the_spot() -> T:
            with Budget(WORK_ON_THE_SPOT):
                return job(*args, **kwargs)

        try:
            return await self.build(caller, on_the_spot)
        except OverBudget:
            caller.waiting.set()
        self.heavy_turn.clear_up()  # the worker is about to make its own copy of the scene
        return await self.worker.run(caller.origin.home_id, job, *args, **kwargs)

    async def report(self, caller: Caller, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Have the worker make a forecast, a recap or a log. Each user may wait for one at a time."""
        user_id = caller.origin.user_id
        if user_id in self._users_awaiting_reports:
            raise Refusal("still-working")
        self._users_awaiting_reports.add(user_id)
        caller.waiting.set()
        try:
            return await self.report_for_home(caller.origin.home_id, partial(job, *args, **kwargs))
        finally:
            self._users_awaiting_reports.discard(user_id)

    async def report_for_home(self, home_id: int, job: Callable[[], T]) -> T:
        """The same, for no one user. A vast fire's report has the heavy turn, so it leaves the queue to others."""
        self.heavy_turn.clear_up()
        run = self.worker.run if self.heavy_turn.is_held_here else self.worker.report
        return await run(home_id, job)

    async def in_a_thread(self, home_id: int, work: Callable[[], T]) -> T:
        """Draw or write something off the event loop. A home has one thread at a time, so one is left for others."""
        async with self._thread_turns.taken(home_id):
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def close(self) -> None:
        """Stop the worker, and close the database."""
        self.worker.close()
        self._threads.shutdown()
        await self.store.database.close()
