"""Who is let in: not the same interaction twice, not a flood, and nobody once the bot is stopping."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil

from cachetools import LRUCache

from rules.refusal import Refusal

# A burst that no table reaches by hand, and then one command a second.
BURST, PER_SECOND = 30, 1
_AT_ONCE = 6


class Admission:
    def __init__(self, clock: Callable[[], float], *, flood_control: bool) -> None:
        self._clock, self._flood_control = clock, flood_control
        self._seen = LRUCache[int, bool](4096)
        self._allowances = LRUCache[int, tuple[float, float]](4096)
        self._closing = False
        self._in_flight = 0
        self._empty = asyncio.Event()
        self._empty.set()
        # Few commands work at once, so that the loop is always free to acknowledge new ones.
        self.turns = asyncio.Semaphore(_AT_ONCE)

    @property
    def crowded(self) -> bool:
        return self.turns.locked()

    def is_repeat(self, interaction_id: int) -> bool:
        repeat = interaction_id in self._seen
        self._seen[interaction_id] = True
        return repeat

    def admit(self, user_id: int) -> None:
        if self._closing:
            raise Refusal("restarting")
        now = self._clock()
        left, then = self._allowances.get(user_id, (BURST, now))
        left = min(BURST, left + max(0, now - then) * PER_SECOND)
        if left < 1 and self._flood_control:
            raise Refusal("slow-down", seconds=ceil((1 - left) / PER_SECOND))
        self._allowances[user_id] = left - 1, now

    @contextmanager
    def in_flight(self) -> Iterator[None]:
        self._in_flight += 1
        self._empty.clear()
        try:
            yield
        finally:
            self._in_flight -= 1
            if not self._in_flight:
                self._empty.set()

    async def close(self) -> None:
        """Turn newcomers away, and wait for those inside."""
        self._closing = True
        await self._empty.wait()
