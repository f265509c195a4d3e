"""The worker's processes, and whose job goes next. In a thread, pure Python would slow every channel's replies."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from bot.worker.process import Died, Process
from bot.worker.turns import Turns
from rules.refusal import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

PROCESSES = 3
DEADLINE = 13.0  # seconds from being asked for, the wait for a turn included
_SPARE_AFTER_SECONDS = 0.5


class Worker:
    """Runs pure jobs in a few other processes.

    A home has at most one job of play and one report running, so it can never fill every process.
    """

    def __init__(self) -> None:
        self._processes: set[Process] = set()
        self._idle: list[Process] = []
        self._turns = Turns(PROCESSES)
        self._reports = Turns(PROCESSES - 1)

    async def run(self, home_id: int, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job of play. Refuses one that waits too long, takes too long or needs too much memory."""
        asked = asyncio.get_running_loop().time()
        async with self._turns.taken((home_id, "play"), asked):
            return await self._run_within_limits(partial(job, *args, **kwargs), asked)

    async def report(self, home_id: int, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job that can wait, such as a forecast. All of these together leave one process free for play."""
        asked = asyncio.get_running_loop().time()
        async with self._reports.taken(home_id, asked), self._turns.taken((home_id, "report"), asked):
            return await self._run_within_limits(partial(job, *args, **kwargs), asked)

    def close(self) -> None:
        """Kill every process."""
        self._idle.clear()
        while self._processes:
            self._processes.pop().kill()

    async def _run_within_limits(self, job: partial[T], asked: float) -> T:
        """Run a job that was `asked` for at that time, and refuse it if it runs out of time or memory."""
        try:
            async with asyncio.timeout_at(asked + DEADLINE):
                try:
                    return await self._attempt(job)
                except Died:  # jobs are pure, so it is simply tried again
                    return await self._attempt(job)
        except TimeoutError:
            reason = "job-too-long"
        except (MemoryError, Died):
            reason = "job-too-big"
        log.warning("Gave up on %s: %s", job.func.__name__, reason)
        raise Refusal(reason)

    async def _attempt(self, job: Callable[[], T]) -> T:
        """Run a job in an idle or a new process, which is killed if the job is given up or ruins it."""
        process = self._idle.pop() if self._idle else self._new_process()
        spare = asyncio.get_running_loop().call_later(_SPARE_AFTER_SECONDS, self._start_spare)
        try:
            return await process.run(job)
        except (Died, MemoryError, asyncio.CancelledError):
            self._processes.discard(process)
            process.kill()
            raise
        finally:
            spare.cancel()
            if process in self._processes:
                self._idle.append(process)

    def _start_spare(self) -> None:
        """Start one more process, so that whoever comes during a long job does not wait for Python to start."""
        if not self._idle and 0 < len(self._processes) < PROCESSES:
            self._idle.append(self._new_process())

    def _new_process(self) -> Process:
        process = Process()
        self._processes.add(process)
        return process
