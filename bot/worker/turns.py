"""Sharing a few places fairly."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import ExitStack, asynccontextmanager
from weakref import WeakValueDictionary

from rules.refusal import Refusal

LONGEST_WAIT = 6  # seconds


class Turns:
    """A queue for a few places.

    An owner holds or waits for only `each` places at a time, so a long queue of theirs puts only so many ahead of
    others. A wait of `LONGEST_WAIT` is refused, unless the queue is `patient`.
    """

    def __init__(self, places: int, *, each: int = 1, patient: bool = False) -> None:
        self._places = asyncio.Semaphore(places)
        self._queues = WeakValueDictionary[Hashable, asyncio.Semaphore]()
        self._each = each
        self._patient = patient

    async def take(self, owner: Hashable, since: float | None = None) -> Callable[[], None]:
        """Wait for a place, and return what gives it back. The wait counts from now, or `since` that loop time."""
        deadline = (since or asyncio.get_running_loop().time()) + LONGEST_WAIT
        own_queue = self._queues.setdefault(owner, asyncio.Semaphore(self._each))
        with ExitStack() as held:
            try:
                async with asyncio.timeout_at(None if self._patient else deadline):
                    for queue in own_queue, self._places:
                        await queue.acquire()
                        held.callback(queue.release)
            except TimeoutError:
                raise Refusal("queue-full") from None
            return held.pop_all().close

    @asynccontextmanager
    async def taken(self, owner: Hashable, since: float | None = None) -> AsyncIterator[None]:
        """Hold a place for the block."""
        give_back = await self.take(owner, since)
        try:
            yield
        finally:
            give_back()
