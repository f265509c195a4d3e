"""Who is let in: not the same interaction twice, not a flood, and nobody once the bot is stopping."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from math import ceil

from cachetools import LRUCache

from bot.worker.turns import Turns
from rules.refusal import Refusal

# A burst that no table reaches by hand, and then one command a second.
BURST = 30
PER_SECOND = 1
KEYSTROKES_PER_SECOND = 5  # that get suggestions, after a burst of the same size
_AT_ONCE = 6
_AT_ONCE_IN_A_HOME = 2
_REMEMBERED = 4096  # interactions, and users
# Whoever takes longer is waiting for something, such as a locked database, and leaves the loop free.
_TURN_SECONDS = 1


class _Allowances:
    """What each user may still send: a `BURST`, which fills up again by so many `per_second`."""

    def __init__(self, clock: Callable[[], float], per_second: int) -> None:
        self._clock = clock
        self._per_second = per_second
        self._left = LRUCache[int, tuple[float, float]](_REMEMBERED)  # how many each user had left, and when

    def spend(self, user_id: int) -> None:
        """Take one from a user's allowance. Refuses if none is left."""
        now = self._clock()
        left, then = self._left.get(user_id, (BURST, now))
        left = min(BURST, left + max(0, now - then) * self._per_second)
        if left < 1:
            raise Refusal("slow-down", seconds=ceil((1 - left) / self._per_second))
        self._left[user_id] = left - 1, now


class Admission:
    """Lets interactions in, has them take turns, and knows when none is left in flight."""

    def __init__(self, clock: Callable[[], float], *, flood_control: bool) -> None:
        self._flood_control = flood_control
        self._seen = LRUCache[int, bool](_REMEMBERED)
        self._commands = _Allowances(clock, PER_SECOND)
        # Counted apart, so that typing a command never uses up the right to send it.
        self._keystrokes = _Allowances(clock, KEYSTROKES_PER_SECOND)
        self._latest_keystrokes = LRUCache[int, object](_REMEMBERED)
        self._suggesting = Turns(_AT_ONCE)
        self._closing = False
        self._in_flight = 0
        self._empty = asyncio.Event()
        self._empty.set()
        # Few commands work at once, so that the loop is always free to acknowledge new ones.
        self._turns = Turns(_AT_ONCE, each=_AT_ONCE_IN_A_HOME, patient=True)
        self._wanting_turns = 0  # commands that have a turn or wait for one

    @property
    def crowded(self) -> bool:
        """Whether a newcomer may have to wait long for a turn."""
        return self._wanting_turns >= _AT_ONCE

    def is_repeat(self, interaction_id: int) -> bool:
        """Note an interaction, and say whether this process has been handed it before."""
        repeat = interaction_id in self._seen
        self._seen[interaction_id] = True
        return repeat

    def admit(self, user_id: int) -> None:
        """Count a command against its user's allowance. Refuses a flood, and everyone while the bot is stopping."""
        if self._closing:
            raise Refusal("restarting")
        if self._flood_control:
            self._commands.spend(user_id)

    @asynccontextmanager
    async def turn_to_suggest(self, home_id: int, user_id: int) -> AsyncIterator[None]:
        """Hold a home's one turn at autocomplete. Refuses a flood, and a user who has typed on meanwhile."""
        if self._flood_control:
            self._keystrokes.spend(user_id)
        keystroke = self._latest_keystrokes[user_id] = object()
        async with self._suggesting.taken(home_id):
            if self._latest_keystrokes.get(user_id) is not keystroke:
                raise Refusal("still-working")
            yield

    @asynccontextmanager
    async def turn(self, home_id: int, until: Iterable[asyncio.Event]) -> AsyncIterator[None]:
        """Wait for a turn. It is given up when the block ends, one of the events is set, or a second has passed."""
        self._wanting_turns += 1
        try:
            give_back = await self._turns.take(home_id)
        except asyncio.CancelledError:
            self._wanting_turns -= 1
            raise

        def end_turn(_: object) -> None:
            self._wanting_turns -= 1
            give_back()

        endings = [asyncio.create_task(event.wait()) for event in until]
        first_ending = asyncio.create_task(
            asyncio.wait(endings, timeout=_TURN_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        )
        first_ending.add_done_callback(end_turn)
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
