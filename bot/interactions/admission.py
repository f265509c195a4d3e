"""Who is let in: not the same interaction twice, not a flood, and nobody once the bot is stopping."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from math import ceil

from cachetools import LRUCache

from rules.refusal import Refusal

# A burst that no table reaches by hand, and then one command a second.
BURST = 30
PER_SECOND = 1
_AT_ONCE = 6
_REMEMBERED = 4096  # interactions, and users
# Whoever takes longer is waiting for something, such as a locked database, and leaves the loop free.
_TURN_SECONDS = 1


class Admission:
    """Lets interactions in, has them take turns, and knows when none is left in flight."""

    def __init__(self, clock: Callable[[], float], *, flood_control: bool) -> None:
        self._clock = clock
        self._flood_control = flood_control
        self._seen = LRUCache[int, bool](_REMEMBERED)
        # For each user, how many commands they had left, and when.
        self._allowances = LRUCache[int, tuple[float, float]](_REMEMBERED)
        self._closing = False
        self._in_flight = 0
        self._empty = asyncio.Event()
        self._empty.set()
        # Few commands work at once, so that the loop is always free to acknowledge new ones.
        self._turns = asyncio.Semaphore(_AT_ONCE)

    @property
    def crowded(self) -> bool:
        """Whether a newcomer would have to wait for a turn."""
        return self._turns.locked()

    def is_repeat(self, interaction_id: int) -> bool:
        """Note an interaction, and say whether this process has been handed it before."""
        repeat = interaction_id in self._seen
        self._seen[interaction_id] = True
        return repeat

    def admit(self, user_id: int) -> None:
        """Count a command against its user's allowance. Refuses a flood, and everyone while the bot is stopping."""
        if self._closing:
            raise Refusal("restarting")
        now = self._clock()
        left, then = self._allowances.get(user_id, (BURST, now))
        left = min(BURST, left + max(0, now - then) * PER_SECOND)
        if left < 1 and self._flood_control:
            raise Refusal("slow-down", seconds=ceil((1 - left) / PER_SECOND))
        self._allowances[user_id] = left - 1, now

    @asynccontextmanager
    async def turn(self, until: Iterable[asyncio.Event]) -> AsyncIterator[None]:
        """Wait for a turn. It is given up when the block ends, one of the events is set, or a second has passed."""
        await self._turns.acquire()
        endings = [asyncio.create_task(event.wait()) for event in until]
        first_ending = asyncio.create_task(
            asyncio.wait(endings, timeout=_TURN_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        )
        first_ending.add_done_callback(lambda _: self._turns.release())
        try:
            yield
        finally:
            # Cancelling them ends the wait above too, which releases the turn.
            for ending in endings:
                ending.cancel()

    @contextmanager
    def in_flight(self) -> Iterator[None]:
        """Count the block as work in flight, which `close` waits for."""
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
