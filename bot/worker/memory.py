"""Telling how much memory a process holds, and giving back what it can do without."""

import ctypes
import gc
import mmap
import platform
from pathlib import Path

from bot.pictures.backdrop import forget_backdrops
from rules.fire.model.memo import forget_buildings


def resident_bytes(pid: int) -> int:
    """The memory that a process holds now; 0 if it has ended, or on a system that does not tell."""
    try:
        pages = Path(f"/proc/{pid}/statm").read_text().split()[1]
    except OSError:
        return 0
    return int(pages) * mmap.PAGESIZE


def give_memory_back() -> None:
    """Drop all that this process has worked out from buildings, and return the room to the system."""
    forget_buildings()
    forget_backdrops()
    gc.collect()  # a compiled building is full of cycles
    trim_heap()


def trim_heap() -> None:
    """Return to the system what has been freed already. glibc would keep most of what drawing took."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
