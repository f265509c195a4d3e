"""What every handler shares: the store, the worker, the clock and the dice."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.games.system_random import BufferedSystemRandom
from bot.store.store import Store
from bot.worker.pool import Worker
from rules.dice import RandomDice

T = TypeVar("T")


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
        self.worker = Worker()
        self.channel_locks = WeakValueDictionary[int, asyncio.Lock]()
        self.card_locks = WeakValueDictionary[int, asyncio.Lock]()
        self._random = BufferedSystemRandom() if seed is None else Random(seed)
        self.dice = RandomDice(self._random)
        self._painters = ThreadPoolExecutor(2, "painter")

    def new_seed(self) -> str:
        """For a fire, a forecast or a great volley."""
        return f"{self._random.getrandbits(128):032x}"

    async def in_a_thread(self, work: Callable[[], T]) -> T:
        """For drawing, during most of which Pillow lets other threads run."""
        return await asyncio.get_running_loop().run_in_executor(self._painters, work)

    async def close(self) -> None:
        """Stop the worker, and close the database."""
        self.worker.close()
        self._painters.shutdown()
        await self.store.database.close()
