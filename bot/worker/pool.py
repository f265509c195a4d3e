"""The worker process and its queue. In a thread, pure Python would slow every other channel's replies."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

from rules.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")

MOST_WAITING = 8


class Worker:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting: set[int] = set()
        self._one_at_a_time = asyncio.Semaphore(1)

    async def run(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Jobs are pure, so one whose process died is simply tried again in a new one."""
        try:
            return await self._submit(partial(job, *args, **kwargs))
        except BrokenProcessPool:
            return await self._submit(partial(job, *args, **kwargs))

    async def run_when_free(
        self, user_id: int, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """For what can wait. Each user has one place in a short queue, and play goes ahead of all but the first."""
        if user_id in self._waiting:
            raise Refusal("still-working")
        if len(self._waiting) >= MOST_WAITING:
            raise Refusal("queue-full")
        self._waiting.add(user_id)
        try:
            async with self._one_at_a_time:
                return await self.run(job, *args, **kwargs)
        finally:
            self._waiting.discard(user_id)

    def close(self) -> None:
        """Wait for the running job, and drop the rest."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    async def _submit(self, job: Callable[[], T]) -> T:
        # Spawned, not forked: the same on every system, and it inherits no sockets or locks.
        pool = self._pool = self._pool or ProcessPoolExecutor(
            1, multiprocessing.get_context("spawn"), _settle_in
        )
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenProcessPool:
            self._pool = None if self._pool is pool else self._pool
            raise


def _settle_in() -> None:
    """Hosts signal the whole group, but the worker must outlast the commands in flight; and no longer."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_die_with_the_bot, daemon=True).start()


def _die_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
