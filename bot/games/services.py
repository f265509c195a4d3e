"""What every handler shares: the store, the worker, the clock and the dice."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random, SystemRandom
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.games.caller import Caller
from bot.store.settings import Settings
from bot.store.store import Store
from bot.worker.pool import Worker
from bot.worker.turns import Turns
from rules.budget import Budget, OverBudget
from rules.dice import RandomDice
from rules.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

WORK_ON_THE_SPOT = 15_000  # in the units of `rules.budget`: about 15 ms
_UPLOADS_AT_ONCE = 2
_PICTURES_AT_ONCE = 2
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
        self.uploads = Turns(_UPLOADS_AT_ONCE)
        self.mentions: dict[str, str] = {}  # empty until Discord's ids for the commands are known
        self._users_awaiting_reports: set[int] = set()
        # Each lock lasts only while someone holds it or waits for it.
        self.channel_locks = WeakValueDictionary[int, asyncio.Lock]()
        self.roster_locks = WeakValueDictionary[int, asyncio.Lock]()
        self._random = SystemRandom() if seed is None else Random(seed)
        self.dice = RandomDice(self._random)
        self._painters = ThreadPoolExecutor(_PICTURES_AT_ONCE, thread_name_prefix="painter")

    def new_seed(self) -> str:
        """Draw a seed for the dice of a fire or a forecast."""
        return f"{self._random.getrandbits(_SEED_BITS):032x}"

    async def settings_for(self, caller: Caller) -> Settings:
        """The settings of the caller's server, read once for each command."""
        caller.settings = caller.settings or await self.store.settings.of(caller.origin.home_id)
        return caller.settings

    async def work_out(self, caller: Caller, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a pure job on the event loop or, if it outruns a small budget, begin it again in the worker."""
        try:
            with Budget(WORK_ON_THE_SPOT):
                return job(*args, **kwargs)
        except OverBudget:
            caller.waiting.set()
        return await self.worker.run(caller.origin.home_id, job, *args, **kwargs)

    async def report(self, caller: Caller, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Have the worker make a forecast, a recap or a log. Each user may wait for one at a time."""
        user_id = caller.origin.user_id
        if user_id in self._users_awaiting_reports:
            raise Refusal("still-working")
        self._users_awaiting_reports.add(user_id)
        caller.waiting.set()
        try:
            return await self.worker.report(caller.origin.home_id, job, *args, **kwargs)
        finally:
            self._users_awaiting_reports.discard(user_id)

    async def in_a_thread(self, work: Callable[[], T]) -> T:
        """Draw a picture off the event loop. A thread will do, as Pillow mostly lets other threads run."""
        return await asyncio.get_running_loop().run_in_executor(self._painters, work)

    async def close(self) -> None:
        """Stop the worker, and close the database."""
        self.worker.close()
        self._painters.shutdown()
        await self.store.database.close()
