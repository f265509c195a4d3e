"""Sharing a few places fairly."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from rules.refusal import Refusal

LONGEST_WAIT = 6  # seconds


class Turns:
    """A queue for a few places.

    Each owner holds or waits for one place at a time, so a long queue of theirs puts only one ahead of others.
    """

    def __init__(self, places: int) -> None:
        self._places = asyncio.Semaphore(places)
        self._queues = WeakValueDictionary[Hashable, asyncio.Lock]()

    @asynccontextmanager
    async def taken(self, owner: Hashable, since: float | None = None) -> AsyncIterator[None]:
        """Hold a place for the block. Refuses a long wait, counted from now or `since` that time of the loop's."""
        deadline = (since or asyncio.get_running_loop().time()) + LONGEST_WAIT
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout_at(deadline):
                    await held.enter_async_context(self._queues.setdefault(owner, asyncio.Lock()))
                    await held.enter_async_context(self._places)
            except TimeoutError:
                raise Refusal("queue-full") from None
            yield
