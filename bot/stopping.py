"""Being asked to stop."""

import asyncio
import ctypes
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker


def stop_requested() -> asyncio.Event:
    """An event that is set when the process gets Ctrl+C or SIGTERM."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)  # not the loop's own handlers, which Windows lacks
    return stop


@contextmanager
def children_spared_ctrl_c() -> Iterator[None]:
    """A process that is started within this block never hears Ctrl+C.

    A terminal sends Ctrl+C to every process of the bot, and a Python that is still starting answers with a traceback.
    It cannot protect itself so early, but it inherits its parent's deafness.
    """
    if sys.platform == "win32":
        # Windows cannot keep a Ctrl+C for later: one that is pressed within the block must be pressed again.
        ignore_ctrl_c = ctypes.windll.kernel32.SetConsoleCtrlHandler
        ignore_ctrl_c(None, True)
        try:
            yield
        finally:
            ignore_ctrl_c(None, False)
    else:
        # The first child would start this helper of multiprocessing, which lets Ctrl+C through again as it starts.
        resource_tracker.ensure_running()
        blocked_before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked_before)
