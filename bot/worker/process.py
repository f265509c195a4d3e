"""One worker process, with a cap on its memory, that cannot outlive the bot."""

import asyncio
import ctypes
import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from io import BytesIO
from typing import Any, TypeVar

import pebble

from bot.stopping import children_spared_ctrl_c
from bot.worker.memory import give_memory_back, resident_bytes

T = TypeVar("T")

MOST_BYTES = 360 * 10**6  # of data; with Python's own code, under 400 MB
_MOST_BYTES_WHEN_ANSWERING = 160 * 10**6  # resident
_PR_SET_PDEATHSIG = 1

# Pebble sends SIGTERM, which a worker ignores, and waits this long before SIGKILL.
pebble.CONSTS.term_timeout = 0.01


class Died(Exception):
    """The process ended before its job did."""


class _Parcel:
    """A job on its way to the worker, where it arrives as the job itself.

    Pickling is one call, which holds up every thread: for 0.4 s, with the fullest scene. Here it writes through a
    method in Python, which lets the event loop run after each 64 KB.
    """

    def __init__(self, job: object) -> None:
        self._job = job
        self._pickled = BytesIO()

    def write(self, data: bytes) -> int:
        return self._pickled.write(data)

    def __reduce__(self) -> tuple[object, ...]:
        pickle.dump(self._job, self)
        return pickle.loads, (self._pickled.getvalue(),)


class Process:
    """One process that runs jobs.

    It is a pool of one, since a pool's processes share a pipe and its locks, which a killed one can leave locked.
    """

    def __init__(self) -> None:
        # Spawned, not forked: the same on every system, and it inherits no sockets or locks.
        spawning: Any = multiprocessing.get_context("spawn")  # Pebble's type for it does not fit Windows
        self._pool = pebble.ProcessPool(max_workers=1, initializer=_set_up_process, context=spawning)
        with children_spared_ctrl_c():
            self._pid = self._pool.schedule(_load_jobs)  # the first job starts the process

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job, and return its result or raise what it raised. Raises `Died` if the process ends first."""
        holder: list[Any] = [_Parcel(job)]
        try:
            if not self._pool.active:
                raise Died
            return await asyncio.wrap_future(self._pool.schedule(_call, [holder]))
        except (pebble.ProcessExpired, BrokenProcessPool):
            raise Died from None
        finally:
            holder.clear()  # Pebble holds on to its last task, which may hold a vast scene

    def resident_bytes(self) -> int:
        """The memory that the process holds now; 0 on a system that does not tell."""
        if not self._pid.done() or self._pid.exception():
            return 0
        return resident_bytes(self._pid.result())

    def kill(self) -> None:
        """End the process at once, whatever it is doing."""
        self._pool.stop()  # type: ignore[no-untyped-call]
        threading.Thread(target=self._join).start()

    def _join(self) -> None:
        try:
            self._pool.join()
        except RuntimeError:  # multiprocessing reaped it from another thread, so Pebble took it for alive
            self._pool.join()


def _call(holder: list[Callable[[], T]]) -> T:
    """In the worker: run the job, taking it out of its list so that nothing holds on to it afterwards."""
    result = holder.pop()()
    if resident_bytes(os.getpid()) > _MOST_BYTES_WHEN_ANSWERING:
        give_memory_back()  # the bot is about to make its own copy of the result
    return result


def _load_jobs() -> int:
    """In the worker: do the slow imports before the first job comes. Returns the process's id."""
    from bot.worker.jobs import forecasting, log_files, recapping, rehearsing, ticking  # noqa: F401

    return os.getpid()


def _set_up_process() -> None:
    """In the worker: ignore the signals that hosts send to the whole group, cap the memory, and end with the bot."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(5)  # replies come first, yet a busy bot leaves a job enough time to meet its deadline
    if sys.platform == "linux":
        import resource

        limit, _ = resource.getrlimit(resource.RLIMIT_DATA)
        if limit == resource.RLIM_INFINITY or limit > MOST_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
        # Have Linux kill it when the bot ends.
        # The thread below gets no turn while a job is stuck inside one call, such as a regular expression's.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    threading.Thread(target=_die_with_the_bot, daemon=True).start()


def _die_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
