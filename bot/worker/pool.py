"""The worker's processes, and whose job goes next. In a thread, pure Python would slow every channel's replies."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context
from functools import partial
from typing import ParamSpec, TypeVar

from bot.worker.memory import trim_heap
from bot.worker.process import Died, Process
from bot.worker.turns import Turns
from rules.refusal import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

PROCESSES = 3
DEADLINE = 13.0  # seconds from being asked for, the wait for a turn included
IDLE_SECONDS = 60.0  # after which a process is let go
_REPORTS_AT_ONCE = 1  # a recap takes more memory than any ordinary job of play
_MOST_BYTES_WHEN_IDLE = 80 * 10**6  # resident; a new process has about 55 MB


class Worker:
    """Runs pure jobs in a few other processes, which are started when needed and let go when idle.

    A home has at most one job of play and one report running, so it can never fill every process.
    """

    def __init__(self) -> None:
        self._processes: set[Process] = set()
        self._idle: dict[Process, asyncio.TimerHandle] = {}  # each with the timer that will end it
        self._turns = Turns(PROCESSES)
        self._reports = Turns(_REPORTS_AT_ONCE)

    async def run(self, home_id: int, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job of play. Refuses one that waits too long, takes too long or needs too much memory."""
        asked = asyncio.get_running_loop().time()
        async with self._turns.taken((home_id, "play"), asked):
            return await self._run_within_limits(partial(job, *args, **kwargs), asked)

    async def report(self, home_id: int, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a job that can wait, such as a forecast. These run one at a time, which leaves the rest to play."""
        asked = asyncio.get_running_loop().time()
        async with self._reports.taken(home_id, asked), self._turns.taken((home_id, "report"), asked):
            return await self._run_within_limits(partial(job, *args, **kwargs), asked)

    def close(self) -> None:
        """Kill every process."""
        for process in list(self._processes):
            self._end(process)

    def let_idle_go(self) -> None:
        """End the processes that have no job."""
        for process in list(self._idle):
            self._end(process)

    async def _run_within_limits(self, job: partial[T], asked: float) -> T:
        """Run a job that was `asked` for at that time, and refuse it if it runs out of time or memory."""
        try:
            async with asyncio.timeout_at(asked + DEADLINE):
                try:
                    return await self._attempt(job)
                except Died:  # jobs are pure, so it is simply tried again
                    self.let_idle_go()  # whatever killed that process may have killed these too
                    return await self._attempt(job)
        except TimeoutError:
            reason = "job-too-long"
        except (MemoryError, Died):
            reason = "job-too-big"
        log.warning("Gave up on %s: %s", job.func.__name__, reason)
        raise Refusal(reason)

    async def _attempt(self, job: Callable[[], T]) -> T:
        """Run a job in an idle or a new process, which is killed if the job is given up or ruins it."""
        process = self._take_process()
        try:
            return await process.run(job)
        except (Died, MemoryError, asyncio.CancelledError):
            self._end(process)
            raise
        finally:
            if process in self._processes:
                self._put_by(process)

    def _take_process(self) -> Process:
        """Take the process that has been idle for the shortest time, so that the others can go; or start one."""
        if self._idle:
            process, timer = self._idle.popitem()
            timer.cancel()
        else:
            trim_heap()  # to make room for it
            process = Process()
            self._processes.add(process)
        return process

    def _put_by(self, process: Process) -> None:
        """Keep a process for the next job, unless this one has swollen it: Python seldom gives memory back."""
        if process.resident_bytes() > _MOST_BYTES_WHEN_IDLE:
            self._end(process)
        else:
            # In a context of its own, or the simulator would take the timer for a part of the command, and wait.
            loop = asyncio.get_running_loop()
            self._idle[process] = Context().run(loop.call_later, IDLE_SECONDS, self._end, process)

    def _end(self, process: Process) -> None:
        if timer := self._idle.pop(process, None):
            timer.cancel()
        self._processes.discard(process)
        process.kill()
