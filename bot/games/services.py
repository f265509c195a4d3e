"""What every handler shares: the store, the worker, the clock and the dice."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.games.caller import Caller
from bot.games.system_random import BufferedSystemRandom
from bot.store.settings import Settings
from bot.store.store import Store
from bot.worker.pool import Worker
from bot.worker.turns import Turns
from rules.budget import Budget, OverBudget
from rules.dice import RandomDice
from rules.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

WORK_ON_THE_SPOT = 15_000
_UPLOADS_AT_ONCE = 2


class Services:
    def __init__(
        self,
        store: Store,
        *,
        seed: int | None = None,
        clock: Callable[[], float] = time.time,
        flood_control: bool = True,
    ) -> None:
        """With a `seed`, the same commands give the same dice."""
        self.store, self.clock, self.flood_control = store, clock, flood_control
        self.worker, self.uploads = Worker(), Turns(_UPLOADS_AT_ONCE)
        self.mentions: dict[str, str] = {}  # empty until Discord's ids for the commands are known
        self._awaiting_reports: set[int] = set()
        self.channel_locks = WeakValueDictionary[int, asyncio.Lock]()
        self.roster_locks = WeakValueDictionary[int, asyncio.Lock]()
        self.card_locks = WeakValueDictionary[int, asyncio.Lock]()
        self._random = BufferedSystemRandom() if seed is None else Random(seed)
        self.dice = RandomDice(self._random)
        self._painters = ThreadPoolExecutor(2, "painter")

    def new_seed(self) -> str:
        """For a fire or a forecast."""
        return f"{self._random.getrandbits(128):032x}"

    async def settings_for(self, caller: Caller) -> Settings:
        """Those of the caller's server, read once for each command."""
        caller.settings = caller.settings or await self.store.settings.of(caller.origin.home_id)
        return caller.settings

    async def work_out(self, caller: Caller, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """A pure job: on the event loop if it ends within a small budget, else begun again in the worker."""
        try:
            with Budget(WORK_ON_THE_SPOT):
                return job(*args, **kwargs)
        except OverBudget:
            caller.waiting.set()
        return await self.worker.run(caller.origin.home_id, job, *args, **kwargs)

    async def report(self, caller: Caller, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """A forecast, a recap or a log, from the worker. Each user may wait for one at a time."""
        user_id = caller.origin.user_id
        if user_id in self._awaiting_reports:
            raise Refusal("still-working")
        self._awaiting_reports.add(user_id)
        caller.waiting.set()
        try:
            return await self.worker.report(caller.origin.home_id, job, *args, **kwargs)
        finally:
            self._awaiting_reports.discard(user_id)

    async def in_a_thread(self, work: Callable[[], T]) -> T:
        """For drawing, during most of which Pillow lets other threads run."""
        return await asyncio.get_running_loop().run_in_executor(self._painters, work)

    async def close(self) -> None:
        """Stop the worker, and close the database."""
        self.worker.close()
        self._painters.shutdown()
        await self.store.database.close()
