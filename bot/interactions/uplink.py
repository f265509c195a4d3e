"""The way to Discord: how fast it carries files, and how a request can fail."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord
from discord.http import HTTPClient

UNDELIVERED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

# Until an upload has been timed, the link is taken for a slow one: 200 kbit/s.
_UNTIMED_BYTES_A_SECOND = 25_000
# A smaller upload shows only the latency.
_SMALLEST_TIMED = 10_000
_SHORTEST_SECONDS = 0.001  # lest a coarse clock divide by zero
# Each needs a connection, and macOS allows a process 256 open files.
_DEFERS_AT_ONCE = 200
_LATE_SECONDS = 2


class Uplink:
    """Learns the speed of uploads and the error of our clock, and limits how many `defers` are sent at once."""

    def __init__(self) -> None:
        self._usual_age = 0.0
        self._bytes_a_second: float = _UNTIMED_BYTES_A_SECOND
        self._in_flight = 0
        self.defers = asyncio.Semaphore(_DEFERS_AT_ONCE)

    async def defers_first(self) -> None:
        """In a burst, wait for the defers that are queued: they have a deadline, and work would slow them."""
        async with self.defers:
            return

    def looks_late(self, age: float) -> bool:
        """Whether an interaction that is so old by our clock may be past Discord's deadline. The clock may be wrong."""
        return abs(age - self._usual_age) > _LATE_SECONDS

    def note_in_time(self, age: float) -> None:
        """Learn from an interaction that came so old by our clock, and whose answer Discord then took."""
        self._usual_age = age

    def seconds_for(self, size: int) -> float:
        """How long files of that size would take, beside those already on their way."""
        return (size + self._in_flight) / self._bytes_a_second if size else 0

    @contextmanager
    def carrying(self, size: int) -> Iterator[None]:
        """Time the upload of `size` bytes in the block. One that fails can only lower the speed."""
        began = time.perf_counter()
        arrived = False
        self._in_flight += size
        bytes_on_the_link = self._in_flight
        try:
            yield
            arrived = True
        finally:
            self._in_flight -= size
            speed = bytes_on_the_link / max(time.perf_counter() - began, _SHORTEST_SECONDS)
            if size >= _SMALLEST_TIMED and (arrived or speed < self._bytes_a_second):
                self._bytes_a_second = speed


def uplink_of(client: discord.Client) -> Uplink:
    """The uplink that all of a client's requests share."""
    uplink: Uplink = client.uplink  # type: ignore[attr-defined]
    return uplink


def is_passing(error: Exception) -> bool:
    """Whether the same request may work later, as against one that Discord has refused."""
    return not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500


def is_malformed(error: Exception) -> bool:
    """Whether Discord calls the message malformed or too large: the bot's fault, which no other route would mend."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 413)


def without_slow_retries() -> aiohttp.TraceConfig:
    """A hook that makes a first response raise on a 5xx. discord.py would retry after 1 s and 3 s more, too late."""

    async def check(
        _: aiohttp.ClientSession, __: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        if end.response.status >= 500 and end.url.name == "callback":
            end.response.release()
            raise aiohttp.ClientError(f"Discord answered {end.response.status}")

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(check)
    return trace


def never_cancelled(http: HTTPClient) -> None:
    """Have a client's requests run to their end, even when whoever awaits them gives up.

    discord.py shuts a gate on all requests while it waits out a global rate limit, and if cancelled never opens it.
    """
    request = http.request

    async def shielded(*args: Any, **kwargs: Any) -> Any:
        task = asyncio.create_task(request(*args, **kwargs))
        task.add_done_callback(ignore_error)
        return await asyncio.shield(task)

    http.request = shielded  # type: ignore[method-assign]


def ignore_error(task: asyncio.Future[Any]) -> None:
    """Fetch the error of a task that may have been given up, so that asyncio does not log it."""
    if not task.cancelled():
        task.exception()
