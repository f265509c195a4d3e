"""The memory of the bot and all its children together, as proportional set size."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from benchmarks.rig import Rig

_SECONDS_BETWEEN_READINGS = 0.02


class Peak:
    """The highest reading so far: the megabytes of each process then, the main one first."""

    def __init__(self) -> None:
        self.parts = [0.0]

    def __str__(self) -> str:
        return f"{sum(self.parts):.0f} MB (main {self.parts[0]:.0f}, children {sum(self.parts[1:]):.0f})"


def megabytes_of(bot: Rig) -> list[float]:
    """Read the size of each process, the main one first."""
    main = psutil.Process(bot.process.system.pid)
    sizes = []
    for process in (main, *main.children(recursive=True)):
        with suppress(psutil.Error):  # a worker may end at any moment
            # A child that has not yet begun its own program is still the parent's memory, seen twice.
            if process is main or process.cmdline() != main.cmdline():
                sizes.append(process.memory_full_info().pss / 10**6)
    return sizes


@contextmanager
def watching(bot: Rig) -> Iterator[Peak]:
    """Keep the peak up to date through the block. It is read in a thread, since the stand-in may be busy."""
    peak, done = Peak(), threading.Event()

    def watch() -> None:
        while not done.wait(_SECONDS_BETWEEN_READINGS):
            peak.parts = max(peak.parts, megabytes_of(bot), key=sum)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()
